//! `uci`: an outside engine.

use oware_core::{Game, Line, Monitor};
use oware_search::Budget;
use oware_uci::Client;

use crate::{Engine, Error};

impl Engine for Client {
    fn new_game(&mut self, _seed: u64) -> Result<(), Error> {
        Client::new_game(self);
        Ok(())
    }

    fn prepare(&mut self, monitor: &dyn Monitor) -> Result<(), Error> {
        Ok(Client::prepare(self, monitor)?)
    }

    fn think(&mut self, game: &Game, budget: Budget, monitor: &dyn Monitor) -> Result<Line, Error> {
        Ok(Client::think(self, game, budget, monitor)?)
    }
}
