//! The boards as the caller sees them.

use oware_core::{Observation, PITS, Side};

use super::{BoardStatus, Games};
use crate::VecEnv;

/// Every board after a step or a reset, from the caller's side.
#[derive(Clone, Copy)]
pub struct SeatView<'a> {
    pub(super) boards: &'a VecEnv,
    pub(super) games: &'a Games,
    pub(super) ended: &'a [Ended],
}

/// A game that has just ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ended {
    /// The board that it was on.
    pub board: usize,
    /// Whether the rules, or a forfeit, ended it.
    pub terminated: bool,
    /// Whether it reached a limit.
    pub truncated: bool,
    /// Whether the caller made an illegal move.
    pub forfeited: bool,
    /// Its last board, unswept.
    pub observation: Observation,
    /// The caller's legal actions there, if any.
    pub action_mask: [bool; PITS],
    /// The caller's side.
    pub seat: Side,
    /// The caller's margin: by own rows at the ply limit, and -48 for a forfeit.
    pub margin: i8,
    /// The opponent's place in its league.
    pub opponent: usize,
}

impl<'a> SeatView<'a> {
    /// The caller's pits, the opponent's pits, the caller's store, the opponent's store.
    pub fn observations(self) -> &'a [Observation] {
        self.boards.current().observations()
    }

    /// The caller's legal actions.
    pub fn action_masks(self) -> &'a [[bool; PITS]] {
        self.boards.current().masks()
    }

    /// The caller's side.
    pub fn seats(self) -> &'a [Side] {
        &self.games.seats
    }

    /// The opponent's place in its league.
    pub fn opponents(self) -> impl ExactSizeIterator<Item = usize> {
        self.games.opponents.iter().map(|opponent| opponent.member as usize)
    }

    /// The caller's lead in the stores, or on a finished board its [margin](Ended::margin).
    pub fn margins(self) -> Vec<i8> {
        let lead = |&[.., own, other]: &Observation| own as i8 - other as i8;
        let mut margins = Vec::from_iter(self.observations().iter().map(lead));
        self.boards.idle().for_each(|board| margins[board] = self.games.states[board].final_margin);
        margins
    }

    /// The games that the latest step ended, though their boards may have new ones already.
    pub fn ended(self) -> &'a [Ended] {
        self.ended
    }

    pub(super) fn describe(self, board: usize) -> Ended {
        let state = &self.games.states[board];
        Ended {
            board,
            terminated: matches!(state.status, BoardStatus::Terminated | BoardStatus::Forfeited),
            truncated: matches!(state.status, BoardStatus::Truncated | BoardStatus::OutOfSteps),
            forfeited: state.status == BoardStatus::Forfeited,
            observation: self.observations()[board],
            action_mask: self.action_masks()[board],
            seat: self.games.seats[board],
            margin: state.final_margin,
            opponent: self.games.opponents[board].member as usize,
        }
    }
}
