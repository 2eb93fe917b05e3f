//! `mcts`: UCT with random playouts.

use std::sync::Arc;

use oware_core::{Game, random};
use oware_search::{Budget, Candidate, Exploration, Line, Monitor, RandomPlayout, Tree};

use super::{Grammar, Kind, tree};
use crate::{Contender, Engine, Error};

pub const GRAMMAR: Grammar = Grammar {
    name: "mcts",
    keys: &["sims", "time", "reuse", "seed", "table"],
    budget: Budget::nodes(1000),
    read: |_| Ok(Arc::new(Mcts)),
    ..Grammar::PLAIN
};

struct Mcts;

impl Kind for Mcts {
    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn memory(&self, budget: Budget) -> usize {
        tree::memory(budget)
    }

    fn spawn(&self, contender: &Contender) -> Result<Box<dyn Engine>, Error> {
        let playout = RandomPlayout { rules: contender.rules(), stream: random::stream(0, &[]) };
        Ok(Box::new(Search { tree: Tree::new(Exploration::PLAYOUT), playout }))
    }
}

#[derive(Clone)]
struct Search {
    tree: Tree,
    playout: RandomPlayout,
}

impl Engine for Search {
    fn new_game(&mut self, seed: u64) -> Result<(), Error> {
        self.tree.clear();
        self.playout.stream = random::stream(seed, &[]);
        Ok(())
    }

    fn think(&mut self, game: &Game, budget: Budget, monitor: &dyn Monitor) -> Result<Line, Error> {
        self.tree.think(game, &mut self.playout, budget, monitor).ok_or(Error::GameOver)
    }

    fn fork(&self) -> Option<Box<dyn Engine>> {
        Some(Box::new(self.clone()))
    }

    fn tree(&mut self) -> Option<&mut Tree> {
        Some(&mut self.tree)
    }

    fn compare_moves(
        &mut self,
        game: &Game,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<(Line, Vec<Candidate>), Error> {
        let best = self.think(game, budget, monitor)?;
        let without_prior = |candidate| Candidate { prior: None, ..candidate };
        Ok((best, self.tree.candidates().into_iter().map(without_prior).collect()))
    }
}
