//! `mcts`: UCT with random playouts.

use std::sync::Arc;

use oware_core::random;
use oware_search::{Budget, Graph, GraphStyle, Monitor, RandomPlayout};

use super::{
    Grammar, Kind,
    graph::{self, Guide},
    pinned::{self, Pinned},
};
use crate::{Contender, Engine, Error, PlayerSpec};

pub const GRAMMAR: Grammar = Grammar {
    name: "mcts",
    keys: &["sims", "time", "threads", "hash", "variety", "reuse", "seed", "table"],
    budget: Budget::nodes(1000),
    read: |_| Ok(Arc::new(Mcts)),
    ..Grammar::PLAIN
};

struct Mcts;

impl Kind for Mcts {
    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn memory(&self, spec: &PlayerSpec) -> usize {
        graph::memory(spec)
    }

    fn spawn(&self, contender: &Contender) -> Result<Box<dyn Engine>, Error> {
        let playout = RandomPlayout { rules: contender.rules(), stream: random::stream(0, &[]) };
        let mut playouts = vec![playout; contender.spec().threads()];
        playouts.new_game(0);
        let full = graph::spawn(contender, GraphStyle::PLAYOUT, playouts);
        Ok(match pinned::applies_to(contender.spec()) {
            true => Box::new(Pinned::new(contender, full)),
            false => full,
        })
    }
}

impl Guide for Vec<RandomPlayout> {
    fn search(
        &mut self,
        graph: &mut Graph,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<(), Error> {
        Ok(graph.search(self, budget, monitor)?)
    }

    fn new_game(&mut self, seed: u64) {
        for (thread, playout) in (0..).zip(self) {
            playout.stream = random::stream(seed, &[thread]);
        }
    }
}
