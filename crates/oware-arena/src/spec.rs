//! The grammar of players: `kind` or `kind:key=value,key=value`. See `docs/players.md`.

use std::{
    fmt,
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};

use oware_core::text;
use oware_search::{Budget, Heuristic, MAX_DEPTH, MAX_NODES};

use crate::{Error, uci::EngineSpec};

const MAX_SPEC_BYTES: usize = 16 << 10;

const ENGINE_OPTION: &str = "option.";

/// Each kind of player, with its keys.
const KINDS: [(&str, &[&str]); 6] = [
    ("random", &["table"]),
    ("greedy", &["table"]),
    ("minimax", &["depth", "time", "eval", "table"]),
    ("mcts", &["sims", "time", "table"]),
    ("net", &["path", "sims", "time", "table"]),
    ("uci", &["cmd", "time", "depth", "nodes", "timeout", "table", "option.NAME"]),
];

/// A player as a user names it. It displays in full, with every default spelled out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerSpec {
    pub(crate) kind: Kind,
    pub(crate) budget: Budget,
    /// The endgame table that it plays from.
    pub(crate) table: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Random,
    Greedy,
    Minimax(Heuristic),
    Mcts,
    Uci(EngineSpec),
    /// With no path it is the shipped network.
    Net {
        path: Option<PathBuf>,
    },
}

impl PlayerSpec {
    /// The checkpoint, or the run folder's latest, at the default budget.
    pub fn checkpoint(path: impl Into<PathBuf>) -> Self {
        Self {
            kind: Kind::Net { path: Some(path.into()) },
            budget: Budget::nodes(800),
            table: None,
        }
    }

    /// The network in `path`, with this player's budget and table.
    pub fn with_checkpoint(&self, path: impl Into<PathBuf>) -> Self {
        Self { kind: Kind::Net { path: Some(path.into()) }, ..self.clone() }
    }

    /// The budget for each move.
    pub fn budget(&self) -> Budget {
        self.budget
    }

    /// The checkpoint or run folder that it names, if any.
    pub fn path(&self) -> Option<&Path> {
        match &self.kind {
            Kind::Net { path } => path.as_deref(),
            _ => None,
        }
    }

    fn parse(spec: &str) -> Result<Self, String> {
        if spec.len() > MAX_SPEC_BYTES {
            return Err(format!("it is longer than the limit of {MAX_SPEC_BYTES} bytes"));
        }
        let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
        let Some(&(name, keys)) = KINDS.iter().find(|(kind, _)| *kind == text::keyword(name))
        else {
            return Self::parse_path(spec, name);
        };
        let mut options = Options::parse(options, name, keys)?;
        let budget = Budget {
            depth: options.count("depth", 1, MAX_DEPTH.into())?.map(|depth| depth as u32),
            nodes: options.count(
                if name == "uci" { "nodes" } else { "sims" },
                u64::from(name != "net"),
                MAX_NODES,
            )?,
            time: options.duration("time")?,
        };
        let table = options.take("table").map(PathBuf::from);
        let (kind, default) = match name {
            "random" => (Kind::Random, Budget::default()),
            "greedy" => (Kind::Greedy, Budget::default()),
            "minimax" => (Kind::Minimax(options.heuristic()?), Budget::depth(8)),
            "uci" => (Kind::Uci(options.into_engine()?), Budget::time(Duration::from_millis(50))),
            "mcts" => (Kind::Mcts, Budget::nodes(1000)),
            _ => (Kind::Net { path: options.take("path").map(PathBuf::from) }, Budget::nodes(800)),
        };
        Ok(Self { kind, table, budget: if budget == Budget::default() { default } else { budget } })
    }

    fn parse_path(spec: &str, name: &str) -> Result<Self, String> {
        if Path::new(spec).exists() {
            Ok(Self::checkpoint(spec))
        } else if Path::new(name).exists() {
            Err(format!(
                "to give a file options, write `net:path={},sims=800`",
                text::printable(name)
            ))
        } else if name.contains(['/', '\\', '.']) {
            Err("there is no such checkpoint file or run folder".into())
        } else {
            Err(text::unknown("player", name, &KINDS.map(|(kind, _)| kind))
                + ", or give a checkpoint or run folder")
        }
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
        let mut options = Vec::new();
        let mut add = |key: &str, value: Option<String>| {
            options.extend(value.map(|value| format!("{key}={}", quote(&value))))
        };
        add("path", self.path().map(|path| path.display().to_string()));
        let engine = if let Kind::Uci(engine) = &self.kind { Some(engine) } else { None };
        add("cmd", engine.map(|engine| engine.command.clone()));
        add("depth", self.budget.depth.map(|depth| depth.to_string()));
        add(
            if engine.is_some() { "nodes" } else { "sims" },
            self.budget.nodes.map(|sims| sims.to_string()),
        );
        add("time", self.budget.time.map(text::format_duration));
        add(
            "eval",
            (self.kind == Kind::Minimax(Heuristic::Positional)).then(|| "positional".into()),
        );
        add("table", self.table.as_ref().map(|path| path.display().to_string()));
        add("timeout", engine.and_then(|engine| engine.timeout).map(text::format_duration));
        for (name, value) in engine.iter().flat_map(|engine| &engine.options) {
            add(&format!("{ENGINE_OPTION}{name}"), Some(value.clone()));
        }
        let name = match &self.kind {
            Kind::Random => "random",
            Kind::Greedy => "greedy",
            Kind::Minimax(_) => "minimax",
            Kind::Uci(_) => "uci",
            Kind::Mcts => "mcts",
            Kind::Net { .. } => "net",
        };
        if options.is_empty() {
            f.pad(name)
        } else {
            f.pad(&format!("{name}:{}", options.join(",")))
        }
    }
}

/// `value` as the grammar needs it. Within quotes, a quote is written twice.
fn quote(value: &str) -> String {
    if value.contains(',') || value.starts_with('"') || value.trim() != value {
        format!("\"{}\"", value.replace('"', "\"\""))
    } else {
        value.to_owned()
    }
}

/// The `key=value` pairs of a spec.
struct Options(Vec<(String, String)>);

impl Options {
    fn parse(mut rest: &str, kind: &str, keys: &[&str]) -> Result<Self, String> {
        let mut pairs: Vec<(String, String)> = Vec::new();
        while !rest.trim().is_empty() {
            let Some((key, after)) = rest.split_once('=').filter(|(key, _)| !key.contains(','))
            else {
                return Err(format!(
                    "`{}` is not key=value with a key out of {}; a value that holds a comma goes in double quotes",
                    text::excerpt(rest),
                    keys.join(", ")
                ));
            };
            // An engine's option keeps its spelling.
            let is_engine_option = kind == "uci"
                && key.trim().strip_prefix(ENGINE_OPTION).is_some_and(|name| !name.is_empty());
            let key = if is_engine_option { key.trim().to_owned() } else { text::keyword(key) };
            if !is_engine_option && !keys.contains(&key.as_str()) {
                return Err(text::unknown(&format!("{kind} option"), &key, keys));
            }
            if pairs.iter().any(|(known, _)| *known == key) {
                return Err(format!("`{key}` is given twice"));
            }
            let value;
            (value, rest) = Self::split_value(after.trim_start())?;
            if value.is_empty() {
                return Err(format!("`{key}` has no value"));
            }
            pairs.push((key, value));
        }
        Ok(Self(pairs))
    }

    /// The value at the start of `text`, and what follows its comma.
    fn split_value(text: &str) -> Result<(String, &str), String> {
        let Some(mut rest) = text.strip_prefix('"') else {
            let (value, rest) = text.split_once(',').unwrap_or((text, ""));
            return Ok((value.trim_end().to_owned(), rest));
        };
        let mut value = String::new();
        loop {
            let (part, after) = rest.split_once('"').ok_or("a double quote is not closed")?;
            value.push_str(part);
            match after.strip_prefix('"') {
                Some(more) => rest = more,
                None if after.trim().is_empty() => return Ok((value, "")),
                None => {
                    let next = after.trim_start().strip_prefix(',');
                    return Ok((value, next.ok_or("a comma must follow a closing quote; write a quote inside quotes twice")?));
                }
            }
            value.push('"');
        }
    }

    fn take(&mut self, key: &str) -> Option<String> {
        let index = self.0.iter().position(|(known, _)| known == key)?;
        Some(self.0.remove(index).1)
    }

    fn duration(&mut self, key: &str) -> Result<Option<Duration>, String> {
        self.take(key).as_deref().map(text::parse_duration).transpose()
    }

    fn heuristic(&mut self) -> Result<Heuristic, String> {
        match self.take("eval").as_deref().map(text::keyword).as_deref() {
            None | Some("material") => Ok(Heuristic::Material),
            Some("positional") => Ok(Heuristic::Positional),
            Some(other) => Err(text::unknown("eval", other, &["material", "positional"])),
        }
    }

    fn into_engine(mut self) -> Result<EngineSpec, String> {
        // A line break would end the UCI command that carries the option.
        if self
            .0
            .iter()
            .any(|(key, value)| key.contains(char::is_control) || value.contains(['\n', '\r']))
        {
            return Err("an option can't hold a line break".into());
        }
        let (command, timeout) =
            (self.take("cmd").ok_or("`uci` needs cmd=COMMAND")?, self.duration("timeout")?);
        let options = self
            .0
            .into_iter()
            .filter_map(|(key, value)| Some((key.strip_prefix(ENGINE_OPTION)?.to_owned(), value)));
        let engine = EngineSpec { command, options: options.collect(), timeout };
        engine.words().map(|_| engine)
    }

    fn count(&mut self, key: &str, min: u64, max: u64) -> Result<Option<u64>, String> {
        match self.take(key).as_deref().map(text::parse_count).transpose()? {
            Some(count) if !(min..=max).contains(&count) => {
                Err(format!("{key} must be from {min} to {max}, not {count}"))
            }
            count => Ok(count),
        }
    }
}
