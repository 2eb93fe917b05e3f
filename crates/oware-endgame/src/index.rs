//! Numbering boards without gaps: by their seeds, and then in the combinatorial number system.

use oware_core::{Board, SEEDS};

/// The mover's six pits, and then the opponent's.
pub type Pits = [u8; 12];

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

/// The number of a board.
#[inline(always)]
pub fn rank(pits: &Pits) -> u64 {
    let mut seeds = 0;
    let term = |(row, &pit): (&[u64; 64], &u8)| {
        seeds += usize::from(pit);
        row[seeds & 63]
    };
    FEWER.iter().zip(pits).map(term).sum()
}

/// The board with a number below `first(49)`.
pub fn unrank(mut number: u64) -> Pits {
    // First the running totals, which can only shrink on the way back, and then their differences.
    let (mut pits, mut total) = ([0; 12], FEWER[11].partition_point(|&fewer| fewer <= number) - 1);
    for pit in (0..12).rev() {
        while FEWER[pit][total] > number {
            total -= 1;
        }
        number -= FEWER[pit][total];
        pits[pit] = total as u8;
    }
    (1..12).rev().for_each(|pit| pits[pit] -= pits[pit - 1]);
    pits
}

/// Steps to the next board with as many seeds. There must be one.
#[inline(always)]
pub(crate) fn advance(pits: &mut Pits) {
    let Some(pit) = (1..12).find(|&pit| pits[pit] > 0) else { return };
    let gathered = std::mem::take(&mut pits[0]);
    pits[pit] -= 1;
    pits[pit - 1] = gathered + 1;
}

/// The pits of a board.
#[inline(always)]
pub fn pits(board: Board) -> Pits {
    let counts = board.observation();
    std::array::from_fn(|pit| counts[pit])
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
    fn ranking_unranking_and_stepping_agree() {
        for seeds in 0..7 {
            let mut pits = unrank(first(seeds));
            for number in first(seeds)..first(seeds + 1) {
                assert_eq!(
                    (rank(&pits), unrank(number), pits.iter().sum::<u8>()),
                    (number, pits, seeds)
                );
                advance(&mut pits);
            }
        }
        assert_eq!((first(19), rank(&unrank(first(32) - 1))), (86_493_225, first(32) - 1));
    }
}
