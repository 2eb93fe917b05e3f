//! A player behind UCI.

use std::{io::Write, sync::mpsc::Receiver};

use oware_core::{ActionSet, Game};
use oware_host::workers::MAX_THREADS;
use oware_search::{Budget, Line, Monitor};
use oware_uci::{Served, Server, SpinOption};

use crate::{Contender, Error, Player, spec::MAX_HASH};

const THREADS: &str = "Threads";
const HASH: &str = "Hash";

/// Answers the UCI commands in `lines` until `quit`, their end, a closed `output`, or `monitor` objects.
pub fn serve(
    contender: &Contender,
    seed: u64,
    lines: &Receiver<String>,
    output: impl Write + Send,
    monitor: &dyn Monitor,
) -> Result<(), Error> {
    let spec = contender.spec();
    let options = [
        (
            "threads",
            SpinOption { name: THREADS, default: spec.threads() as u64, max: MAX_THREADS as u64 },
        ),
        ("hash", SpinOption { name: HASH, default: spec.hash(), max: MAX_HASH }),
    ];
    let options = options.into_iter().filter_map(|(key, spin)| spec.takes(key).then_some(spin));
    let server = Server {
        name: spec.to_string(),
        rules: contender.rules(),
        seed,
        options: options.collect(),
    };
    let seat = Seat { contender: contender.clone(), player: contender.spawn()?, seed };
    server.run(seat, lines, output, monitor).map_err(Error::Thread)?
}

/// A player, and what is needed to replace it when an option changes.
struct Seat {
    contender: Contender,
    player: Player,
    seed: u64,
}

impl Served for Seat {
    type Error = Error;

    fn new_game(&mut self, seed: u64) -> Result<(), Error> {
        self.seed = seed;
        self.player.new_game(seed)
    }

    fn set_option(&mut self, name: &str, value: u64) -> Result<(), String> {
        match name {
            THREADS => self.contender.spec.set_threads(value as usize),
            _ => self.contender.spec.set_hash(value)?,
        }
        self.player = self.contender.spawn().map_err(|error| error.to_string())?;
        self.player.new_game(self.seed).map_err(|error| error.to_string())
    }

    fn budget(&self) -> Budget {
        self.player.budget()
    }

    fn think(
        &mut self,
        game: &Game,
        actions: ActionSet,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<Line, Error> {
        // A bare policy is a kind of player, and not a small budget.
        let budget = if self.budget().nodes == Some(0) { self.budget() } else { budget };
        self.player.think_among(game, actions, budget, monitor)
    }
}
