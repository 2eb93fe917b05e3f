//! The moves of the game on each board.
//!
//! A list for each board would cost a cache miss at every move. So each round is kept whole, and a
//! board's moves are picked out only if somebody asks for its game.

use std::collections::VecDeque;

/// In a round, a board that didn't move.
pub const NO_MOVE: u8 = u8::MAX;

/// The rounds between looks for those that no game needs any more.
const TRIM_INTERVAL: u64 = 32;

pub struct MoveLog {
    rounds: VecDeque<Vec<u8>>,
    /// The rounds so far, dropped ones included.
    clock: u64,
    /// For each board, the first round that has not been read.
    unread_from: Vec<u64>,
    plies: Vec<u32>,
}

impl MoveLog {
    pub fn new(boards: usize) -> Self {
        Self {
            rounds: VecDeque::new(),
            clock: 0,
            unread_from: vec![0; boards],
            plies: vec![0; boards],
        }
    }

    /// The length of each game.
    #[inline]
    pub fn plies(&self) -> &[u32] {
        &self.plies
    }

    /// Forgets the unread moves of `board`, whose game is now `plies` long.
    pub fn restart(&mut self, board: usize, plies: u32) {
        (self.unread_from[board], self.plies[board]) = (self.clock, plies);
    }

    /// Adds an action, or [`NO_MOVE`], for every board.
    #[inline(always)]
    pub fn add(&mut self, round: Vec<u8>) {
        for (plies, &action) in self.plies.iter_mut().zip(&round) {
            *plies += u32::from(action != NO_MOVE);
        }
        self.rounds.push_back(round);
        self.clock += 1;
        if self.clock.is_multiple_of(TRIM_INTERVAL) {
            let needed = self.clock - self.unread_from.iter().min().unwrap_or(&self.clock);
            self.rounds.drain(..self.rounds.len() - needed as usize);
        }
    }

    /// The actions on `board` since it was last read.
    pub fn read(&mut self, board: usize) -> impl Iterator<Item = u8> {
        let unread = self.clock - std::mem::replace(&mut self.unread_from[board], self.clock);
        let rounds = self.rounds.range(self.rounds.len() - unread as usize..);
        rounds.map(move |round| round[board]).filter(|&action| action != NO_MOVE)
    }
}
