//! Drawing the positions and measuring a player on them, in one step.

use oware_core::{Rules, SeedsPerPit, VERSION};
use oware_endgame::Table;
use oware_search::Monitor;
use serde::Serialize;

use super::{
    Accuracy, measure,
    sample::{self, Puzzle},
};
use crate::{Contender, Error, report::FORMAT_VERSION};

/// A sample from games that several players can be measured on. It is drawn on first use.
pub struct Exam {
    table: Table,
    positions: usize,
    seed: u64,
    games: usize,
    seeds_per_pit: SeedsPerPit,
    puzzles: Option<Vec<Puzzle>>,
}

/// A player's accuracy on both samples, with all that is needed to cite and rerun it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/endgames.md lists the fields")]
#[non_exhaustive]
pub struct AccuracyReport {
    pub format_version: u32,
    pub version: &'static str,
    pub rules: Rules,
    pub seeds_per_pit: SeedsPerPit,
    pub seed: u64,
    pub table_seeds: u8,
    pub player: String,
    pub weights_sha256: Option<String>,
    pub accuracy: Option<f64>,
    pub interval: [f64; 2],
    pub positions: usize,
    pub games: Accuracy,
    pub uniform: Accuracy,
}

impl AccuracyReport {
    /// Keeps only the `count` costliest mistakes of each sample.
    pub fn keep_mistakes(&mut self, count: usize) {
        [&mut self.games, &mut self.uniform]
            .into_iter()
            .for_each(|sample| sample.mistakes.truncate(count));
    }
}

impl Exam {
    /// An exam of up to `positions` positions.
    pub fn new(table: Table, positions: usize, seed: u64) -> Self {
        let (games, seeds_per_pit) = (sample::usual_games(positions), SeedsPerPit::FULL);
        Self { table, positions, seed, games, seeds_per_pit, puzzles: None }
    }

    /// Draws from at most `games` games. With a small table, most games give few positions or none.
    pub fn within_games(self, games: usize) -> Self {
        Self { games, ..self }
    }

    /// Draws from games of this size.
    pub fn starting_with(self, seeds_per_pit: SeedsPerPit) -> Self {
        Self { seeds_per_pit, ..self }
    }

    /// How `player` does. If `monitor` stops it, the result means nothing.
    pub fn measure(
        &mut self,
        player: &Contender,
        threads: usize,
        monitor: &dyn Monitor,
    ) -> Result<Accuracy, Error> {
        let Self { table, positions, seed, games, seeds_per_pit, .. } = &*self;
        let draw = || {
            sample::from_at_most(*games, *seeds_per_pit, table, *positions, *seed, threads, monitor)
        };
        let puzzles = self.puzzles.clone().map_or_else(draw, Ok)?;
        // A sample that was cut short must not stand for the next player.
        let is_whole = self.puzzles.is_some() || !monitor.should_stop();
        let found = measure(player, table, &puzzles, *seed, threads, monitor);
        self.puzzles = is_whole.then_some(puzzles);
        found
    }

    /// How `player` does on this sample, and on a uniform one of the same size.
    pub fn report(
        &mut self,
        player: &Contender,
        threads: usize,
        monitor: &dyn Monitor,
    ) -> Result<AccuracyReport, Error> {
        let (games, identity) = (self.measure(player, threads, monitor)?, player.identity());
        let uniform = sample::uniform(&self.table, self.positions, self.seed);
        Ok(AccuracyReport {
            format_version: FORMAT_VERSION,
            version: VERSION,
            rules: self.table.rules(),
            seeds_per_pit: self.seeds_per_pit,
            seed: self.seed,
            table_seeds: self.table.seeds(),
            player: identity.spec,
            weights_sha256: identity.weights_sha256,
            accuracy: games.overall.accuracy,
            interval: games.overall.interval,
            positions: games.overall.positions,
            uniform: measure(player, &self.table, &uniform, self.seed, threads, monitor)?,
            games,
        })
    }
}
