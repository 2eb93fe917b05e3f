//! Exact targets from an endgame table, in place of a search's.

use std::collections::HashSet;

use oware_core::{Board, ForMover, Position};
use oware_endgame::{Table, index};

use crate::{Recipe, Sample};

/// Corrects the samples that a table covers.
pub struct Tutor {
    table: Table,
    /// By their pits alone, since a network may not see the stores.
    held_out: HashSet<u64>,
    margin_utility: f32,
    policy_temperature: f32,
}

impl Tutor {
    /// A tutor whose policies are like those of `recipe`, and who passes on nothing of `held_out`.
    pub fn new(
        table: Table,
        recipe: &Recipe,
        held_out: impl IntoIterator<Item = Position>,
    ) -> Self {
        Self {
            table,
            held_out: held_out
                .into_iter()
                .map(|position| index::number(position.board()))
                .collect(),
            margin_utility: recipe.margin_utility as f32,
            policy_temperature: recipe.policy_temperature as f32,
        }
    }

    /// `samples` less those that are held out, with exact targets wherever the table has them.
    pub fn correct(&self, samples: &[Sample]) -> Vec<Sample> {
        let correct = |sample: &Sample| {
            let board = Board::from_observation(*sample.observation()).ok()?;
            let is_held_out = self.held_out.contains(&index::number(board));
            (!is_held_out).then(|| self.exact(board, sample).unwrap_or(*sample))
        };
        samples.iter().filter_map(correct).collect()
    }

    /// The policy is self-play's: the softmax of the moves' values, margins included.
    fn exact(&self, board: Board, sample: &Sample) -> Option<Sample> {
        let best = f32::from(self.table.bounds(board)?.exact()?);
        let value = |margin: f32| f32::from((margin as i8).signum());
        let utility = |margin: f32| value(margin) + self.margin_utility * margin;
        let mut odds = [0.0; 6];
        for action in sample.legal() {
            let margin = f32::from(self.table.probe_move(board, action)?.exact()?);
            odds[action.index()] =
                ((utility(margin) - utility(best)) / self.policy_temperature).exp();
        }
        let total = Some(odds.iter().sum::<f32>()).filter(|total| total.is_normal())?;
        let policy = odds.map(|odds| odds / total);
        Some(Sample::new(board, sample.legal(), policy, ForMover(value(best)), ForMover(best)))
    }
}
