//! The positional evaluation: a sum of table entries, in units of the mover's log-odds of winning.
//!
//! Each pit's count, and each pair of neighbours, has a weight for each stage of the game, and so
//! has each pair of stores. `cargo run --release -p oware-engine --example fit_patterns` fits them.

use oware_core::{Board, Rules};

/// Table entries for each unit of log-odds.
pub const SCALE: f32 = 256.0;

const STAGES: usize = 8;
/// The stage of the game by the seeds in play. Play changes fastest when few are left.
const STAGE: [u8; 49] = {
    const UPPER_BOUNDS: [usize; STAGES] = [8, 11, 14, 18, 23, 29, 37, 48];
    let (mut stage, mut seeds, mut current) = ([0; 49], 0, 0);
    while seeds <= 48 {
        current += (seeds > UPPER_BOUNDS[current]) as usize;
        stage[seeds] = current as u8;
        seeds += 1;
    }
    stage
};

/// A pit is told apart up to 19 seeds, and its neighbour up to 3.
const PIT_COUNTS: usize = 20;
const NEIGHBOUR_COUNTS: usize = 4;
const STORE_COUNTS: usize = 26;
const PATTERNS: usize = PIT_COUNTS * NEIGHBOUR_COUNTS;

/// The length of a table.
pub const WEIGHTS: usize = STAGES * 12 * PATTERNS + STORE_COUNTS * STORE_COUNTS;

/// The entries that add up to the value of `board`.
#[inline(always)]
pub fn features(board: Board) -> [usize; 13] {
    let counts = board.observation().map(usize::from);
    let stage = usize::from(STAGE[usize::from(board.seeds_in_play()).min(48)]).min(STAGES - 1);
    std::array::from_fn(|pit| match pit {
        12 => {
            STAGES * 12 * PATTERNS
                + counts[12].min(STORE_COUNTS - 1) * STORE_COUNTS
                + counts[13].min(STORE_COUNTS - 1)
        }
        _ => {
            let neighbour = counts[(pit + 1) % 12].min(NEIGHBOUR_COUNTS - 1);
            (stage * 12 + pit) * PATTERNS
                + counts[pit].min(PIT_COUNTS - 1) * NEIGHBOUR_COUNTS
                + neighbour
        }
    })
}

/// Little-endian `i16`s. The four Oware rule sets differ too little to need a table each.
static OWARE: &[u8; 2 * WEIGHTS] = include_bytes!("../patterns/abapa.bin");
static KALAH: &[u8; 2 * WEIGHTS] = include_bytes!("../patterns/bantumi.bin");

#[inline(always)]
pub(crate) fn evaluate(rules: Rules, board: Board) -> i32 {
    let table = (if rules == Rules::Bantumi { KALAH } else { OWARE }).as_chunks().0;
    features(board).into_iter().map(|feature| i32::from(i16::from_le_bytes(table[feature]))).sum()
}
