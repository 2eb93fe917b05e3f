//! Exact targets from an endgame table in place of a search's, and none for what tests ask about.

use std::collections::HashSet;

use oware_core::{Board, ForMover, random::Stream};
use oware_endgame::{Table, index};
use rand::RngExt;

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

    /// Rescores `samples`, and adds those of so many `draws` from the table. If that meets damage in
    /// the table, they must not be used.
    pub fn rescore(
        &self,
        samples: &mut Vec<Sample>,
        draws: usize,
        stream: &mut Stream,
    ) -> Result<(), oware_endgame::Error> {
        samples.retain_mut(|sample| {
            let Ok(board) = Board::from_observation(*sample.observation()) else { return false };
            let is_for_tests = self.table.holds(board.seeds_in_play()) && board.is_held_out();
            *sample = self.exact(board).unwrap_or(*sample);
            !is_for_tests
        });
        samples.extend((0..draws).filter_map(|_| self.draw(stream)));
        self.table.check()
    }

    /// A board that games need not reach, unless it is held out or offers no choice. Each number of
    /// seeds is as likely, since small endings are too few to be met otherwise.
    fn draw(&self, stream: &mut Stream) -> Option<Sample> {
        let seeds = stream.random_range(0..=self.table.whole_seeds());
        let pits = index::unrank(stream.random_range(index::first(seeds)..index::first(seeds + 1)));
        // With more or fewer than this in a store, the result is settled already.
        let board = index::board(&pits, stream.random_range(24u8.saturating_sub(seeds)..=24))?;
        let teaches = !board.is_held_out() && board.legal_actions(self.table.rules()).len() > 1;
        teaches.then(|| self.exact(board))?
    }

    /// The policy is self-play's: the softmax of the moves' values, margins included.
    fn exact(&self, board: Board) -> Option<Sample> {
        let legal = board.legal_actions(self.table.rules());
        let best = f32::from(self.table.bounds(board)?.exact()?);
        let value = |margin: f32| f32::from((margin as i8).signum());
        let utility = |margin: f32| self.settings.puct().utility(value(margin), margin);
        let mut odds = [0.0; 6];
        for action in legal {
            let margin = f32::from(self.table.probe_move(board, action)?.exact()?);
            odds[action.index()] =
                ((utility(margin) - utility(best)) / self.settings.policy_temperature as f32).exp();
        }
        let total = Some(odds.iter().sum::<f32>()).filter(|total| total.is_normal())?;
        let policy = odds.map(|odds| odds / total);
        Some(Sample::new(board, legal, policy, ForMover(value(best)), ForMover(best)))
    }
}
