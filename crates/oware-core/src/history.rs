//! Exact repetition checks for a search that walks away from a game's current position.

use crate::{Board, Game};

/// The plies in the shortest cycle: every one of the twelve pits is played within a cycle.
pub const SHORTEST_CYCLE: usize = 12;

const FILTER_BITS: u32 = 12;

/// A game's boards since its last capture, followed by the line that a search is looking at.
#[derive(Clone, Debug)]
pub struct History {
    boards: Vec<Board>,
    /// How many of `boards` belong to the game, the root included.
    played: usize,
    /// One bit for the hash of each of the game's boards. Strong players go hundreds of plies
    /// without a capture, and this spares the search from scanning them at every node.
    filter: [u64; 1 << (FILTER_BITS - 6)],
}

impl Default for History {
    fn default() -> Self {
        Self { boards: Vec::new(), played: 0, filter: [0; _] }
    }
}

impl History {
    /// Makes the current position of `game` the root.
    pub fn set_root(&mut self, game: &Game) {
        self.boards.clear();
        self.boards.extend_from_slice(game.boards_since_capture());
        self.played = self.boards.len();
        self.filter.fill(0);
        for &board in &self.boards {
            let (word, bit) = filter_slot(board);
            self.filter[word] |= bit;
        }
    }

    /// The plies from the last capture to the root.
    #[inline]
    pub fn quiet_at_root(&self) -> usize {
        self.played.saturating_sub(1)
    }

    /// Extends the line.
    #[inline]
    pub fn push(&mut self, board: Board) {
        self.boards.push(board);
    }

    /// Shortens the line by a ply.
    #[inline]
    pub fn pop(&mut self) {
        self.boards.pop();
    }

    /// Goes back to the root.
    #[inline]
    pub fn rewind(&mut self) {
        self.boards.truncate(self.played);
    }

    /// Whether `board`, reached from the root by `plies` that capture nothing, repeats a position of
    /// the game itself. Every such line to it then does.
    #[inline]
    pub fn repeats_the_game(&self, board: Board, plies: usize) -> bool {
        let (word, bit) = filter_slot(board);
        let mut same_mover = self.boards[..self.played].iter().rev().skip(plies % 2).step_by(2);
        self.filter[word] & bit != 0 && same_mover.any(|&earlier| earlier == board)
    }

    /// Whether extending the line with `board`, `quiet` plies after a capture, repeats a position.
    /// It is meaningful only under rules that [have cycles](crate::Rules::has_cycles).
    #[inline]
    pub fn repeats(&self, board: Board, quiet: usize) -> bool {
        if quiet < SHORTEST_CYCLE {
            return false;
        }
        let (word, bit) = filter_slot(board);
        let in_line = self.boards.len() - self.played;
        let reach = if self.filter[word] & bit == 0 { quiet.min(in_line) } else { quiet };
        (SHORTEST_CYCLE..=reach).step_by(2).any(|ago| self.boards[self.boards.len() - ago] == board)
    }
}

#[inline]
fn filter_slot(board: Board) -> (usize, u64) {
    let slot = board.key() >> (64 - FILTER_BITS);
    ((slot / 64) as usize, 1 << (slot % 64))
}
