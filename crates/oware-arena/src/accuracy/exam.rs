//! Choosing the positions and measuring a player on them, in one step.

use oware_core::{Monitor, VERSION, Variant};
use oware_endgame::Table;
use oware_engine::{Contender, Identity};
use serde::Serialize;

use super::{
    SoFar,
    sample::{self, Puzzle},
    shipped,
    solved::{self, SolvedReport},
    table::{Accuracy, measure},
};
use crate::{Error, report::FORMAT_VERSION};

/// A test of accuracy: on positions that a table decides, or with none on the [`shipped`] ones.
pub struct Exam {
    table: Option<Table>,
    positions: usize,
    seed: u64,
    games: usize,
    /// The table's sample from games of that kind. It is drawn on first use.
    puzzles: Option<(Variant, Vec<Puzzle>)>,
}

/// What an [`Exam`] found, with all that is needed to cite and rerun it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum AccuracyReport {
    /// With a table.
    Table(Box<TableReport>),
    /// With none.
    Solved(Box<SolvedReport>),
}

/// A player's accuracy on both of a table's samples.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct TableReport {
    pub format_version: u32,
    pub version: &'static str,
    #[serde(flatten)]
    pub variant: Variant,
    pub seed: u64,
    pub table_seeds: u8,
    #[serde(flatten)]
    pub player: Identity,
    pub accuracy: Option<f64>,
    pub interval: [f64; 2],
    pub positions: usize,
    pub illegal_moves: usize,
    pub games: Accuracy,
    pub uniform: Accuracy,
}

impl Exam {
    /// An exam of up to `positions` positions in each sample: by default 2,000 of a table's, or all
    /// the solved ones.
    pub fn new(table: Option<Table>, positions: impl Into<Option<usize>>, seed: u64) -> Self {
        let usual = if table.is_some() { super::USUAL_POSITIONS } else { super::MAX_POSITIONS };
        let positions = positions.into().unwrap_or(usual);
        let games = (4 * positions).max(2000).next_multiple_of(64);
        Self { table, positions, seed, games, puzzles: None }
    }

    /// Draws from at most `games` games. With a small table, most games give few positions or none.
    pub fn within_games(self, games: usize) -> Self {
        Self { games, ..self }
    }

    /// How `player` does in its game, with the costliest `mistakes` of each sample. If `monitor`
    /// stops it, the result means nothing.
    pub fn report(
        &mut self,
        player: &Contender,
        mistakes: usize,
        threads: usize,
        monitor: &dyn Monitor,
    ) -> Result<AccuracyReport, Error> {
        let &mut Self { positions, seed, .. } = self;
        let (Some((mut games, failure)), Some(table)) =
            (self.mark_games(player, threads, monitor)?, &self.table)
        else {
            let all = shipped::positions(player.variant())?;
            let asked = &all[..positions.max(1).min(all.len())];
            let report = solved::measure(player, asked, mistakes, seed, threads, monitor)?;
            return Ok(AccuracyReport::Solved(report.into()));
        };
        let mut puzzles = sample::uniform(table, player.variant().seeds_per_pit, positions, seed);
        puzzles.retain(|_| failure.is_none());
        let (mut uniform, later_failure) =
            match measure(player, table, &puzzles, seed, threads, monitor) {
                // It failed on the first of these, and the other sample still stands.
                Err(Error::Player(cause)) => {
                    (measure(player, table, &[], seed, threads, monitor)?.0, Some(cause))
                }
                found => found?,
            };
        games.mistakes.truncate(mistakes);
        uniform.mistakes.truncate(mistakes);
        let report = AccuracyReport::Table(Box::new(TableReport {
            format_version: FORMAT_VERSION,
            version: VERSION,
            variant: player.variant(),
            seed,
            table_seeds: table.whole_seeds(),
            player: player.identity(),
            accuracy: games.overall.accuracy,
            interval: games.overall.interval,
            positions: games.overall.positions,
            illegal_moves: games.overall.illegal_moves + uniform.overall.illegal_moves,
            games,
            uniform,
        }));
        match failure.or(later_failure) {
            Some(cause) => Err(Error::CutShort { cause, so_far: report.into() }),
            None => Ok(report),
        }
    }

    /// How `player` does on the table's sample from games alone, if there is a table.
    pub fn on_games(
        &mut self,
        player: &Contender,
        threads: usize,
        monitor: &dyn Monitor,
    ) -> Result<Option<Accuracy>, Error> {
        match self.mark_games(player, threads, monitor)? {
            Some((_, Some(failure))) => Err(failure.into()),
            found => Ok(found.map(|(accuracy, _)| accuracy)),
        }
    }

    fn mark_games(
        &mut self,
        player: &Contender,
        threads: usize,
        monitor: &dyn Monitor,
    ) -> Result<Option<SoFar<Accuracy>>, Error> {
        let (Some(table), variant) = (&self.table, player.variant()) else { return Ok(None) };
        let (size, seed) = (variant.seeds_per_pit, self.seed);
        let puzzles = match self.puzzles.take().filter(|drawn| drawn.0 == variant) {
            Some((_, puzzles)) => puzzles,
            None => {
                sample::from_games(table, size, self.games, self.positions, seed, threads, monitor)?
            }
        };
        let found = measure(player, table, &puzzles, seed, threads, monitor);
        // A sample that was cut short must not stand for the next player.
        self.puzzles = (!monitor.should_stop()).then_some((variant, puzzles));
        found.map(Some)
    }
}
