//! Numbering boards without gaps: by their seeds, and then in the combinatorial number system.

use oware_core::{Board, SEEDS};

/// The mover's six pits, and then the opponent's.
pub type Pits = [u8; 12];

/// A product with this holds the running totals of a row.
const TOTALS: u64 = 0x0101_0101_0101;

/// `FEWER[p][s]` is the number of ways to put fewer than `s` seeds in `p + 1` pits.
static FEWER: [[u64; 64]; 12] = {
    let mut table = [[0; 64]; 12];
    let mut pit = 0;
    while pit < 12 {
        let mut seeds = 1;
        while seeds < 64 {
            table[pit][seeds] =
                table[pit][seeds - 1] + if pit == 0 { 1 } else { table[pit - 1][seeds] };
            seeds += 1;
        }
        pit += 1;
    }
    table
};

/// The number of the first board with `seeds` seeds, which is how many have fewer.
pub fn first(seeds: u8) -> u64 {
    FEWER[11][usize::from(seeds)]
}

/// The number of any few pits, among all ways to fill that many.
#[inline(always)]
fn rank_among(pits: &[u8]) -> u64 {
    let mut seeds = 0;
    let term = |(row, &pit): (&[u64; 64], &u8)| {
        seeds += usize::from(pit);
        row[seeds & 63]
    };
    FEWER.iter().zip(pits).map(term).sum()
}

/// The boards with exactly `seeds` seeds.
pub fn count(seeds: u8) -> u64 {
    first(seeds + 1) - first(seeds)
}

/// The number of a board's pits.
#[inline(always)]
pub fn number(board: Board) -> u64 {
    let own = board.row_bytes().wrapping_mul(TOTALS);
    let other = (board.flipped().row_bytes() + (own >> 40 & 0xff)).wrapping_mul(TOTALS);
    let term = |pit: usize| FEWER[pit][([own, other][pit / 6] >> (8 * (pit % 6))) as usize & 63];
    (0..12).map(term).sum()
}

/// The board with a number below `first(49)`.
pub fn unrank(number: u64) -> Pits {
    spread(number)
}

/// The inverse of [`rank_among`].
fn spread<const N: usize>(mut number: u64) -> [u8; N] {
    // First the running totals, which can only shrink on the way back, and then their differences.
    let (mut pits, mut total) =
        ([0; N], FEWER[N - 1].partition_point(|&fewer| fewer <= number) - 1);
    for pit in (0..N).rev() {
        while FEWER[pit][total] > number {
            total -= 1;
        }
        number -= FEWER[pit][total];
        pits[pit] = total as u8;
    }
    (1..N).rev().for_each(|pit| pits[pit] -= pits[pit - 1]);
    pits
}

/// The rows of six pits that have fewer than `seeds` seeds.
#[inline(always)]
pub(crate) fn rows_below(seeds: u8) -> usize {
    FEWER[5][usize::from(seeds & 63)] as usize
}

/// The rows with up to `seeds` seeds: by their seeds, and then by their rank.
pub(crate) fn rows(seeds: u8) -> Vec<u64> {
    let row = |number| {
        let pits: [u8; 6] = spread(number as u64);
        pits.iter().rfold(0, |row, &pit| row << 8 | u64::from(pit))
    };
    (0..rows_below(seeds + 1)).map(row).collect()
}

#[inline(always)]
pub(crate) fn row_seeds(row: u64) -> u8 {
    (row.wrapping_mul(TOTALS) >> 40) as u8
}

/// The place of a row among those with as many seeds.
#[inline(always)]
pub(crate) fn row_rank(row: u64) -> usize {
    let totals = row.wrapping_mul(TOTALS);
    (0..5).map(|pit| FEWER[pit][(totals >> (8 * pit)) as usize & 63] as usize).sum()
}

/// The boards with one number of seeds in order, much faster than [`unrank`] gives them.
pub(crate) struct Walk {
    seeds: u8,
    /// The mover's rows in order. Boards that share their last five pits go through a prefix of it.
    rows: Vec<u64>,
}

impl Walk {
    pub fn new(seeds: u8) -> Self {
        Self { seeds, rows: rows(seeds) }
    }

    /// Gives `visit` the boards at `places` in the layer, which must rise.
    #[inline(always)]
    pub fn visit(&self, places: impl Iterator<Item = usize>, mut visit: impl FnMut(usize, Board)) {
        let (mut stretch, mut tail, mut room) = (0..0, 0, 0);
        for place in places {
            if place >= stretch.end {
                let pits = unrank(first(self.seeds) + place as u64);
                tail = pits[7..].iter().rfold(0, |row, &pit| (row | u64::from(pit)) << 8);
                room = pits[..7].iter().sum::<u8>();
                let start = place - rank_among(&pits[..6]) as usize;
                stretch = start..start + rows_below(room + 1);
            }
            let own = self.rows[place - stretch.start];
            let left = u64::from(room - row_seeds(own));
            visit(place, with_rows([own, tail | left], self.seeds));
        }
    }
}

/// The board with these rows of pits, which hold `seeds` seeds. The rest are in the opponent's store.
#[inline(always)]
pub(crate) fn with_rows([own, other]: [u64; 2], seeds: u8) -> Board {
    Board::from_rows([own, other | u64::from(SEEDS - seeds) << 48]).expect("the seeds add up")
}

/// The board with these pits and `store` in the mover's store, if that leaves the opponent's enough.
#[inline(always)]
pub fn board(pits: &Pits, store: u8) -> Option<Board> {
    let rest = SEEDS.checked_sub(pits.iter().sum())?.checked_sub(store)?;
    Board::from_observation(std::array::from_fn(|index| {
        if index < 12 { pits[index] } else { [store, rest][index - 12] }
    }))
    .ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranking_unranking_and_walking_agree() {
        for (seeds, stride) in [(0, 1), (1, 1), (6, 1), (6, 7), (31, 1_000_003)] {
            Walk::new(seeds).visit((0..count(seeds) as usize).step_by(stride), |place, board| {
                let expected = first(seeds) + place as u64;
                let pits = unrank(expected);
                assert_eq!((rank_among(&pits), number(board)), (expected, expected));
                assert_eq!((&pits[..], board.seeds_in_play()), (&board.observation()[..12], seeds));
            });
        }
        assert_eq!((first(19), rank_among(&unrank(first(32) - 1))), (86_493_225, first(32) - 1));
    }
}
