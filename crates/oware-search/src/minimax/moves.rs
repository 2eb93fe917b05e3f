//! Generating a node's moves, likeliest best first.

use oware_core::{Action, ActionSet, Board, Rules, Transition, Turn};

/// The moves of a node. Iterating yields them by falling priority.
pub struct Moves {
    /// A priority in the upper bits and the action in the lowest three; negative once used.
    ranks: [i32; 6],
    transitions: [Transition; 6],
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
        let mut moves = Self { ranks: [-1; 6], transitions: [unused; 6] };
        for action in legal {
            let next = board.play_unchecked(rules, action);
            let gain = i32::from(next.captured) + if next.turn == Turn::Stays { 8 } else { 0 };
            let class = if hint == Some(action) { 100 } else { gain };
            moves.ranks[action.index()] =
                (class << 20 | merit(action)) << 3 | action.index() as i32;
            moves.transitions[action.index()] = next;
        }
        moves
    }
}

impl Iterator for Moves {
    type Item = (Action, Transition);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let best = self.ranks.into_iter().fold(-1, i32::max);
        let action = Action::new((best & 7) as usize)?;
        self.ranks[action.index()] = -1;
        Some((action, self.transitions[action.index()]))
    }
}
