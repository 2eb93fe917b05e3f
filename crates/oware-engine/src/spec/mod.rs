//! The grammar of players: `kind` or `kind:key=value,key=value`. See `docs/players.md`.

mod options;

use std::{
    fmt,
    path::{Path, PathBuf},
    str::FromStr,
    sync::Arc,
};

pub use options::Options;
use oware_core::text;
use oware_host::{
    resources,
    workers::{self, MAX_THREADS},
};
use oware_search::{Budget, MAX_DEPTH, MAX_NODES, Variety};

use crate::{
    Error,
    kinds::{self, Kind, net::Net},
};

const MAX_SPEC_BYTES: usize = 16 << 10;
/// In megabytes.
pub const MAX_HASH: u64 = 1 << 20;
/// Enough to make any move the favourite, since values run from -1 to 1.
const MAX_VARIETY: f32 = 10.0;

/// A player as a user names it. It displays with its budget spelled out.
#[derive(Clone)]
pub struct PlayerSpec {
    pub(crate) kind: Arc<dyn Kind>,
    pub(crate) budget: Budget,
    /// The endgame table that it plays from.
    pub(crate) table: Option<PathBuf>,
    /// Whether it keeps its tree between moves. Unless told, it does so in a game of its own, and not
    /// in a [`Crew`](crate::Crew).
    pub(crate) reuse: Option<bool>,
    /// Mixed into the seed of each game, unless it is 0.
    pub(crate) seed: u64,
    /// The threads of each search, 0 being one for each core.
    threads: Option<usize>,
    /// In megabytes.
    hash: Option<u64>,
    variety: Option<f32>,
}

impl PlayerSpec {
    pub(crate) fn new(kind: impl Kind + 'static, budget: Budget) -> Self {
        let kind = Arc::new(kind);
        Self {
            kind,
            budget,
            table: None,
            reuse: None,
            seed: 0,
            threads: None,
            hash: None,
            variety: None,
        }
    }

    /// The threads that each of its searches uses.
    pub fn threads(&self) -> usize {
        workers::thread_count(self.threads.unwrap_or(1))
    }

    /// The most memory that a search may take, in megabytes.
    pub(crate) fn hash(&self) -> u64 {
        self.hash.unwrap_or(self.kind.grammar().hash)
    }

    pub(crate) fn hash_bytes(&self) -> usize {
        usize::try_from(self.hash() << 20).unwrap_or(usize::MAX)
    }

    pub(crate) fn variety(&self) -> f32 {
        self.variety.unwrap_or(0.0)
    }

    /// Whether it has one thread, the usual memory, no variety and no table.
    pub(crate) fn is_plain(&self) -> bool {
        let is_alone = self.threads.is_none_or(|threads| threads == 1);
        let has_usual_hash = self.hash() == self.kind.grammar().hash;
        is_alone && has_usual_hash && self.variety() == 0.0 && self.table.is_none()
    }

    pub(crate) fn set_threads(&mut self, threads: usize) {
        self.threads = Some(threads);
    }

    pub(crate) fn set_hash(&mut self, hash: u64) -> Result<(), String> {
        if let Some(memory) =
            resources::memory().map(|bytes| bytes >> 20).filter(|&memory| hash > memory)
        {
            return Err(format!("hash is {hash} MB, and this machine has {memory} MB"));
        }
        self.hash = Some(hash);
        Ok(())
    }

    /// The same player, saying in so many words that it keeps its tree, if in a match it does.
    pub fn in_matches(&self) -> Self {
        Self { reuse: self.reuse.or(self.takes("reuse").then_some(true)), ..self.clone() }
    }

    /// What it says about keeping its tree between moves, if anything.
    pub fn reuse(&self) -> Option<bool> {
        self.reuse
    }

    /// Whether it is `random` with no table, whatever its seed.
    pub fn is_plain_random(&self) -> bool {
        self.kind.grammar().name == "random" && self.table.is_none()
    }

    pub(crate) fn takes(&self, key: &str) -> bool {
        self.kind.grammar().keys.contains(&key)
    }

    /// The checkpoint, or the run folder's latest, at the default budget.
    pub fn checkpoint(path: impl Into<PathBuf>) -> Self {
        Self::new(Net::File(path.into()), kinds::net::GRAMMAR.budget)
    }

    /// The network in `path`, with this player's budget and table.
    pub fn with_checkpoint(&self, path: impl Into<PathBuf>) -> Self {
        Self { kind: Arc::new(Net::File(path.into())), ..self.clone() }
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

    /// The same player with another budget for each move.
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The budget for each move.
    pub fn budget(&self) -> Budget {
        self.budget
    }

    /// The checkpoint or run folder that it names, if any.
    pub fn path(&self) -> Option<&Path> {
        self.kind.path()
    }

    fn parse(spec: &str) -> Result<Self, String> {
        if spec.len() > MAX_SPEC_BYTES {
            return Err(format!("it is longer than the limit of {MAX_SPEC_BYTES} bytes"));
        }
        let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
        let Some(grammar) = kinds::ALL.iter().find(|known| known.name == text::keyword(name))
        else {
            return Self::parse_path(spec, name, options);
        };
        let mut options = Options::parse(options, grammar.name, grammar.keys)?;
        let sims = options.count("sims", grammar.fewest_sims, MAX_NODES)?;
        let budget = Budget {
            depth: options.count("depth", 1, MAX_DEPTH.into())?.map(|depth| depth as u32),
            nodes: sims.or(options.count("nodes", 1, MAX_NODES)?),
            time: options.duration("time")?,
        };
        let hash = options.megabytes("hash", MAX_HASH)?;
        let mut spec = Self {
            table: options.take("table").map(PathBuf::from),
            reuse: options.flag("reuse")?,
            seed: options.count("seed", 0, u64::MAX)?.unwrap_or(0),
            threads: options.count("threads", 0, MAX_THREADS as u64)?.map(|count| count as usize),
            hash: None,
            variety: options.amount("variety", Variety::SLIGHT, MAX_VARIETY)?,
            kind: (grammar.read)(&mut options)?,
            budget: if budget == Budget::default() { grammar.budget } else { budget },
        };
        hash.into_iter().try_for_each(|hash| spec.set_hash(hash))?;
        spec.kind.check(spec.budget).map(|()| spec)
    }

    fn parse_path(spec: &str, name: &str, options: &str) -> Result<Self, String> {
        let has_drive = name.len() == 1 && !options.is_empty();
        if Path::new(spec).exists() {
            Ok(Self::checkpoint(spec))
        } else if !has_drive && Path::new(name).exists() {
            Err(format!(
                "to give a file options, write `net:path={},sims=800`",
                text::printable(name)
            ))
        } else if has_drive || name.contains(['/', '\\', '.']) || options.starts_with(['/', '\\']) {
            Err("there is no such checkpoint file or run folder".into())
        } else {
            Err(text::unknown(
                "player",
                name,
                &Vec::from_iter(kinds::ALL.iter().map(|known| known.name)),
            ) + ", or give a checkpoint or run folder")
        }
    }

    /// Every key with its value, in the order of the kind's grammar.
    fn options(&self) -> Vec<(String, String)> {
        let keys = self.kind.grammar().keys;
        let Budget { depth, nodes, time } = self.budget;
        let shared = [
            ("depth", depth.map(|depth| depth.to_string())),
            (if keys.contains(&"sims") { "sims" } else { "nodes" }, nodes.map(|n| n.to_string())),
            ("time", time.map(text::format_duration)),
            ("threads", self.threads.map(|threads| threads.to_string())),
            ("hash", self.hash.map(|hash| hash.to_string())),
            ("variety", self.variety.map(|variety| variety.to_string())),
            ("reuse", self.reuse.map(|reuse| reuse.to_string())),
            ("seed", (self.seed != 0).then(|| self.seed.to_string())),
            ("table", self.table.as_ref().map(|path| path.display().to_string())),
        ];
        let mut options = self.kind.options();
        options.extend(shared.into_iter().filter_map(|(key, value)| Some((key.into(), value?))));
        options.sort_by_key(|(key, _)| {
            keys.iter().position(|known| known == key).unwrap_or(keys.len())
        });
        options
    }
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
        let write = |(key, value): (String, String)| format!("{key}={}", options::quote(&value));
        match Vec::from_iter(self.options().into_iter().map(write)).join(",") {
            options if options.is_empty() => f.pad(self.kind.name()),
            options => f.pad(&format!("{}:{options}", self.kind.name())),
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
        // Paths are not compared as text, since `a/b` and `a//b/` are one.
        let rest = |spec: &Self| {
            let mut options = spec.options();
            options.retain(|(key, _)| key != "path" && key != "table");
            options
        };
        (self.kind.name(), self.path(), &self.table, rest(self))
            == (other.kind.name(), other.path(), &other.table, rest(other))
    }
}

impl Eq for PlayerSpec {}
