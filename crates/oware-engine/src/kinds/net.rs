//! `net`: PUCT with one of our networks.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use oware_core::{Game, Rules};
use oware_net::{FastEvaluator, Network};
use oware_search::{Budget, Candidate, Exploration, Line, Monitor, Tree};

use super::{Grammar, Kind, tree};
use crate::{Contender, Engine, Error};

pub const GRAMMAR: Grammar = Grammar {
    name: "net",
    keys: &["path", "sims", "time", "reuse", "table"],
    budget: Budget::nodes(800),
    fewest_sims: 0,
    read: |options| {
        Ok(Arc::new(options.take("path").map_or(Net::Shipped, |path| Net::File(path.into()))))
    },
};

/// Where the network comes from.
pub enum Net {
    Shipped,
    File(PathBuf),
    /// With its name. No spec can give it, so it must not pass for the shipped one.
    Memory(Network, String),
}

impl Kind for Net {
    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn name(&self) -> &str {
        if let Self::Memory(_, name) = self { name } else { GRAMMAR.name }
    }

    fn options(&self) -> Vec<(String, String)> {
        Vec::from_iter(self.path().map(|path| ("path".into(), path.display().to_string())))
    }

    fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    fn network(&self, rules: Rules) -> Option<Network> {
        match self {
            Self::Shipped => Some(Network::shipped(rules)),
            Self::File(_) => None,
            Self::Memory(network, _) => Some(network.clone()),
        }
    }

    fn memory(&self, budget: Budget) -> usize {
        tree::memory(budget)
    }

    fn spawn(&self, contender: &Contender) -> Result<Box<dyn Engine>, Error> {
        let evaluator = contender.network().expect("a contender has its network").evaluator();
        Ok(Box::new(Search { tree: Tree::new(Exploration::NETWORK), evaluator }))
    }
}

#[derive(Clone)]
struct Search {
    tree: Tree,
    evaluator: FastEvaluator,
}

impl Engine for Search {
    fn new_game(&mut self, _seed: u64) -> Result<(), Error> {
        self.tree.clear();
        Ok(())
    }

    fn think(&mut self, game: &Game, budget: Budget, monitor: &dyn Monitor) -> Result<Line, Error> {
        self.tree.think(game, &mut self.evaluator, budget, monitor).ok_or(Error::GameOver)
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
        let search =
            |tree: &mut Tree, budget| Ok(tree.search(&mut self.evaluator, budget, monitor));
        tree::compare_moves(&mut self.tree, game, budget, search)
    }
}
