//! What a search asks about a board, and what a network answers.

use crate::{ActionSet, Board, ForMover};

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

/// A source of [`Evaluation`]s.
pub trait Evaluator {
    /// Evaluates an unfinished `board` whose legal actions are `legal`.
    fn evaluate(&mut self, board: Board, legal: ActionSet) -> Evaluation;
}
