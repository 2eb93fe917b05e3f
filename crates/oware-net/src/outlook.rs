//! What each move would capture, and what the reply to it would, for all 48 such moves at once.
//!
//! A vector holds eight boards: one byte for each of a row's pits, and two spare.

use std::array::from_fn;

use fearless_simd::{prelude::*, u8x64, u64x8};
use oware_core::{Action, Board, PITS, Rules, Turn};

/// Larger captures count as this many seeds.
pub const MOST_CAPTURED: u8 = 8;

/// The pit of each lane. The spare lanes are too far off for any sowing to matter.
const PIT: [u8; 64] = {
    let (mut pits, mut lane) = ([0; 64], 0);
    while lane < 64 {
        pits[lane] = if lane % 8 < PITS { lane as u8 % 8 } else { 100 };
        lane += 1;
    }
    pits
};

/// The captures within two plies of a board. Whether a move is legal plays no part.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Outlook {
    /// The seeds that each of the mover's pits would capture.
    pub own: [u8; PITS],
    /// The same for the opponent, if it were their turn.
    pub threats: [u8; PITS],
    /// After each of the mover's moves, the most that the opponent can capture at once.
    pub replies: [u8; PITS],
}

impl Outlook {
    /// `rules` is `Oware` or `Bantumi`, whose sowing and capturing are then used.
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, board: Board, rules: Rules) -> Self {
        let (mut rows, mut passes) = ([[0; 8]; 2], [true; PITS]);
        let mut place = |lane: usize, board: Board| {
            (rows[0][lane], rows[1][lane]) = (board.row_bytes(), board.flipped().row_bytes());
        };
        for action in Action::ALL {
            let next = board.play_unchecked(rules, action);
            passes[action.index()] = next.turn == Turn::Passes;
            place(action.index(), next.board);
        }
        place(6, board);
        place(7, board.flipped());
        let movers = u64x8::simd_from(simd, rows[0]).bitcast();
        let victims = u64x8::simd_from(simd, rows[1]).bitcast();
        let captures = match rules {
            Rules::Bantumi => kalah_captures(movers, victims),
            _ => oware_captures(movers, victims),
        };
        let captures = captures.min(MOST_CAPTURED);
        let mut most = captures;
        for bits in [32, 16, 8] {
            most = most.max((most.bitcast::<u64x8<S>>() >> bits).bitcast::<u8x64<S>>());
        }
        Self {
            own: from_fn(|pit| captures[48 + pit]),
            threats: from_fn(|pit| captures[56 + pit]),
            replies: from_fn(|pit| if passes[pit] { most[8 * pit] } else { 0 }),
        }
    }
}

/// For each lane, the seeds in the pit of its own board that `pits` names.
#[inline(always)]
fn seeds_at<S: Simd>(rows: u8x64<S>, pits: u8x64<S>) -> u8x64<S> {
    let boards = u8x64::from_fn(rows.token(), |lane| lane as u8 & 8);
    rows.swizzle_dyn_within_blocks(pits & 7 | boards)
}

/// Exact up to [`MOST_CAPTURED`]. Subtractions wrap, so one comparison checks both ends of a range.
#[inline(always)]
fn oware_captures<S: Simd>(movers: u8x64<S>, victims: u8x64<S>) -> u8x64<S> {
    let simd = movers.token();
    let (none, mut sown) = (u8x64::splat(simd, 0), u8x64::splat(simd, 1));
    // After three laps no pit has as few as three seeds.
    let mut beyond_first = movers - 1;
    for _ in 0..2 {
        let laps = beyond_first.simd_ge(11);
        beyond_first = laps.select(beyond_first - 11, beyond_first);
        sown = laps.select(sown + 1, sown);
    }
    let mut pit = u8x64::simd_from(simd, PIT) + beyond_first.min(11) - 5;
    let (mut captured, mut goes_on) = (none, pit.simd_lt(6));
    for _ in 0..MOST_CAPTURED / 2 {
        let seeds = seeds_at(victims, pit) + sown;
        goes_on &= pit.simd_lt(6) & (seeds - 2).simd_lt(2);
        captured += goes_on.select(seeds, none);
        pit -= 1;
    }
    captured
}

/// The seeds taken from the facing pit, with the one that takes them.
#[inline(always)]
fn kalah_captures<S: Simd>(movers: u8x64<S>, victims: u8x64<S>) -> u8x64<S> {
    let simd = movers.token();
    let reach = u8x64::simd_from(simd, PIT) + movers;
    let laps = reach.simd_ge(13);
    let pit = laps.select(reach - 13, reach);
    // Thirteen seeds end in the pit that they left. More would sow the last pit twice.
    let was_empty =
        seeds_at(movers, pit).simd_eq(0) & (movers - 1).simd_lt(12) | movers.simd_eq(13);
    let facing = seeds_at(victims, u8x64::splat(simd, 5) - pit);
    let facing = laps.select(facing + 1, facing);
    (pit.simd_lt(6) & was_empty & facing.simd_gt(0)).select(facing + 1, u8x64::splat(simd, 0))
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use oware_core::random;
    use rand::RngExt;

    use super::*;

    fn plain(board: Board, rules: Rules) -> Outlook {
        let captures = |board: Board| {
            Action::ALL.map(|action| {
                let passes = (board.seeds(action) + action.index() as u8 + 7) / 13;
                let stored = if rules == Rules::Bantumi { passes } else { 0 };
                (board.play_unchecked(rules, action).captured - stored).min(MOST_CAPTURED)
            })
        };
        let replies = Action::ALL.map(|action| board.play_unchecked(rules, action)).map(|next| {
            captures(next.board).into_iter().max().unwrap() * u8::from(next.turn == Turn::Passes)
        });
        Outlook { own: captures(board), threats: captures(board.flipped()), replies }
    }

    #[test]
    fn the_captures_are_those_of_the_rules_at_every_vector_width() {
        let mut stream = random::stream(0, &[]);
        for _ in 0..100_000 {
            // Small pits capture often, and what they leave makes a pile that laps the board.
            let (mut counts, most) = ([0; 14], stream.random_range(1..=4));
            counts[..12].fill_with(|| stream.random_range(0..=most));
            let left = 48 - counts.iter().sum::<u8>();
            counts[12] = stream.random_range(0..=left);
            counts[stream.random_range(0..14)] += left - counts[12];
            let board = Board::from_observation(counts).unwrap();
            for rules in [Rules::Oware, Rules::Bantumi] {
                for level in [Level::new(), Level::baseline()] {
                    let found = dispatch!(level, simd => Outlook::of(simd, board, rules));
                    assert_eq!(found, plain(board, rules), "{board:?} under {rules}");
                }
            }
        }
    }
}
