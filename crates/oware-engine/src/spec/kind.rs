//! The kinds of player, and the keys and defaults of each.

use std::{path::PathBuf, sync::Arc, time::Duration};

use oware_core::{Action, Game, text};
use oware_search::{Budget, Graph, Heuristic, Minimax};
use oware_uci::Launch;

use super::{Options, python::Import, tidy_path};
use crate::{Engine, Error, Model, kinds::Function};

/// The simulations of a checkpoint, or of a network in memory, that is given no budget.
pub const CHECKPOINT_SIMULATIONS: u64 = 100;

const UCI_OPTION: &str = "option.";

pub type Policy = dyn Fn(&[&Game]) -> Result<Vec<Action>, Error> + Send + Sync;

/// A kind of player, with the values of the keys that only it has. No spec names the last four.
#[derive(Clone)]
pub enum Kind {
    Random,
    Greedy,
    Minimax(Heuristic),
    Mcts,
    Net(Source),
    Uci(Launch),
    /// With a temperature, it draws its move from the policy.
    Ladder {
        temperature: Option<f32>,
    },
    Perfect {
        book: bool,
    },
    Python(Import),
    Custom(Arc<dyn Fn() -> Box<dyn Engine> + Send + Sync>),
    Function(Function),
    Policy(Arc<Policy>),
    Model(Model),
}

/// Where a network comes from.
#[derive(Clone)]
pub enum Source {
    Shipped,
    File(PathBuf),
    Memory,
}

impl Kind {
    /// Each name that a spec can start with, and what it stands for alone.
    pub fn named() -> [(&'static str, Self); 8] {
        [
            ("random", Self::Random),
            ("greedy", Self::Greedy),
            ("minimax", Self::Minimax(Heuristic::Material)),
            ("mcts", Self::Mcts),
            ("net", Self::Net(Source::Shipped)),
            ("uci", Self::Uci(Launch::default())),
            ("ladder", Self::Ladder { temperature: None }),
            ("perfect", Self::Perfect { book: true }),
        ]
    }

    /// Its keys, in the order in which they are displayed.
    pub fn keys(&self) -> &'static [&'static str] {
        match self {
            Self::Random | Self::Greedy => &["seed", "table"],
            Self::Minimax(_) => {
                &["depth", "time", "eval", "threads", "hash", "variety", "seed", "table"]
            }
            Self::Mcts => &["sims", "time", "threads", "hash", "variety", "reuse", "seed", "table"],
            Self::Net(_) => {
                &["path", "sims", "time", "threads", "hash", "variety", "reuse", "seed", "table"]
            }
            Self::Uci(_) => &["cmd", "depth", "nodes", "time", "table", "timeout", "option.NAME"],
            Self::Ladder { .. } => &["sims", "temperature", "reuse", "seed", "table"],
            Self::Perfect { .. } => &["threads", "hash", "book", "table"],
            Self::Model(_) => &["sims", "reuse"],
            Self::Python(_) | Self::Custom(_) | Self::Function(_) | Self::Policy(_) => &[],
        }
    }

    /// What a spec with no limit gets.
    pub fn budget(&self) -> Budget {
        match self {
            Self::Minimax(_) => Budget::depth(8),
            Self::Mcts => Budget::nodes(1000),
            Self::Net(Source::Shipped) => Budget::nodes(800),
            Self::Net(_) | Self::Model(_) => Budget::nodes(CHECKPOINT_SIMULATIONS),
            Self::Uci(_) => Budget::time(Duration::from_millis(50)),
            Self::Ladder { .. } => Budget::nodes(0),
            _ => Budget::default(),
        }
    }

    /// The megabytes of a spec with no `hash`.
    pub fn hash(&self) -> u64 {
        match self {
            Self::Minimax(_) => Minimax::DEFAULT_HASH_BYTES as u64 >> 20,
            Self::Perfect { .. } => 64,
            _ => Graph::DEFAULT_HASH_BYTES as u64 >> 20,
        }
    }

    /// Reads its own keys.
    pub fn read(self, options: &mut Options) -> Result<Self, String> {
        Ok(match self {
            Self::Minimax(usual) => match options.take("eval").as_deref().map(text::keyword) {
                None => Self::Minimax(usual),
                Some(name) if name == "material" => Self::Minimax(Heuristic::Material),
                Some(name) if name == "positional" => Self::Minimax(Heuristic::Positional),
                Some(name) => {
                    return Err(text::unknown("eval", &name, &["material", "positional"]));
                }
            },
            Self::Net(usual) => {
                Self::Net(options.take("path").map_or(usual, |path| Source::File(tidy_path(path))))
            }
            Self::Uci(_) => Self::Uci(Launch::new(
                options.take("cmd").ok_or("`uci` needs cmd=COMMAND")?,
                options.take_family(UCI_OPTION),
                options.duration("timeout")?,
            )?),
            Self::Ladder { .. } => {
                Self::Ladder { temperature: options.number("temperature", 0.01..=100.0)? }
            }
            Self::Perfect { book } => Self::Perfect { book: options.flag("book")?.unwrap_or(book) },
            plain => plain,
        })
    }

    /// Its own keys and their values, as [`read`](Self::read) takes them.
    pub fn options(&self) -> Vec<(String, String)> {
        let one = |key: &str, value: String| vec![(key.to_owned(), value)];
        match self {
            Self::Minimax(Heuristic::Positional) => one("eval", "positional".into()),
            Self::Net(Source::File(path)) => one("path", path.display().to_string()),
            Self::Ladder { temperature: Some(given) } => one("temperature", given.to_string()),
            Self::Perfect { book } => one("book", book.to_string()),
            Self::Uci(Launch { command, options, timeout, .. }) => {
                let mut all = one("cmd", command.clone());
                all.extend(timeout.map(|time| ("timeout".into(), text::format_duration(time))));
                let prefix = |(name, value): &(String, String)| {
                    (format!("{UCI_OPTION}{name}"), value.clone())
                };
                all.extend(options.iter().map(prefix));
                all
            }
            _ => Vec::new(),
        }
    }
}
