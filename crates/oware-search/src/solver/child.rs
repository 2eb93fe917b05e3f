//! A move with all that a search needs of it, and the order in which moves are tried.

use oware_core::{Action, Board, Transition, Turn};
use oware_endgame::index;

use super::{RULES, Share};

const LAST: Action = Action::ALL[5];

/// A board, with what is costly to work out about it.
#[derive(Clone, Copy)]
pub struct Node {
    pub board: Board,
    pub number: u64,
    pub seeds: u8,
}

/// A move, and where it leads.
#[derive(Clone, Copy)]
pub struct Child {
    pub to: Node,
    pub action: Action,
    pub captured: u8,
    turn: Turn,
}

impl Child {
    /// What fills the unused part of a list.
    pub const NONE: Self = Self {
        to: Node { board: Board::START, number: 0, seeds: 0 },
        action: LAST,
        captured: 0,
        turn: Turn::Passes,
    };

    #[inline(always)]
    pub fn new(board: Board, action: Action) -> Self {
        let Transition { board, turn, captured } = board.play_unchecked(RULES, action);
        let to = Node { board, number: index::number(board), seeds: board.seeds_in_play() };
        Self { to, action, captured, turn }
    }

    /// The share of whoever makes this move, given that of whoever moves next.
    #[inline(always)]
    pub fn share(&self, next: Share) -> Share {
        let (seeds, captured) = (self.to.seeds, self.captured);
        let (fewest, most) = match self.turn {
            Turn::Stays => (next.fewest, next.most),
            Turn::Passes => (seeds - next.most, seeds - next.fewest),
        };
        Share { fewest: fewest + captured, most: most + captured }
    }

    /// The goal of whoever moves next that decides whether this move reaches `goal`.
    #[inline(always)]
    pub fn next_goal(&self, goal: u8) -> u8 {
        match self.turn {
            Turn::Stays => goal - self.captured,
            Turn::Passes => self.to.seeds + self.captured + 1 - goal,
        }
    }

    /// Higher for a move from `board` that should be tried sooner.
    ///
    /// The weights are tuned for the fewest boards searched, which is not the best play: a proof is
    /// short if seeds leave the board and the opponent has few replies. Ordering by the shipped
    /// network's policy takes over twice as many.
    #[inline(always)]
    pub fn promise(&self, board: Board) -> i32 {
        let pit = self.action.index() as i32;
        let (theirs, mine) = (self.to.board, self.to.board.flipped());
        let choices = |board: Board| board.playable_actions(RULES).len() as i32;
        let passing = 30 * i32::from(self.captured)
            + 20 * i32::from(self.captured > 0)
            + (pit - 3 * i32::from(board.seeds(self.action)))
            + (6 * choices(mine) - 10 * choices(theirs))
            + (15 * extra_moves(mine) - 10 * extra_moves(theirs))
            + 15 * (i32::from(mine.seeds(LAST) == 0) - i32::from(self.action == LAST));
        if self.turn == Turn::Stays { 10_000 + pit } else { passing }
    }
}

/// The pits that hold just enough to reach the store.
#[inline(always)]
fn extra_moves(board: Board) -> i32 {
    const ONES: u64 = 0x0101_0101_0101;
    let differences = board.row_bytes() ^ 0x0102_0304_0506;
    let is_equal = !(differences + 0x7f * ONES) >> 7 & ONES;
    (is_equal.wrapping_mul(ONES) >> 40 & 0xff) as i32
}

/// Puts the moves of `board` in the order in which to try them.
#[inline(always)]
pub fn order(board: Board, children: &[Child]) -> impl Iterator<Item = &Child> + Clone {
    // With its place in the low bits, each key is distinct, and its rank is the count of larger ones.
    let mut keys = [i32::MIN; 6];
    for (place, child) in children.iter().enumerate() {
        keys[place] = child.promise(board) << 3 | place as i32;
    }
    let mut places = [0; 6];
    for (place, &key) in keys[..children.len()].iter().enumerate() {
        places[keys.iter().filter(|&&other| other > key).count()] = place as u8;
    }
    places.into_iter().take(children.len()).map(|place| &children[usize::from(place)])
}
