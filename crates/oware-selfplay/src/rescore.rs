//! Exact targets from an endgame table, in place of a search's.

use std::collections::HashSet;

use oware_core::{Board, ForMover};
use oware_endgame::{Table, index};

use crate::{Sample, Settings};

/// Gives exact targets to the samples that a table covers, and drops those that tests may ask about.
pub struct Rescorer {
    table: Table,
    /// By their pits alone, since a network may not see the stores.
    test_set: HashSet<u64>,
    settings: Settings,
}

impl Rescorer {
    /// Its policies are like those of `settings`. It drops the table's
    /// [held-out](Board::is_held_out) boards, and all of `test_set`.
    pub fn new(
        table: Table,
        settings: Settings,
        test_set: impl IntoIterator<Item = Board>,
    ) -> Self {
        Self { table, test_set: test_set.into_iter().map(index::number).collect(), settings }
    }

    /// The table.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Rescores `samples`. If that meets damage in the table, they must not be used.
    pub fn rescore(&self, samples: &mut Vec<Sample>) -> Result<(), oware_endgame::Error> {
        samples.retain_mut(|sample| {
            let Ok(board) = Board::from_observation(*sample.observation()) else { return false };
            let is_for_tests = board.seeds_in_play() <= self.table.seeds() && board.is_held_out()
                || self.test_set.contains(&index::number(board));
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
