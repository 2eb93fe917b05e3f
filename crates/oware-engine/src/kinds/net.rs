//! `net`: PUCT with one of our networks.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use oware_core::Rules;
use oware_net::{FastEvaluator, Network};
use oware_search::{Budget, Graph, GraphStyle, Monitor};

use super::{
    Grammar, Kind,
    graph::{self, Guide},
};
use crate::{Contender, Engine, Error, PlayerSpec};

pub const GRAMMAR: Grammar = Grammar {
    name: "net",
    keys: &["path", "sims", "time", "threads", "hash", "variety", "reuse", "seed", "table"],
    budget: Budget::nodes(800),
    fewest_sims: 0,
    read: |options| {
        Ok(Arc::new(options.take("path").map_or(Net::Shipped, |path| Net::File(path.into()))))
    },
    ..Grammar::PLAIN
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

    fn memory(&self, spec: &PlayerSpec) -> usize {
        graph::memory(spec)
    }

    fn spawn(&self, contender: &Contender) -> Result<Box<dyn Engine>, Error> {
        let network = contender.network().expect("a contender has its network");
        let evaluators = vec![network.uncached_evaluator(); contender.spec().threads()];
        Ok(graph::spawn(contender, GraphStyle::network(contender.rules()), evaluators))
    }
}

impl Guide for Vec<FastEvaluator> {
    fn search(
        &mut self,
        graph: &mut Graph,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<(), Error> {
        Ok(graph.search(self, budget, monitor)?)
    }
}
