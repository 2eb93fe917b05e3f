//! A player behind UCI.

use std::{io::Write, sync::mpsc::Receiver};

use oware_core::Game;
use oware_search::{Budget, Line, Monitor};
use oware_uci::{Served, Server};

use crate::{Contender, Error, Player};

/// Answers the UCI commands in `lines` until `quit`, their end, a closed `output`, or `monitor` objects.
pub fn serve(
    contender: &Contender,
    seed: u64,
    lines: &Receiver<String>,
    output: impl Write + Send,
    monitor: &dyn Monitor,
) -> Result<(), Error> {
    let server = Server { name: contender.spec().to_string(), rules: contender.rules(), seed };
    server.run(contender.spawn()?, lines, output, monitor).map_err(Error::Thread)?
}

impl Served for Player {
    type Error = Error;

    fn new_game(&mut self, seed: u64) -> Result<(), Error> {
        Player::new_game(self, seed)
    }

    fn budget(&self) -> Budget {
        Player::budget(self)
    }

    fn think(&mut self, game: &Game, budget: Budget, monitor: &dyn Monitor) -> Result<Line, Error> {
        Player::think(self, game, budget, monitor)
    }
}
