//! Exact repetition detection for a block.
//!
//! Each step appends a 16-bit hash of all 64 boards, and compares it with earlier ones as far back
//! as any board has gone without a capture. A match is then confirmed from the moves in between, so
//! a collision costs time but never ends a game.

use fearless_simd::{i8x64, prelude::*, u8x64};
use oware_core::{Observation, SHORTEST_CYCLE};
use oware_host::cache::{prefetch, prefetch_all};

use crate::lanes::{self, Boards, LANES, LaneSet, PerLane};

/// Enough steps that random play never makes a trail grow. Untouched pages cost no memory.
const RESERVED_STEPS: usize = 512;

/// The steps between trimmings. More makes each search longer, and fewer moves memory more often.
const TRIM_INTERVAL: usize = 16;

/// Random bytes for each half of the hash, each pit, and the low four bits of its count.
static ZOBRIST: [[[i8; 16]; 12]; 2] = {
    let mut table = [[[0; 16]; 12]; 2];
    let (mut state, mut index) = (1u64, 0);
    while index < 2 * 12 * 16 {
        state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x1405_7b7e_f767_814f);
        table[index / 192][index / 16 % 12][index % 16] = (state >> 56) as i8;
        index += 1;
    }
    table
};

/// A move without a capture: the action, and the seeds that it lifted.
pub type QuietMove = (u8, u8);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Pair([PerLane; 2]);

impl Default for Pair {
    fn default() -> Self {
        Self([[0; _]; _])
    }
}

/// The recent past of a block. Each list ends with its latest step.
#[derive(Clone)]
pub struct Trail {
    /// The hash of the boards after each step: first the steps that have the same player to move
    /// as now, which are all that a search reads, and then the others.
    hashes: [Vec<Pair>; 2],
    /// The actions and seeds of each step.
    moves: Vec<Pair>,
    /// The lanes in which nothing from before each step can come back.
    barriers: Vec<LaneSet>,
    /// The number of barriers at which to drop old steps next.
    trim_at: usize,
}

impl Trail {
    pub fn new() -> Self {
        fn starting_with<T>(first: T, capacity: usize) -> Vec<T> {
            let mut list = Vec::with_capacity(capacity);
            list.push(first);
            list
        }
        Self {
            hashes: [(); 2].map(|()| starting_with(Pair::default(), RESERVED_STEPS / 2)),
            moves: starting_with(Pair::default(), RESERVED_STEPS),
            barriers: starting_with(LaneSet::MAX, RESERVED_STEPS),
            trim_at: TRIM_INTERVAL,
        }
    }

    /// Forgets the past of `lane`, which now shows `board`.
    #[inline]
    pub fn restart(&mut self, lane: usize, board: &Observation) {
        *from_end(&mut self.barriers, 0) |= 1 << lane;
        self.set_hash(0, lane, board);
    }

    #[inline]
    fn set_hash(&mut self, ago: usize, lane: usize, pits: &[u8]) {
        let Pair(halves) = from_end(&mut self.hashes[ago % 2], ago / 2);
        for (half, tables) in halves.iter_mut().zip(&ZOBRIST) {
            let parts =
                tables.iter().zip(pits).map(|(table, &seeds)| table[usize::from(seeds & 15)]);
            half[lane] = parts.fold(0, |hash, part| hash ^ part);
        }
    }

    /// Records a step, and returns the lanes in which it repeated a position.
    #[inline(always)]
    pub fn record<S: Simd>(
        &mut self,
        boards: &Boards<S>,
        action: i8x64<S>,
        seeds: i8x64<S>,
        barrier: LaneSet,
    ) -> LaneSet {
        let simd = action.token();
        let mut hash = [i8x64::splat(simd, 0); 2];
        for (half, tables) in hash.iter_mut().zip(&ZOBRIST) {
            for (table, &pit) in tables.iter().zip(&boards.0) {
                *half ^= lanes::look_up(table, pit);
            }
        }
        self.hashes.swap(0, 1);
        self.hashes[0].push(Pair([*hash[0], *hash[1]]));
        self.moves.push(Pair([*action, *seeds]));
        self.barriers.push(barrier);

        // A board from before a barrier seldom matches, so the loop needn't stop to rule it out.
        let mut nearest = u8x64::splat(simd, u8::MAX);
        for Pair([low, high]) in self.rivals() {
            let difference = (hash[0] ^ i8x64::from_slice(simd, low))
                | (hash[1] ^ i8x64::from_slice(simd, high));
            nearest = nearest.min(difference.bitcast::<u8x64<S>>());
        }
        let suspects = nearest.simd_eq(0).to_bitmask() & !barrier;
        let repeated = if suspects == 0 { 0 } else { self.confirm(suspects) };
        if self.barriers.len() >= self.trim_at {
            self.trim();
        }
        repeated
    }

    /// The hashes that are old enough for the latest to repeat, oldest first.
    #[inline(always)]
    fn rivals(&self) -> &[Pair] {
        &self.hashes[0][..self.hashes[0].len().saturating_sub(SHORTEST_CYCLE / 2)]
    }

    /// Asks for the memory that the next [`record`](Self::record) will touch. In a large batch
    /// it has left the cache since the last step, and lies where the CPU can't predict.
    #[inline(always)]
    pub fn prefetch(&self) {
        self.hashes[1].iter().for_each(|hash| prefetch_all(hash));
        prefetch_all(self.hashes[1].as_ptr_range().end);
        prefetch_all(self.moves.as_ptr_range().end);
        prefetch(self.barriers.as_ptr_range().end);
        if self.barriers.len() + 1 >= self.trim_at {
            self.barriers.iter().step_by(8).for_each(|lanes| prefetch(lanes));
            self.hashes[0].iter().for_each(|hash| prefetch_all(hash));
        }
    }

    /// Those of `suspects` whose moves since a matching hash cancel out.
    #[cold]
    fn confirm(&self, suspects: LaneSet) -> LaneSet {
        let repeats = |&lane: &usize| {
            let hash = |Pair([low, high]): &Pair| (low[lane], high[lane]);
            let cancels = |plies| {
                let mut change = [0; 12];
                self.moves_back(lane).take(plies).for_each(|played| unsow(&mut change, played));
                change == [0; 12]
            };
            let latest = self.hashes[0].last().map(hash);
            let cycles = (SHORTEST_CYCLE..=self.quiet_plies(lane)).step_by(2);
            let mut rivals = cycles.zip(self.rivals().iter().rev());
            rivals.any(|(plies, rival)| Some(hash(rival)) == latest && cancels(plies))
        };
        lanes::each(suspects).filter(repeats).fold(0, |lanes, lane| lanes | 1 << lane)
    }

    fn quiet_plies(&self, lane: usize) -> usize {
        self.barriers.iter().rev().take_while(|&&lanes| lanes >> lane & 1 == 0).count()
    }

    fn moves_back(&self, lane: usize) -> impl Iterator<Item = QuietMove> {
        self.moves
            .iter()
            .rev()
            .map(move |Pair([action, seeds])| (action[lane] as u8, seeds[lane] as u8))
    }

    /// Drops the steps that no lane can return to.
    #[inline(never)]
    fn trim(&mut self) {
        let (mut closed, mut needed) = (0, 0);
        // The oldest step is a barrier in every lane.
        while closed != LaneSet::MAX {
            needed += 1;
            closed |= self.barriers[self.barriers.len() - needed];
        }
        keep_latest(&mut self.barriers, needed);
        self.barriers[0] = LaneSet::MAX;
        self.hashes.iter_mut().for_each(|hashes| keep_latest(hashes, needed.div_ceil(2)));
        // Moves are seldom read and so have left the cache, which makes them dearer to shift.
        if self.moves.len() > 2 * needed + TRIM_INTERVAL {
            keep_latest(&mut self.moves, needed);
        }
        self.trim_at = needed + TRIM_INTERVAL;
    }

    /// The moves of `lane` since its last capture, latest first.
    pub fn quiet_moves(&self, lane: usize) -> Vec<QuietMove> {
        self.moves_back(lane).take(self.quiet_plies(lane)).collect()
    }

    /// Gives a lane that was just [restarted](Self::restart) its [`quiet_moves`](Self::quiet_moves).
    pub fn restore(&mut self, lane: usize, board: &Observation, quiet_moves: &[QuietMove]) {
        debug_assert!(lane < LANES);
        let steps = quiet_moves.len() + 1;
        pad_front(&mut self.barriers, steps, LaneSet::MAX);
        pad_front(&mut self.moves, steps, Pair::default());
        for hashes in &mut self.hashes {
            pad_front(hashes, steps.div_ceil(2), Pair::default());
        }
        *from_end(&mut self.barriers, quiet_moves.len()) |= 1 << lane;
        let mut pits = std::array::from_fn(|pit| board[pit]);
        for (ago, &(action, seeds)) in quiet_moves.iter().enumerate() {
            *from_end(&mut self.barriers, ago) &= !(1 << lane);
            let Pair([actions, lifted]) = from_end(&mut self.moves, ago);
            (actions[lane], lifted[lane]) = (action as i8, seeds as i8);
            unsow(&mut pits, (action, seeds));
            self.set_hash(ago + 1, lane, &pits);
        }
    }
}

#[inline]
fn from_end<T>(list: &mut [T], back: usize) -> &mut T {
    &mut list[list.len() - 1 - back]
}

fn keep_latest<T>(list: &mut Vec<T>, count: usize) {
    list.drain(..list.len().saturating_sub(count));
}

fn pad_front<T: Clone>(list: &mut Vec<T>, length: usize, filler: T) {
    list.splice(..0, std::iter::repeat_n(filler, length.saturating_sub(list.len())));
}

/// Takes a move back from twelve pits, which then face the player who made it. Counts wrap.
#[inline]
fn unsow(pits: &mut [u8; 12], (action, seeds): QuietMove) {
    let (after, laps, reach) = (*pits, seeds / 11, seeds % 11);
    for (place, pit) in (0..12u8).zip(pits) {
        let ahead = place.wrapping_sub(action);
        let distance = ahead.min(ahead.wrapping_add(12));
        let sown =
            if distance == 0 { seeds.wrapping_neg() } else { laps + u8::from(distance <= reach) };
        *pit = after[(usize::from(place) + 6) % 12].wrapping_sub(sown);
    }
}
