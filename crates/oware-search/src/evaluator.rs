//! A leaf, and two ways to evaluate one without a network.

use oware_core::{
    Action, ActionSet, Board, Evaluation, Evaluator, ForMover, Rules, random::Stream,
};

/// A board that a search wants evaluated.
#[derive(Clone, Copy, Debug)]
pub struct Leaf {
    /// The board.
    pub board: Board,
    /// Its legal actions.
    pub legal: ActionSet,
}

/// The evaluator with no opinion.
#[derive(Clone, Copy, Debug)]
pub struct Uniform;

impl Evaluator for Uniform {
    fn evaluate(&mut self, _board: Board, legal: ActionSet) -> Evaluation {
        let share = 1.0 / legal.len() as f32;
        let policy = Action::ALL.map(|action| if legal.contains(action) { share } else { 0.0 });
        Evaluation { policy, ..Evaluation::default() }
    }
}

/// Scores a board by one game of random moves.
#[derive(Clone, Debug)]
pub struct RandomPlayout {
    /// The rules of that game.
    pub rules: Rules,
    /// Where its moves come from.
    pub stream: Stream,
}

impl Evaluator for RandomPlayout {
    fn evaluate(&mut self, board: Board, legal: ActionSet) -> Evaluation {
        // A playout keeps no history, so this cut-off stands in for repetition.
        const MAX_PLIES: usize = 200;
        let (mut current, mut choices, mut sign) = (board, legal, ForMover(1));
        for _ in 0..MAX_PLIES {
            let Some(action) = choices.choose(&mut self.stream) else { break };
            let next = current.play_unchecked(self.rules, action);
            (current, sign) = (next.board, sign.before(next.turn));
            choices = current.legal_actions(self.rules);
        }
        let margin = current.swept_margin().0 * sign.0;
        Evaluation {
            value: ForMover(margin.signum().into()),
            margin: ForMover(margin.into()),
            ..Uniform.evaluate(board, legal)
        }
    }
}
