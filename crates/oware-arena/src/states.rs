//! Every position of a game that is small enough to list.

use oware_core::{Board, SeedsPerPit, Variant};
use oware_endgame::index;

use crate::Error;

/// The only size that can be listed. The next has billions of positions.
const SIZE: SeedsPerPit = SeedsPerPit::ALL[0];
const UNREACHED: u32 = u32::MAX;

/// The unfinished positions that play can reach, as their movers see them.
pub struct States {
    variant: Variant,
    boards: Vec<Board>,
    /// The first slot of each number of seeds in play, and last the number of slots.
    starts: Vec<usize>,
    /// For each slot, the row of its board.
    rows: Vec<u32>,
}

impl States {
    /// Lists them, unless there are too many.
    pub fn new(variant: Variant) -> Result<Self, Error> {
        if variant.seeds_per_pit != SIZE {
            return Err(Error::TooLargeToList(variant));
        }
        let mut starts = vec![0];
        for seeds in 0..=SIZE.seeds_in_play() {
            starts.push(starts[starts.len() - 1] + index::count(seeds) as usize * stores(seeds));
        }
        let rows = vec![UNREACHED; starts[starts.len() - 1]];
        let (mut states, rules) =
            (Self { variant, boards: Vec::new(), starts, rows }, variant.rules);
        let mut unexplored = vec![variant.start().board()];
        while let Some(board) = unexplored.pop() {
            let (slot, legal) = (states.slot(board), board.legal_actions(rules));
            if !legal.is_empty() && states.rows[slot] == UNREACHED {
                states.rows[slot] = 0;
                states.boards.push(board);
                unexplored.extend(
                    legal.into_iter().map(|action| board.play_unchecked(rules, action).board),
                );
            }
        }
        let mut boards = std::mem::take(&mut states.boards);
        boards.sort_by_cached_key(|&board| states.slot(board));
        for (row, &board) in (0..).zip(&boards) {
            let slot = states.slot(board);
            states.rows[slot] = row;
        }
        Ok(Self { boards, ..states })
    }

    /// The game.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// All of them, from the fewest seeds in play to the most.
    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    /// The place among those of a board that play can reach, unless its game is over.
    #[inline]
    pub(crate) fn row(&self, board: Board) -> Option<usize> {
        Some(self.rows[self.slot(board)]).filter(|&row| row != UNREACHED).map(|row| row as usize)
    }

    #[inline]
    fn slot(&self, board: Board) -> usize {
        let (seeds, won) = (board.seeds_in_play(), board.store() - SIZE.start().board().store());
        let place = (index::number(board) - index::first(seeds)) as usize;
        self.starts[usize::from(seeds)] + place * stores(seeds) + usize::from(won)
    }
}

/// The ways to share out what has been captured when `seeds` are left.
fn stores(seeds: u8) -> usize {
    usize::from(SIZE.seeds_in_play() - seeds) + 1
}
