//! The kinds of player. Each is one file, and those that a spec can name are listed in [`ALL`].

pub mod custom;
pub mod graph;
mod greedy;
mod ladder;
mod mcts;
mod minimax;
pub mod model;
pub mod net;
mod perfect;
mod pinned;
mod random;
mod uci;

use std::{panic::RefUnwindSafe, path::Path, sync::Arc};

use custom::Batch;
use oware_core::{Action, Rules};
use oware_env::one_seat::Turns;
use oware_net::Network;
use oware_search::{Budget, Graph};

use crate::{Contender, Engine, Error, PlayerSpec, spec::Options};

pub const ALL: &[&Grammar] = &[
    &random::GRAMMAR,
    &greedy::GRAMMAR,
    &minimax::GRAMMAR,
    &mcts::GRAMMAR,
    &net::GRAMMAR,
    &uci::GRAMMAR,
    &ladder::GRAMMAR,
    &perfect::GRAMMAR,
];

/// How a spec names a kind.
pub struct Grammar {
    pub name: &'static str,
    /// In the order in which they are displayed. `depth`, `sims`, `nodes`, `time`, `threads`, `hash`,
    /// `variety`, `reuse`, `seed` and `table` are read and displayed for the kind.
    pub keys: &'static [&'static str],
    /// What a spec with no limit gets.
    pub budget: Budget,
    pub fewest_sims: u64,
    /// The megabytes of a spec with no `hash`.
    pub hash: u64,
    /// Reads the kind's own keys.
    pub read: fn(&mut Options) -> Result<Arc<dyn Kind>, String>,
}

impl Grammar {
    /// What a kind fills the rest of its grammar from.
    pub const PLAIN: Self = Self {
        name: "",
        keys: &["table"],
        budget: Budget { depth: None, nodes: None, time: None },
        fewest_sims: 1,
        hash: Graph::DEFAULT_HASH_BYTES as u64 >> 20,
        read: |_| Err("it can't be named".into()),
    };
}

/// What a move costs, which decides how the work is shared out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cost {
    /// Nanoseconds.
    Instant,
    /// A search, as large as its budget.
    Search,
    /// A process, which is slow to start.
    Process,
}

/// A kind of player, with the values of its own keys.
pub trait Kind: Send + Sync + RefUnwindSafe {
    fn grammar(&self) -> &'static Grammar;

    /// One copy of `contender`, which is of this kind.
    fn spawn(&self, contender: &Contender) -> Result<Box<dyn Engine>, Error>;

    fn name(&self) -> &str {
        self.grammar().name
    }

    /// Its own keys and their values, as its grammar reads them.
    fn options(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// Refuses a budget that a spec can't give it.
    fn check(&self, _budget: Budget) -> Result<(), String> {
        Ok(())
    }

    fn cost(&self) -> Cost {
        Cost::Search
    }

    /// Whether it plays only from what is proven. It then reads its table itself.
    fn is_perfect(&self) -> bool {
        false
    }

    /// About the most bytes that one copy of `spec` holds.
    fn memory(&self, _spec: &PlayerSpec) -> usize {
        0
    }

    /// The moves that its copies would make, if the boards and seeds alone say so at once.
    fn reply_at_once(&self, _turns: &Turns) -> Option<Vec<Action>> {
        None
    }

    /// The checkpoint to load for it.
    fn path(&self) -> Option<&Path> {
        None
    }

    /// Its network, if that is not from a file.
    fn network(&self, _rules: Rules) -> Option<Network> {
        None
    }

    /// How it moves in many games at once, if that is faster than one by one.
    fn batch(&self) -> Option<&dyn Batch> {
        None
    }
}
