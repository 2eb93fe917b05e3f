//! Finding a repetition in a game, in constant time however long it goes without a capture.

use std::collections::HashSet;

use crate::{Board, SHORTEST_CYCLE};

/// Up to this many boards, which is more than real games reach, a scan is faster than hashing.
const LONGEST_SCAN: usize = 1024;

/// An index of the boards since the latest capture, each with whether an odd number came before it.
/// It is empty while they are few.
#[derive(Clone, Debug, Default)]
pub struct StretchIndex(Option<Box<Seen>>);

type Seen = HashSet<(Board, bool)>;

impl StretchIndex {
    /// Adds `board` after `stretch`, and returns whether it was there with the same side to move.
    #[inline]
    pub fn repeats(&mut self, stretch: &[Board], board: Board) -> bool {
        if stretch.len() > LONGEST_SCAN {
            return self.look_up(stretch, board);
        }
        self.forget();
        stretch.iter().rev().skip(SHORTEST_CYCLE - 1).step_by(2).any(|&earlier| earlier == board)
    }

    #[cold]
    fn look_up(&mut self, stretch: &[Board], board: Board) -> bool {
        let entry = |(before, &board): (usize, &Board)| (board, before % 2 == 1);
        let seen =
            self.0.get_or_insert_with(|| Box::new(stretch.iter().enumerate().map(entry).collect()));
        !seen.insert(entry((stretch.len(), &board)))
    }

    /// To be called when a board is taken back.
    #[inline]
    pub fn forget(&mut self) {
        self.0 = None;
    }
}

/// It holds nothing that the boards don't.
impl PartialEq for StretchIndex {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

impl Eq for StretchIndex {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_stretch_repeats_only_with_the_same_side_to_move() {
        let board = |number: usize| {
            let mut counts = [0; 14];
            counts[..3].copy_from_slice(&[0, 4, 8].map(|shift| (number >> shift & 15) as u8));
            counts[3] = 48 - counts.iter().sum::<u8>();
            Board::from_observation(counts).unwrap()
        };
        let (boards, mut index) = (Vec::from_iter((0..2000).map(board)), StretchIndex::default());
        assert!((0..2000).all(|ply| !index.repeats(&boards[..ply], boards[ply])));
        for earlier in [0, 1, 1024, 1025, 1026, 1987, 1988] {
            assert_eq!(index.clone().repeats(&boards, boards[earlier]), earlier % 2 == 0);
        }
    }
}
