//! What a search asks about a board, and what a network answers.

use crate::{ActionSet, Board, ForMover, SEEDS};

/// An opinion of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Evaluation {
    /// The probability of each action. Illegal ones have none.
    pub policy: [f32; 6],
    /// The expected result, from -1 to 1.
    pub value: ForMover<f32>,
    /// The expected final margin, in seeds.
    pub margin: ForMover<f32>,
}

impl Evaluation {
    /// The same with every number within its range, and 0 for a NaN. A search needs that to stay legal.
    #[inline]
    pub fn clamped(&self) -> Self {
        let clamp = |number: f32, least, most| {
            if number.is_nan() { 0.0 } else { number.clamp(least, most) }
        };
        Self {
            policy: self.policy.map(|share| clamp(share, 0.0, 1.0)),
            value: ForMover(clamp(self.value.0, -1.0, 1.0)),
            margin: ForMover(clamp(self.margin.0, -f32::from(SEEDS), SEEDS.into())),
        }
    }
}

/// A source of [`Evaluation`]s.
pub trait Evaluator {
    /// Evaluates an unfinished `board` whose legal actions are `legal`.
    fn evaluate(&mut self, board: Board, legal: ActionSet) -> Evaluation;
}
