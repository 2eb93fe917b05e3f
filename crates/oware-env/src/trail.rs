//! Exact repetition detection for a block.
//!
//! Each step appends a 16-bit hash of all 32 boards, and compares it with earlier ones as far back
//! as any board has gone without a capture. A match is then confirmed from the moves in between, so
//! a collision costs time but never ends a game.

use fearless_simd::{i8x32, prelude::*};
use oware_core::{Observation, SHORTEST_CYCLE};

use crate::{
    lanes::{self, Boards, LANES, PerLane},
    prefetch::prefetch,
};

/// Enough steps that random play never makes a trail grow. Untouched pages cost no memory.
const RESERVED_STEPS: usize = 512;

/// Most searches for a repetition end within this many steps.
const PREFETCHED_STEPS: usize = 40;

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

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Pair([PerLane; 2]);

/// The recent past of a block. Entry `i` of each list is about the same step.
#[derive(Clone)]
pub struct Trail {
    /// The hash of the boards after the step.
    hashes: Vec<Pair>,
    /// The actions and seeds of the step.
    moves: Vec<Pair>,
    /// The lanes in which nothing from before the step can come back.
    barriers: Vec<u32>,
    /// How many steps back the latest search went.
    reach: usize,
}

impl Trail {
    pub fn new() -> Self {
        fn starting_with<T>(first: T) -> Vec<T> {
            let mut list = Vec::with_capacity(RESERVED_STEPS);
            list.push(first);
            list
        }
        Self {
            hashes: starting_with(Pair::default()),
            moves: starting_with(Pair::default()),
            barriers: starting_with(u32::MAX),
            reach: 0,
        }
    }

    /// Forgets the past of `lane`, which now shows `board`.
    pub fn restart(&mut self, lane: usize, board: &Observation) {
        let now = self.barriers.len() - 1;
        self.barriers[now] |= 1 << lane;
        self.set_hash(now, lane, board);
    }

    fn set_hash(&mut self, step: usize, lane: usize, board: &Observation) {
        for (half, tables) in self.hashes[step].0.iter_mut().zip(&ZOBRIST) {
            let parts =
                tables.iter().zip(board).map(|(table, &seeds)| table[usize::from(seeds & 15)]);
            half[lane] = parts.fold(0, |hash, part| hash ^ part);
        }
    }

    /// Records a step, and returns the lanes in which it repeated a position.
    #[inline(always)]
    pub fn record<S: Simd>(
        &mut self,
        boards: &Boards<S>,
        action: i8x32<S>,
        seeds: i8x32<S>,
        barrier: u32,
    ) -> u32 {
        let simd = action.token();
        let mut hash = [i8x32::splat(simd, 0); 2];
        for (half, tables) in hash.iter_mut().zip(&ZOBRIST) {
            for (table, &pit) in tables.iter().zip(&boards.0) {
                *half ^= lanes::look_up(table, pit);
            }
        }
        self.hashes.push(Pair([*hash[0], *hash[1]]));
        self.moves.push(Pair([*action, *seeds]));
        self.barriers.push(barrier);

        let now = self.barriers.len() - 1;
        // Two steps at a time, since only then is the same player to move.
        let mut pairs = self.barriers.as_rchunks::<2>().1.iter().rev();
        let too_recent = pairs.by_ref().take(SHORTEST_CYCLE / 2 - 1);
        let mut open = too_recent.fold(u32::MAX, |open, pair| open & !(pair[0] | pair[1]));
        let (mut repeated, mut ago) = (0, SHORTEST_CYCLE - 2);
        let earlier = self.hashes[..now.saturating_sub(ago)].as_rchunks::<2>().1.iter().rev();
        for (pair, [Pair([low, high]), _]) in pairs.zip(earlier) {
            open &= !(pair[0] | pair[1]);
            ago += 2;
            if open == 0 {
                break;
            }
            let same = hash[0].simd_eq(i8x32::from_slice(simd, low))
                & hash[1].simd_eq(i8x32::from_slice(simd, high));
            let suspects = same.to_bitmask() as u32 & open;
            if suspects != 0 {
                repeated |= self.confirm(suspects, ago);
            }
        }
        self.reach = ago;
        self.forget_all_but(ago + 1);
        repeated
    }

    /// Asks for the memory that the next [`record`](Self::record) will touch. In a large batch
    /// it has left the cache since the last step, and lies where the CPU can't predict.
    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S) {
        let next = self.barriers.len();
        prefetch(simd, self.moves.as_ptr().wrapping_add(next));
        prefetch(simd, self.hashes.as_ptr().wrapping_add(next));
        for ago in (0..self.reach + 16).step_by(16) {
            prefetch(simd, self.barriers.as_ptr().wrapping_add(next).wrapping_sub(ago));
        }
        for ago in (SHORTEST_CYCLE..SHORTEST_CYCLE + PREFETCHED_STEPS).step_by(2) {
            prefetch(
                simd,
                self.hashes.as_ptr().wrapping_add(next).wrapping_sub(ago.min(self.reach)),
            );
        }
    }

    /// Those of `suspects` whose last `plies` moves cancel out.
    #[cold]
    fn confirm(&self, suspects: u32, plies: usize) -> u32 {
        let cancels = |&lane: &usize| {
            let mut change = [0; 12];
            self.moves_back(lane).take(plies).for_each(|played| unsow(&mut change, played));
            change == [0; 12]
        };
        lanes::each(suspects).filter(cancels).fold(0, |lanes, lane| lanes | 1 << lane)
    }

    fn moves_back(&self, lane: usize) -> impl Iterator<Item = QuietMove> {
        self.moves
            .iter()
            .rev()
            .map(move |Pair([action, seeds])| (action[lane] as u8, seeds[lane] as u8))
    }

    /// Drops old steps, seldom enough that moving the rest costs little.
    #[inline]
    fn forget_all_but(&mut self, needed: usize) {
        if self.barriers.len() > needed + needed / 2 + 16 {
            let stale = ..self.barriers.len() - needed;
            self.hashes.drain(stale);
            self.moves.drain(stale);
            self.barriers.drain(stale);
            self.barriers[0] = u32::MAX;
        }
    }

    /// The moves of `lane` since its last capture, latest first.
    pub fn quiet_moves(&self, lane: usize) -> Vec<QuietMove> {
        let quiet = self.barriers.iter().rev().take_while(|&&lanes| lanes >> lane & 1 == 0).count();
        self.moves_back(lane).take(quiet).collect()
    }

    /// Gives a lane that was just [restarted](Self::restart) its [`quiet_moves`](Self::quiet_moves).
    pub fn restore(&mut self, lane: usize, mut board: Observation, quiet_moves: &[QuietMove]) {
        debug_assert!(lane < LANES);
        let missing = (quiet_moves.len() + 1).saturating_sub(self.barriers.len());
        self.hashes.splice(..0, std::iter::repeat_n(Pair::default(), missing));
        self.moves.splice(..0, std::iter::repeat_n(Pair::default(), missing));
        self.barriers.splice(..0, std::iter::repeat_n(u32::MAX, missing));
        for (step, &(action, seeds)) in (0..self.barriers.len()).rev().zip(quiet_moves) {
            self.barriers[step] &= !(1 << lane);
            (self.moves[step].0[0][lane], self.moves[step].0[1][lane]) =
                (action as i8, seeds as i8);
            unsow(&mut board[..12], (action, seeds));
            self.set_hash(step - 1, lane, &board);
        }
    }
}

/// Takes a move back from twelve pits, which then face the player who made it. Counts wrap.
fn unsow(pits: &mut [u8], (action, seeds): QuietMove) {
    pits.rotate_left(6);
    for distance in 1..12 {
        let pit = &mut pits[(usize::from(action) + distance) % 12];
        *pit = pit.wrapping_sub(seeds / 11 + u8::from(distance <= usize::from(seeds % 11)));
    }
    pits[usize::from(action) % 12] = pits[usize::from(action) % 12].wrapping_add(seeds);
}
