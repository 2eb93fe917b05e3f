//! `ladder`: the frozen network and search of the rating ladder.

use oware_core::{Game, Line, Monitor};
use oware_ladder::Search;
use oware_search::Budget;

use crate::{Contender, Engine, Error, spec::MAX_LADDER_SIMULATIONS};

#[derive(Clone)]
pub struct Rung {
    search: Search,
    /// Whatever budget it is handed.
    simulations: u64,
    temperature: Option<f32>,
    reuse: bool,
}

impl Rung {
    pub fn new(Contender { spec, .. }: &Contender, temperature: Option<f32>) -> Self {
        let simulations = spec.budget().nodes.unwrap_or(0).min(MAX_LADDER_SIMULATIONS);
        Self { search: Search::new(0), simulations, temperature, reuse: spec.remembers() }
    }
}

impl Engine for Rung {
    fn new_game(&mut self, seed: u64) -> Result<(), Error> {
        self.search = Search::new(seed);
        Ok(())
    }

    fn think(&mut self, game: &Game, _: Budget, monitor: &dyn Monitor) -> Result<Line, Error> {
        let action = match self.temperature {
            Some(temperature) => self.search.sample(game, temperature),
            None if self.reuse => self.search.best(game, self.simulations, monitor),
            None => Search::new(0).best(game, self.simulations, monitor),
        };
        action.map(Line::unsearched).ok_or(Error::GameOver)
    }

    fn fork(&self) -> Option<Box<dyn Engine>> {
        Some(Box::new(self.clone()))
    }
}
