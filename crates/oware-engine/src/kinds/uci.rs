//! `uci`: an outside engine.

use std::{sync::Arc, time::Duration};

use oware_core::{Game, text};
use oware_search::{Budget, Line, Monitor};
use oware_uci::{Client, Launch};

use super::{Cost, Grammar, Kind};
use crate::{Contender, Engine, Error, spec::Options};

const OPTION: &str = "option.";

pub const GRAMMAR: Grammar = Grammar {
    name: "uci",
    keys: &["cmd", "depth", "nodes", "time", "table", "timeout", "option.NAME"],
    budget: Budget::time(Duration::from_millis(50)),
    read: |options| Ok(Arc::new(read(options)?)),
    ..Grammar::PLAIN
};

fn read(options: &mut Options) -> Result<Launch, String> {
    let launch = Launch {
        command: options.take("cmd").ok_or("`uci` needs cmd=COMMAND")?,
        timeout: options.duration("timeout")?,
        options: options.take_family(OPTION),
    };
    // A line break would end the UCI command that carries the option.
    let breaks_line = |(key, value): &(String, String)| {
        key.contains(char::is_control) || value.contains(['\n', '\r'])
    };
    if launch.options().iter().any(breaks_line) {
        return Err("an option can't hold a line break".into());
    }
    launch.words().map(|_| launch)
}

impl Kind for Launch {
    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn options(&self) -> Vec<(String, String)> {
        let timeout = self.timeout.map(|time| ("timeout".into(), text::format_duration(time)));
        let own =
            self.options.iter().map(|(name, value)| (format!("{OPTION}{name}"), value.clone()));
        [("cmd".into(), self.command.clone())].into_iter().chain(timeout).chain(own).collect()
    }

    fn cost(&self) -> Cost {
        Cost::Process
    }

    fn spawn(&self, _contender: &Contender) -> Result<Box<dyn Engine>, Error> {
        Ok(Box::new(Client::start(self)?))
    }
}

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
