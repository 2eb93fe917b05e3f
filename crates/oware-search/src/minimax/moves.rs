//! Generating a node's moves, likeliest best first.

use oware_core::{Action, ActionSet, Board, Rules, Transition, Turn};

/// The moves of a node, by falling priority.
pub struct Moves {
    /// A priority in the upper bits and the action in the lowest three; negative once used.
    ranks: [i32; 6],
    transitions: [Transition; 6],
    /// Whether the first has been taken.
    has_begun: bool,
}

impl Moves {
    /// `hint` comes first, then extra moves and captures by size, and then the rest by `merit`,
    /// which must stay below 2^20.
    #[inline(always)]
    pub fn new(
        rules: Rules,
        board: Board,
        legal: ActionSet,
        hint: Option<Action>,
        merit: impl Fn(Action) -> i32,
    ) -> Self {
        let unused = Transition { board, turn: Turn::Passes, captured: 0 };
        let mut moves = Self { ranks: [-1; 6], transitions: [unused; 6], has_begun: false };
        for action in legal {
            let next = board.play_unchecked(rules, action);
            let gain = i32::from(next.captured) + if next.turn == Turn::Stays { 8 } else { 0 };
            let class = if hint == Some(action) { 100 } else { gain };
            moves.ranks[action.index()] =
                ((class + 1) << 20 | merit(action)) << 3 | action.index() as i32;
            moves.transitions[action.index()] = next;
        }
        moves
    }

    /// The next move. The first is expected to do, so all threads go down it. Any later one that
    /// `is_claimed` by another thread is put off to the end.
    #[inline(always)]
    pub fn next(&mut self, is_claimed: impl Fn(Board) -> bool) -> Option<(Action, Transition)> {
        loop {
            let best = self.ranks.into_iter().fold(-1, i32::max);
            let action = Action::new((best & 7) as usize)?;
            let (next, was_put_off) = (self.transitions[action.index()], best < 8);
            if !std::mem::replace(&mut self.has_begun, true)
                || was_put_off
                || !is_claimed(next.board)
            {
                self.ranks[action.index()] = -1;
                return Some((action, next));
            }
            self.ranks[action.index()] = best & 7;
        }
    }
}
