//! Exact targets from an endgame table in place of a search's, and none for what tests ask about.

use std::collections::HashSet;

use oware_core::{Board, ForMover};
use oware_endgame::{Table, index};

use crate::{Sample, Settings};

/// The boards that tests ask about. They are known by their pits alone, since a network may not see
/// the stores.
#[derive(Default)]
pub struct TestSet(HashSet<u64>);

impl FromIterator<Board> for TestSet {
    fn from_iter<I: IntoIterator<Item = Board>>(boards: I) -> Self {
        Self(boards.into_iter().map(index::number).collect())
    }
}

impl TestSet {
    /// Drops its boards from `samples`.
    pub fn hold_out(&self, samples: &mut Vec<Sample>) {
        let is_asked = |board| self.0.contains(&index::number(board));
        if !self.0.is_empty() {
            samples.retain(|sample| {
                !Board::from_observation(*sample.observation()).is_ok_and(is_asked)
            });
        }
    }
}

/// Gives exact targets to the samples that a table covers, and drops its
/// [held-out](Board::is_held_out) boards.
pub struct Rescorer {
    table: Table,
    settings: Settings,
}

impl Rescorer {
    /// Its policies are like those of `settings`.
    pub fn new(table: Table, settings: Settings) -> Self {
        Self { table, settings }
    }

    /// The table.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Rescores `samples`. If that meets damage in the table, they must not be used.
    pub fn rescore(&self, samples: &mut Vec<Sample>) -> Result<(), oware_endgame::Error> {
        samples.retain_mut(|sample| {
            let Ok(board) = Board::from_observation(*sample.observation()) else { return false };
            let is_for_tests = self.table.holds(board.seeds_in_play()) && board.is_held_out();
            *sample = self.exact(board, sample).unwrap_or(*sample);
            !is_for_tests
        });
        self.table.check()
    }

    /// The policy is self-play's: the softmax of the moves' values, margins included.
    fn exact(&self, board: Board, sample: &Sample) -> Option<Sample> {
        let best = f32::from(self.table.bounds(board)?.exact()?);
        let value = |margin: f32| f32::from((margin as i8).signum());
        let utility = |margin: f32| self.settings.puct().utility(value(margin), margin);
        let mut odds = [0.0; 6];
        for action in sample.legal() {
            let margin = f32::from(self.table.probe_move(board, action)?.exact()?);
            odds[action.index()] =
                ((utility(margin) - utility(best)) / self.settings.policy_temperature as f32).exp();
        }
        let total = Some(odds.iter().sum::<f32>()).filter(|total| total.is_normal())?;
        let policy = odds.map(|odds| odds / total);
        Some(Sample::new(board, sample.legal(), policy, ForMover(value(best)), ForMover(best)))
    }
}
