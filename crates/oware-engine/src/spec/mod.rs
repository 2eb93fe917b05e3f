//! The grammar of players: `kind` or `kind:key=value,key=value`. See `docs/reference/players.md`.

mod kind;
mod options;
mod python;

use std::{
    fmt,
    path::{self, Path, PathBuf},
    str::FromStr,
};

pub use kind::{CHECKPOINT_SIMULATIONS, Kind, Policy, Source};
use options::Options;
use oware_core::text;
use oware_host::{
    resources,
    workers::{self, MAX_THREADS},
};
use oware_search::{Budget, Heuristic, MAX_DEPTH, MAX_NODES, Variety};
use python::Import;
pub use python::set_importer;

use crate::Error;

const MAX_SPEC_BYTES: usize = 16 << 10;
/// In megabytes.
pub const MAX_HASH: u64 = 1 << 20;
/// Enough to make any move the favourite, since values run from -1 to 1.
const MAX_VARIETY: f32 = 10.0;
/// The ladder's tree has no limit but this.
pub const MAX_LADDER_SIMULATIONS: u64 = 1_000_000;

/// A player as a user names it. It displays in full: one text is one player, wherever it plays.
#[derive(Clone)]
pub struct PlayerSpec {
    /// That of its kind, unless it is a user's own.
    pub(crate) name: String,
    pub(crate) kind: Kind,
    /// None leaves it to the kind, and so does each of the other options.
    pub(crate) budget: Option<Budget>,
    pub(crate) reuse: Option<bool>,
    pub(crate) threads: Option<usize>,
    /// In megabytes.
    hash: Option<u64>,
    pub(crate) variety: Option<f32>,
    /// Mixed into the seed of each game, unless it is 0.
    pub(crate) seed: u64,
    /// Absolute, since a copy of the player may open it later and from another folder.
    pub(crate) table: Option<PathBuf>,
}

impl PlayerSpec {
    pub(crate) fn new(name: &str, kind: Kind) -> Self {
        Self {
            name: name.into(),
            kind,
            budget: None,
            reuse: None,
            threads: None,
            hash: None,
            variety: None,
            seed: 0,
            table: None,
        }
    }

    /// The checkpoint, or the run folder's latest.
    pub fn checkpoint(path: impl AsRef<Path>) -> Self {
        Self::new("net", Kind::Net(Source::File(tidy_path(path))))
    }

    /// The network in `path`, with this player's other options.
    pub fn with_checkpoint(&self, path: impl AsRef<Path>) -> Self {
        Self { kind: Self::checkpoint(path).kind, ..self.clone() }
    }

    /// The same player with another budget for each move.
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget: Some(budget), ..self }
    }

    /// What to type for the checkpoint or run at `path`: `./net`, where `net` would be another player.
    pub fn shorthand(path: &Path) -> String {
        let is_plain = |spelling: &PathBuf| {
            let typed = spelling.to_string_lossy();
            !typed.starts_with('-') && typed.parse().ok() == Some(Self::checkpoint(spelling))
        };
        match [path.to_owned(), Path::new(".").join(path)].into_iter().find(is_plain) {
            Some(spelling) => spelling.to_string_lossy().into_owned(),
            None => Self::checkpoint(path).to_string(),
        }
    }

    /// The name of its kind, or that which a user gave their own player.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The budget for each move.
    pub fn budget(&self) -> Budget {
        self.budget.unwrap_or_else(|| self.kind.budget())
    }

    /// The checkpoint or run folder that it names, if any.
    pub fn path(&self) -> Option<&Path> {
        if let Kind::Net(Source::File(path)) = &self.kind { Some(path) } else { None }
    }

    /// The threads that each of its searches uses.
    pub fn threads(&self) -> usize {
        workers::thread_count(self.threads.unwrap_or(1))
    }

    /// Whether it is `random` with no table, whatever its seed.
    pub fn is_plain_random(&self) -> bool {
        matches!(self.kind, Kind::Random) && self.table.is_none()
    }

    /// Whether it is `perfect`, which takes as long as it needs, and refuses what it can't solve.
    pub fn is_perfect(&self) -> bool {
        matches!(self.kind, Kind::Perfect { .. })
    }

    /// Whether loading or playing it runs a program that its text names.
    pub fn runs_a_program(&self) -> bool {
        matches!(self.kind, Kind::Uci(_) | Kind::Python(_))
    }

    /// Whether its move depends on its earlier searches in the game, so that each game needs a
    /// player of its own.
    pub fn remembers(&self) -> bool {
        matches!(self.kind, Kind::Minimax(Heuristic::Positional)) || self.reuses() == Some(true)
    }

    /// Whether it keeps its tree from one move to the next, if it has one.
    pub(crate) fn reuses(&self) -> Option<bool> {
        // The rungs' Elo were measured with their trees kept.
        let is_usual = matches!(self.kind, Kind::Ladder { .. }) || reuses_within(self.budget());
        self.takes("reuse").then_some(self.reuse.unwrap_or(is_usual))
    }

    pub(crate) fn takes(&self, key: &str) -> bool {
        self.kind.keys().contains(&key)
    }

    /// The most memory that a search may take, in megabytes.
    pub(crate) fn hash(&self) -> u64 {
        self.hash.unwrap_or_else(|| self.kind.hash())
    }

    pub(crate) fn hash_bytes(&self) -> usize {
        usize::try_from(self.hash() << 20).unwrap_or(usize::MAX)
    }

    pub(crate) fn set_hash(&mut self, hash: u64) -> Result<(), String> {
        match resources::memory().map(|bytes| bytes >> 20) {
            Some(memory) if hash > memory => {
                Err(format!("hash is {hash} MB, and this machine has {memory} MB"))
            }
            _ => {
                self.hash = Some(hash);
                Ok(())
            }
        }
    }

    fn parse(spec: &str) -> Result<Self, String> {
        if spec.len() > MAX_SPEC_BYTES {
            return Err(format!("it is longer than the limit of {MAX_SPEC_BYTES} bytes"));
        }
        let (typed, options) = spec.split_once(':').unwrap_or((spec, ""));
        let keyword = text::keyword(typed);
        // A shell's `*` can give the name of anyone's file, which must not start a program.
        if matches!(keyword.as_str(), "python" | "uci") && Path::new(spec).exists() {
            return Ok(Self::checkpoint(spec));
        }
        if keyword == "python" {
            let import = Import::parse(options)?;
            let name = format!("python:{}:{}", import.module, import.attribute);
            return Ok(Self::new(&name, Kind::Python(import)));
        }
        let is_named = |(name, _): &(&str, Kind)| *name == keyword;
        let Some((name, kind)) = Kind::named().into_iter().find(is_named) else {
            return Self::parse_path(spec, typed, options);
        };
        let mut options = Options::parse(options, name, kind.keys())?;
        let kind = kind.read(&mut options)?;
        let sims = match kind {
            Kind::Ladder { temperature: Some(_) } => options
                .count("sims", 0, 0)
                .map_err(|_| "a temperature is only for sims=0".to_owned())?,
            Kind::Ladder { .. } => options.count("sims", 0, MAX_LADDER_SIMULATIONS)?,
            _ => options.count("sims", u64::from(matches!(kind, Kind::Mcts)), MAX_NODES)?,
        };
        let budget = Budget {
            depth: options.count("depth", 1, MAX_DEPTH.into())?.map(|depth| depth as u32),
            nodes: sims.or(options.count("nodes", 1, MAX_NODES)?),
            time: options.duration("time")?,
        };
        let table = options.take("table").map(path::absolute).transpose();
        let mut spec = Self {
            budget: Some(budget).filter(|&budget| budget != Budget::default()),
            reuse: options.flag("reuse")?,
            threads: options.count("threads", 0, MAX_THREADS as u64)?.map(|count| count as usize),
            variety: options.amount("variety", Variety::SLIGHT, MAX_VARIETY)?,
            seed: options.count("seed", 0, u64::MAX)?.unwrap_or(0),
            table: table.map_err(|error| format!("can't locate the table: {error}"))?,
            ..Self::new(name, kind)
        };
        options
            .megabytes("hash", MAX_HASH)?
            .into_iter()
            .try_for_each(|hash| spec.set_hash(hash))?;
        Ok(spec)
    }

    fn parse_path(spec: &str, name: &str, options: &str) -> Result<Self, String> {
        let has_drive = name.len() == 1 && !options.is_empty();
        if Path::new(spec).exists() {
            Ok(Self::checkpoint(spec))
        } else if !has_drive && Path::new(name).exists() {
            let path = text::printable(name);
            Err(format!("to give a file options, write `net:path={path},sims=800`"))
        } else if has_drive || name.contains(['/', '\\', '.']) || options.starts_with(['/', '\\']) {
            Err("there is no such checkpoint file or run folder".into())
        } else {
            let names = Kind::named().map(|(name, _)| name);
            Err(text::unknown("player", name, &names) + ", or give a checkpoint or run folder")
        }
    }
}

/// Whether a search that isn't told keeps its tree. A count of simulations then says all that the
/// move rests on, and a time goes as far as it can.
pub fn reuses_within(budget: Budget) -> bool {
    budget.nodes.is_none()
}

/// One spelling for `a/b` and `a//b/`.
fn tidy_path(path: impl AsRef<Path>) -> PathBuf {
    path.as_ref().components().collect()
}

impl FromStr for PlayerSpec {
    type Err = Error;

    fn from_str(spec: &str) -> Result<Self, Error> {
        Self::parse(spec.trim())
            .map_err(|problem| Error::Spec { spec: text::excerpt(spec), problem })
    }
}

impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (keys, Budget { depth, nodes, time }) = (self.kind.keys(), self.budget());
        let shared = [
            ("depth", depth.map(|depth| depth.to_string())),
            (if self.takes("sims") { "sims" } else { "nodes" }, nodes.map(|n| n.to_string())),
            ("time", time.map(text::format_duration)),
            ("threads", self.threads.map(|threads| threads.to_string())),
            ("hash", self.hash.map(|hash| hash.to_string())),
            ("variety", self.variety.map(|variety| variety.to_string())),
            ("reuse", self.reuses().map(|reuse| reuse.to_string())),
            ("seed", (self.seed != 0).then(|| self.seed.to_string())),
            ("table", self.table.as_ref().map(|path| path.display().to_string())),
        ];
        let mut options = self.kind.options();
        options.extend(shared.into_iter().filter_map(|(key, value)| Some((key.into(), value?))));
        options.sort_by_key(|(key, _)| {
            keys.iter().position(|known| known == key).unwrap_or(keys.len())
        });
        let write = |(key, value): (String, String)| format!("{key}={}", options::quote(&value));
        match Vec::from_iter(options.into_iter().map(write)).join(",") {
            options if options.is_empty() => f.pad(&self.name),
            options => f.pad(&format!("{}:{options}", self.name)),
        }
    }
}

impl fmt::Debug for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PlayerSpec({self})")
    }
}

impl PartialEq for PlayerSpec {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}
