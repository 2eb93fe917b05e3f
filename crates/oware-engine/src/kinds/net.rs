//! `net`: PUCT with one of our networks.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use oware_core::{Game, Rules};
use oware_net::{FastEvaluator, Network};
use oware_search::{Budget, Candidate, Exploration, Line, Monitor, Tree};

use super::{Grammar, Kind};
use crate::{Contender, Engine, Error};

pub const GRAMMAR: Grammar = Grammar {
    name: "net",
    keys: &["path", "sims", "time", "table"],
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
    Memory(Network),
}

impl Kind for Net {
    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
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
            Self::Memory(network) => Some(network.clone()),
        }
    }

    fn spawn(&self, contender: &Contender) -> Result<Box<dyn Engine>, Error> {
        let evaluator = contender.network().expect("a contender has its network").evaluator();
        Ok(Box::new(Search { tree: Tree::new(Exploration::NETWORK), evaluator }))
    }
}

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

    fn compare_moves(
        &mut self,
        game: &Game,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<(Line, Vec<Candidate>), Error> {
        // A sure network would otherwise leave some moves without a value.
        if budget.nodes.is_none_or(|simulations| simulations >= 100) {
            self.think(game, Budget::nodes(0), monitor)?;
            self.tree.try_every_move();
        }
        Ok((self.think(game, budget, monitor)?, self.tree.candidates()))
    }
}
