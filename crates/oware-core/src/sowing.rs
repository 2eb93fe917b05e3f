//! Sowing and capturing on whole rows at once.
//!
//! A row is a `u64` used as a vector of bytes: six pits in sowing order, then the owner's store.
//! No byte exceeds 48, so sums never carry from one byte into the next.

use crate::{Action, ActionSet, SEEDS};

/// One seed in each pit of a row.
const ONES: u64 = 0x0101_0101_0101;
/// The top bit of each pit, where byte-wise comparisons leave their answers.
const FLAGS: u64 = ONES * 0x80;
/// The bytes of a row that are pits.
pub const PIT_BYTES: u64 = ONES * 0xff;
/// Where the store sits in a row.
pub const STORE_SHIFT: u32 = 48;

/// What sowing a given number of seeds from a given pit does, on any board.
#[derive(Clone, Copy)]
pub struct Sowing {
    /// Added, wrapping, to the mover's row. It also empties the origin.
    pub own: u64,
    /// Added to the opponent's row.
    pub other: u64,
    /// The byte where the last seed falls, if that is in the mover's row or store.
    pub last_own: u64,
    /// The byte where the last seed falls, if that is in the opponent's row.
    pub last_other: u64,
}

/// Indexed by the origin and its seeds. Padding to 64 lets a mask replace the bounds check.
pub struct SowingTable([[Sowing; 64]; 6]);

/// Sowing that skips the origin and the stores.
pub static OWARE: SowingTable = SowingTable::new(false);
/// Sowing through the origin and the mover's store.
pub static KALAH: SowingTable = SowingTable::new(true);

impl SowingTable {
    const fn new(kalah: bool) -> Self {
        const STORE: usize = 6;
        const CIRCUIT: usize = 13;
        let mut table = [[Sowing { own: 0, other: 0, last_own: 0, last_other: 0 }; 64]; 6];
        let mut origin = 0;
        while origin < 6 {
            let (mut seeds, mut place) = (1, origin);
            while seeds <= SEEDS as usize {
                place = (place + 1) % CIRCUIT;
                if !kalah && (place == origin || place == STORE) {
                    continue;
                }
                let fewer = table[origin][seeds - 1];
                let (own, other): (u64, u64) = match place.checked_sub(STORE + 1) {
                    None => (1 << (8 * place), 0),
                    Some(pit) => (0, 1 << (8 * pit)),
                };
                table[origin][seeds] = Sowing {
                    own: fewer.own.wrapping_add(own).wrapping_sub(1 << (8 * origin)),
                    other: fewer.other + other,
                    last_own: own * 0xff,
                    last_other: other * 0xff,
                };
                seeds += 1;
            }
            origin += 1;
        }
        Self(table)
    }

    /// The sowing that `action` makes from the row `own`.
    #[inline(always)]
    pub fn get(&self, own: u64, action: Action) -> &Sowing {
        &self.0[action.index()][(own >> (8 * action.index())) as usize & 63]
    }

    /// Every sowing that `action` can make, from one seed up.
    #[inline(always)]
    pub fn of(&self, action: Action) -> &[Sowing] {
        &self.0[action.index()][1..=SEEDS as usize]
    }
}

/// The seeds in the pits of a row.
#[inline(always)]
pub fn sum(row: u64) -> u8 {
    ((row & PIT_BYTES).wrapping_mul(ONES) >> 40) as u8
}

/// Flags the pits of `row` that hold at least as many seeds as those of `floor`.
#[inline(always)]
fn at_least(row: u64, floor: u64) -> u64 {
    ((row | FLAGS) - floor) & FLAGS
}

/// Gathers one flag for each pit into a set.
#[inline(always)]
fn flagged(flags: u64) -> ActionSet {
    ActionSet::from_bits((flags.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8)
}

/// Flags the pits that hold seeds.
#[inline(always)]
pub fn occupied_flags(row: u64) -> u64 {
    at_least(row, ONES)
}

/// The pits that hold seeds.
#[inline(always)]
pub fn occupied(row: u64) -> ActionSet {
    flagged(occupied_flags(row))
}

/// The pits whose seeds reach the other row.
#[inline(always)]
pub fn reaching(row: u64) -> ActionSet {
    flagged(at_least(row, 0x0102_0304_0506))
}

/// Whether any pit holds `seeds` or more.
#[inline(always)]
pub fn any_at_least(row: u64, seeds: u8) -> bool {
    at_least(row, ONES * u64::from(seeds)) != 0
}

/// Whether more seeds were taken from a pit than it held.
#[inline(always)]
pub fn is_overdrawn(row: u64) -> bool {
    row & FLAGS != 0
}

/// Flags the pits that hold two or three seeds.
#[inline(always)]
pub fn twos_and_threes(row: u64) -> u64 {
    at_least(row, ONES * 2) & !at_least(row, ONES * 4)
}

/// The bytes of the run of 2s and 3s that ends at the byte `last`, or that passes through it.
#[inline(always)]
pub fn captured_run(row: u64, last: u64, both_ways: bool) -> u64 {
    let stoppers = at_least((row ^ (ONES * 2)) & (ONES * 0x7e), ONES);
    let stoppers = (stoppers >> 7) * 0xff;
    let up_to_last = last | last.saturating_sub(1);

    let mut blocked = stoppers & up_to_last;
    blocked |= blocked >> 8;
    blocked |= blocked >> 16;
    blocked |= blocked >> 32;
    let backward = up_to_last & !blocked;
    if !both_ways || backward == 0 {
        return backward;
    }
    let ahead = stoppers & !up_to_last;
    backward | (ahead.wrapping_sub(1) & !ahead & !up_to_last & PIT_BYTES)
}

/// The same pits seen from across the board, where A faces f.
#[inline(always)]
pub fn facing(pits: u64) -> u64 {
    pits.swap_bytes() >> 16
}
