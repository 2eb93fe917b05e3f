//! A player behind UCI.

use std::{io::Write, sync::mpsc::Receiver};

use oware_core::{ActionSet, Game, Line, Monitor};
use oware_host::workers::MAX_THREADS;
use oware_search::Budget;
use oware_uci::{Level, Served, Server, SpinOption};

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
    let threads =
        SpinOption { name: THREADS, default: spec.threads() as u64, max: MAX_THREADS as u64 };
    let options = [threads, SpinOption { name: HASH, default: spec.hash(), max: MAX_HASH }];
    let server = Server {
        name: spec.to_string(),
        rules: contender.rules(),
        seed,
        options: options.into_iter().filter(|spin| spec.takes(&spin.name.to_lowercase())).collect(),
    };
    let served = ServedPlayer { contender: contender.clone(), player: contender.spawn()?, seed };
    server.run(served, lines, output, monitor).map_err(Error::Thread)?
}

/// A player, and what is needed to replace it when an option changes.
struct ServedPlayer {
    contender: Contender,
    player: Player,
    seed: u64,
}

impl Served for ServedPlayer {
    type Error = Error;

    fn new_game(&mut self, seed: u64) -> Result<(), Error> {
        self.seed = seed;
        self.player.new_game(seed)
    }

    fn prepare(&mut self, monitor: &dyn Monitor) -> Result<(), Error> {
        self.player.prepare(monitor)
    }

    fn set_option(&mut self, name: &str, value: u64) -> Result<(), String> {
        match name {
            THREADS => self.contender.spec.threads = Some(value as usize),
            _ => self.contender.spec.set_hash(value)?,
        }
        self.player = self.contender.spawn_seeded(self.seed).map_err(|error| error.to_string())?;
        Ok(())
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
        let Some(level) = Level::of(budget).filter(|_| self.player.graph().is_some()) else {
            return self.player.think_among(game, actions, budget, monitor);
        };
        // A player of its own, since what was found while pondering would lift it above its level.
        let mut limited = self.contender.clone();
        limited.spec.variety = Some(level.variety.max(limited.spec.variety.unwrap_or(0.0)));
        limited.spawn_seeded(self.seed)?.think_among(game, actions, level.budget, monitor)
    }
}
