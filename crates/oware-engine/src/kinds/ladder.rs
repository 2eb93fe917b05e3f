//! `ladder`: the frozen network and search of the rating ladder.

use std::sync::Arc;

use oware_core::Game;
use oware_ladder::Search;
use oware_search::{Budget, Line, Monitor};

use super::{Grammar, Kind};
use crate::{Contender, Engine, Error, PlayerSpec};

/// Its tree has no limit but this.
const MAX_SIMULATIONS: u64 = 1_000_000;

pub const GRAMMAR: Grammar = Grammar {
    name: "ladder",
    keys: &["sims", "temperature", "seed", "table"],
    budget: Budget::nodes(0),
    fewest_sims: 0,
    read: |options| {
        Ok(Arc::new(Ladder { temperature: options.number("temperature", 0.01..=100.0)? }))
    },
    ..Grammar::PLAIN
};

#[derive(Clone, Copy)]
struct Ladder {
    /// With one, it draws its move from the policy.
    temperature: Option<f32>,
}

impl Kind for Ladder {
    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn options(&self) -> Vec<(String, String)> {
        Vec::from_iter(
            self.temperature.map(|temperature| ("temperature".into(), temperature.to_string())),
        )
    }

    fn check(&self, budget: Budget) -> Result<(), String> {
        match budget.nodes {
            Some(1..) if self.temperature.is_some() => {
                Err("a temperature is only for sims=0".into())
            }
            Some(sims) if sims > MAX_SIMULATIONS => {
                Err(format!("sims must be at most {MAX_SIMULATIONS}"))
            }
            _ => Ok(()),
        }
    }

    fn memory(&self, spec: &PlayerSpec) -> usize {
        Search::memory(spec.budget().nodes.unwrap_or(0))
    }

    fn spawn(&self, contender: &Contender) -> Result<Box<dyn Engine>, Error> {
        let simulations = contender.spec().budget().nodes.unwrap_or(0).min(MAX_SIMULATIONS);
        Ok(Box::new(Frozen { search: Search::new(0), simulations, temperature: self.temperature }))
    }
}

struct Frozen {
    search: Search,
    /// Whatever budget it is handed.
    simulations: u64,
    temperature: Option<f32>,
}

impl Engine for Frozen {
    fn new_game(&mut self, seed: u64) -> Result<(), Error> {
        self.search = Search::new(seed);
        Ok(())
    }

    fn think(&mut self, game: &Game, _: Budget, monitor: &dyn Monitor) -> Result<Line, Error> {
        let action = match self.temperature {
            Some(temperature) => self.search.sample(game, temperature),
            None => self.search.best(game, self.simulations, monitor),
        };
        action.map(Line::unsearched).ok_or(Error::GameOver)
    }
}
