//! The rules on 64 boards at once, one board to a vector lane, with no branch on any board.
//!
//! Everything here is inlined into a function compiled for the CPU's instruction set. Closures
//! would not inherit that instruction set, hence the plain loops.

use std::ops::Range;

use fearless_simd::{i8x64, mask8x64, prelude::*, u8x64};
use oware_core::{OBSERVATION_LEN, Rules, SEEDS};

/// The boards in a block.
pub const LANES: usize = 64;

/// One bit for each board of a block.
pub type LaneSet = u64;

/// One byte for each board of a block.
pub type PerLane = [i8; LANES];

const OWN_STORE: usize = 12;
const OTHER_STORE: usize = 13;

/// The lanes whose bit is set in `lanes`.
pub fn each(mut lanes: LaneSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}

/// The same, as runs of neighbours.
pub fn runs(mut lanes: LaneSet) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = (lanes != 0).then(|| lanes.trailing_zeros())?;
        let end = start + (lanes >> start).trailing_ones();
        lanes &= lanes.wrapping_add(1 << start);
        Some(start as usize..end as usize)
    })
}

/// The actions of a block, padded with zeros if it is the last.
#[inline(always)]
pub fn block_of(actions: &[u8], block: usize) -> [u8; LANES] {
    let rest = &actions[block * LANES..];
    if let Some(&whole) = rest.first_chunk() {
        return whole;
    }
    let mut padded = [0; LANES];
    padded[..rest.len()].copy_from_slice(rest);
    padded
}

/// The lanes in which `actions` are not among the bits of `legal`.
#[inline(always)]
pub fn refused<S: Simd>(actions: &[u8; LANES], legal: i8x64<S>) -> LaneSet {
    const BIT: [i8; 16] = [1, 2, 4, 8, 16, 32, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    let bit = look_up(&BIT, u8x64::from_slice(legal.token(), actions).min(6).bitcast());
    (bit & legal).simd_eq(0).to_bitmask()
}

/// Looks each lane up in a table of 16 entries, by its low four bits.
#[inline(always)]
pub fn look_up<S: Simd>(table: &[i8; 16], index: i8x64<S>) -> i8x64<S> {
    let table = i8x64::block_splat(fearless_simd::i8x16::from_slice(index.token(), table));
    table.swizzle_dyn_within_blocks((index & 15).bitcast::<u8x64<S>>())
}

/// `value` where `condition` holds, and zero elsewhere.
#[inline(always)]
pub fn only<S: Simd>(condition: mask8x64<S>, value: i8x64<S>) -> i8x64<S> {
    value & condition.to_vector()
}

/// One where `condition` holds, and zero elsewhere.
#[inline(always)]
fn count<S: Simd>(condition: mask8x64<S>) -> i8x64<S> {
    -condition.to_vector()
}

/// The observations of a block: a vector for each pit and store.
#[derive(Clone, Copy)]
pub struct Boards<S: Simd>(pub [i8x64<S>; OBSERVATION_LEN]);

/// What a move did on each board.
pub struct Sown<S: Simd> {
    /// The seeds lifted.
    pub seeds: i8x64<S>,
    /// Where the mover's store grew.
    pub captured: mask8x64<S>,
    /// Where the opponent moves next.
    pub passes: mask8x64<S>,
}

/// How a hand of seeds falls on a circuit of pits, counted from the pit after the origin.
#[derive(Clone, Copy)]
struct Scatter<S: Simd> {
    /// The seeds that every pit gets.
    laps: i8x64<S>,
    /// The pits that get one more, the last of which takes the last seed.
    reach: i8x64<S>,
}

impl<S: Simd> Scatter<S> {
    #[inline(always)]
    fn new(seeds: i8x64<S>, circuit: i8) -> Self {
        let zero = i8x64::splat(seeds.token(), 0);
        let mut scatter = Self { laps: zero, reach: seeds };
        for lap in 1..=(SEEDS as i8 - 1) / circuit {
            let completed = seeds.simd_gt(lap * circuit);
            scatter.laps += count(completed);
            scatter.reach -= only(completed, zero + circuit);
        }
        scatter
    }

    /// The seeds that fall `distance` pits from the origin.
    #[inline(always)]
    fn at(self, distance: i8x64<S>) -> i8x64<S> {
        self.laps + count(self.reach.simd_ge(distance))
    }
}

impl<S: Simd> Boards<S> {
    #[inline(always)]
    pub fn load(simd: S, counts: &[PerLane; OBSERVATION_LEN]) -> Self {
        let mut boards = Self([i8x64::splat(simd, 0); OBSERVATION_LEN]);
        for (vector, bytes) in boards.0.iter_mut().zip(counts) {
            *vector = i8x64::from_slice(simd, bytes);
        }
        boards
    }

    #[inline(always)]
    pub fn store(&self, counts: &mut [PerLane; OBSERVATION_LEN]) {
        for (vector, bytes) in self.0.iter().zip(counts) {
            vector.store_slice(bytes);
        }
    }

    #[inline(always)]
    fn splat(&self, value: i8) -> i8x64<S> {
        i8x64::splat(self.0[0].token(), value)
    }

    /// Takes the boards of `other` where `condition` holds.
    #[inline(always)]
    pub fn replace(&mut self, condition: mask8x64<S>, other: &Self) {
        for (vector, &replacement) in self.0.iter_mut().zip(&other.0) {
            *vector = condition.select(replacement, *vector);
        }
    }

    /// Plays a legal action on each board, and turns it to face whoever moves next.
    #[inline(always)]
    pub fn play(&mut self, rules: Rules, action: i8x64<S>) -> Sown<S> {
        let store_before = self.0[OWN_STORE];
        let mut seeds = self.splat(0);
        for pit in 0..6 {
            let lifted = only(action.simd_eq(pit as i8), self.0[pit]);
            self.0[pit] -= lifted;
            seeds += lifted;
        }
        let passes = if rules == Rules::Bantumi {
            self.sow_kalah(action, seeds)
        } else {
            self.sow_oware(rules, action, seeds);
            mask8x64::splat(action.token(), true)
        };
        let captured = self.0[OWN_STORE].simd_gt(store_before);
        let mut turned = *self;
        for pit in 0..6 {
            turned.0.swap(pit, 6 + pit);
        }
        turned.0.swap(OWN_STORE, OTHER_STORE);
        self.replace(passes, &turned);
        Sown { seeds, captured, passes }
    }

    #[inline(always)]
    fn sow_oware(&mut self, rules: Rules, action: i8x64<S>, seeds: i8x64<S>) {
        let scatter = Scatter::new(seeds, 11);
        for pit in 0..6 {
            let ahead = self.splat(pit as i8) - action;
            let distance = ahead + only(ahead.simd_lt(0), self.splat(12));
            self.0[pit] += only(!ahead.simd_eq(0), scatter.at(distance));
        }
        let (row, mut taken) = self.sow_opponent(rules, action, scatter);
        let void = leaves_nothing(&row, &taken);
        for pit in 0..6 {
            if rules == Rules::Abapa {
                taken[pit] = only(!void, taken[pit]);
            }
            self.0[6 + pit] = row[pit] - taken[pit];
            self.0[OWN_STORE] += taken[pit];
        }
    }

    /// The opponent's row after sowing, and the seeds of each pit that are open to capture.
    #[inline(always)]
    fn sow_opponent(
        &self,
        rules: Rules,
        action: i8x64<S>,
        scatter: Scatter<S>,
    ) -> ([i8x64<S>; 6], [i8x64<S>; 6]) {
        let (mut row, mut taken) = ([self.splat(0); 6], [self.splat(0); 6]);
        let last = action + scatter.reach;
        let mut running = mask8x64::splat(action.token(), false);
        for pit in (0..6).rev() {
            let place = self.splat(6 + pit as i8);
            row[pit] = self.0[6 + pit] + scatter.laps + count(last.simd_ge(place));
            running = (running | last.simd_eq(place)) & (row[pit] | 1).simd_eq(3);
            taken[pit] = only(running, row[pit]);
        }
        if rules == Rules::AwariAntilles {
            for pit in 1..6 {
                taken[pit] |= only(taken[pit - 1].simd_gt(0) & (row[pit] | 1).simd_eq(3), row[pit]);
            }
        }
        (row, taken)
    }

    /// Returns where the turn passes.
    #[inline(always)]
    fn sow_kalah(&mut self, action: i8x64<S>, seeds: i8x64<S>) -> mask8x64<S> {
        const CIRCUIT: [usize; 13] = [0, 1, 2, 3, 4, 5, OWN_STORE, 6, 7, 8, 9, 10, 11];
        let scatter = Scatter::new(seeds, 13);
        for (place, index) in CIRCUIT.into_iter().enumerate() {
            let ahead = self.splat(place as i8) - action;
            self.0[index] += scatter.at(ahead + only(ahead.simd_lt(1), self.splat(13)));
        }
        let end = action + scatter.reach;
        let last = end - only(end.simd_gt(12), self.splat(13));
        for pit in 0..6 {
            let (own, opposite) = (self.0[pit], self.0[11 - pit]);
            let takes = last.simd_eq(pit as i8) & own.simd_eq(1) & opposite.simd_gt(0);
            self.0[OWN_STORE] += only(takes, own + opposite);
            (self.0[pit], self.0[11 - pit]) = (only(!takes, own), only(!takes, opposite));
        }
        !last.simd_eq(6)
    }

    /// The legal actions of each board, as bits.
    #[inline(always)]
    pub fn legal_actions(&self, rules: Rules) -> i8x64<S> {
        let (mut occupied, mut opponent) = (self.splat(0), self.splat(0));
        for pit in 0..6 {
            occupied |= only(self.0[pit].simd_gt(0), self.splat(1 << pit));
            opponent |= self.0[6 + pit];
        }
        if rules == Rules::Bantumi {
            return only(opponent.simd_gt(0), occupied);
        }
        let mut legal = self.splat(0);
        for pit in 0..6 {
            let feeds = opponent.simd_gt(0) | self.0[pit].simd_gt(5 - pit as i8);
            legal |= only(feeds, self.splat(1 << pit));
        }
        legal &= occupied;
        if rules != Rules::Abapa {
            legal &= !self.grand_slams(rules);
        }
        if rules == Rules::AwariOracle {
            legal |= only(legal.simd_eq(0), occupied);
        }
        only(self.0[OWN_STORE].max(self.0[OTHER_STORE]).simd_le(SEEDS as i8 / 2), legal)
    }

    /// The actions that would capture the opponent's whole row, as bits.
    #[inline(always)]
    fn grand_slams(&self, rules: Rules) -> i8x64<S> {
        let mut slams = self.splat(0);
        if rules == Rules::AwariAntilles {
            for pit in 0..6 {
                let scatter = Scatter::new(self.0[pit], 11);
                let (row, taken) = self.sow_opponent(rules, self.splat(pit as i8), scatter);
                slams |= only(leaves_nothing(&row, &taken), self.splat(1 << pit));
            }
            return slams;
        }
        // With captures that run backwards there are only three ways, by the seeds that enter the
        // row: one for each of a leading run of 1s and 2s, 17 if no pit has 2, and 28 if it is bare.
        let (mut run, mut largest) = (self.splat(0), self.splat(0));
        let mut gap = mask8x64::splat(run.token(), false);
        for pit in 6..12 {
            let filled = self.0[pit].simd_gt(0);
            gap |= filled & run.simd_lt(pit as i8 - 6);
            run += count(filled);
            largest = largest.max(self.0[pit]);
        }
        for pit in 0..6 {
            let entering = self.0[pit] - (5 - pit as i8);
            let slam = (entering.simd_eq(run) & largest.simd_lt(3) & !gap)
                | (entering.simd_eq(17) & largest.simd_lt(2))
                | (entering.simd_eq(28) & largest.simd_eq(0));
            slams |= only(slam, self.splat(1 << pit));
        }
        slams
    }

    /// Transposes rows into a block.
    #[inline(always)]
    pub fn read_observations(simd: S, rows: &[[u8; OBSERVATION_LEN]; LANES]) -> Self {
        let (mut padded, bytes) = ([[0; 16]; LANES], rows.as_flattened());
        // What is read past a row's end goes to the two vectors that are dropped.
        for (index, row) in padded[..LANES - 1].iter_mut().enumerate() {
            row.copy_from_slice(&bytes[index * OBSERVATION_LEN..][..16]);
        }
        padded[LANES - 1][..OBSERVATION_LEN].copy_from_slice(&rows[LANES - 1]);
        let mut square = [i8x64::splat(simd, 0); 16];
        for (vector, four) in square.iter_mut().zip(padded.as_flattened().as_chunks().0) {
            *vector = u8x64::simd_from(simd, *four).bitcast();
        }
        // Ten perfect shuffles change nothing, so six undo the four of `write_observations`.
        let square = shuffle(&shuffle(&shuffle(&shuffle(&shuffle(&shuffle(&square))))));
        let mut boards = Self([square[0]; OBSERVATION_LEN]);
        boards.0.copy_from_slice(&square[..OBSERVATION_LEN]);
        boards
    }

    /// The lanes that don't hold 48 seeds.
    #[inline(always)]
    pub fn miscounted(&self) -> LaneSet {
        let mut seeds = u8x64::splat(self.0[0].token(), 0);
        for count in &self.0 {
            seeds = (seeds + count.bitcast::<u8x64<S>>().min(SEEDS + 1)).min(SEEDS + 1);
        }
        !seeds.simd_eq(SEEDS).to_bitmask()
    }

    /// Transposes the block into one row for each board.
    #[inline(always)]
    pub fn write_observations(&self, rows: &mut [[u8; OBSERVATION_LEN]; LANES]) {
        let mut square = [self.splat(0); 16];
        square[..OBSERVATION_LEN].copy_from_slice(&self.0);
        // Four perfect shuffles leave four boards, padded to 16 bytes, in each vector.
        let square = shuffle(&shuffle(&shuffle(&shuffle(&square))));
        let bytes = rows.as_flattened_mut();
        // The next board overwrites the padding, which is faster than storing 14 bytes.
        if S::u8s::LEN == LANES {
            let unpadded = u8x64::simd_from(self.0[0].token(), UNPADDED);
            for (index, vector) in square.into_iter().enumerate() {
                let four = vector.bitcast::<u8x64<S>>().swizzle_dyn(unpadded);
                overwrite::<LANES>(&mut bytes[4 * index * OBSERVATION_LEN..], &four);
            }
        } else {
            for (index, vector) in square.into_iter().enumerate() {
                for (board, padded) in
                    vector.bitcast::<u8x64<S>>().as_chunks::<16>().0.iter().enumerate()
                {
                    overwrite(&mut bytes[(4 * index + board) * OBSERVATION_LEN..], padded);
                }
            }
        }
    }
}

/// Where the bytes of four boards are, once each is padded to 16.
const UNPADDED: [u8; LANES] = {
    let (mut places, mut byte) = ([0; LANES], 0);
    while byte < 4 * OBSERVATION_LEN {
        places[byte] = (byte / OBSERVATION_LEN * 16 + byte % OBSERVATION_LEN) as u8;
        byte += 1;
    }
    places
};

/// Copies as much of `source` as there is room for.
#[inline(always)]
fn overwrite<const LEN: usize>(bytes: &mut [u8], source: &[u8; LEN]) {
    let length = bytes.len().min(LEN);
    bytes[..length].copy_from_slice(&source[..length]);
}

#[inline(always)]
fn shuffle<S: Simd>(rows: &[i8x64<S>; 16]) -> [i8x64<S>; 16] {
    let mut shuffled = *rows;
    for row in 0..8 {
        (shuffled[2 * row], shuffled[2 * row + 1]) = rows[row].interleave(rows[row + 8]);
    }
    shuffled
}

#[inline(always)]
fn leaves_nothing<S: Simd>(row: &[i8x64<S>; 6], taken: &[i8x64<S>; 6]) -> mask8x64<S> {
    let mut left = row[0] - taken[0];
    for pit in 1..6 {
        left |= row[pit] - taken[pit];
    }
    left.simd_eq(0)
}
