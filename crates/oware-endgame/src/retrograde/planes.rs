//! Small numbers stored as bit planes: one word holds the same bit of 64 of them.

use std::{
    io,
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};
use oware_host::{AtomicSlab, cache};

use super::grid::{LANES, Spot};

/// A number for each board. The planes of a cell lie together, the lowest bit first.
pub struct Planes {
    words: AtomicSlab,
    bits: usize,
}

impl Planes {
    pub fn zeroed(cells: usize, bits: usize) -> io::Result<Self> {
        Ok(Self { words: AtomicSlab::zeroed(cells * bits * size_of::<u64>())?, bits })
    }

    #[inline(always)]
    pub fn cell(&self, cell: usize) -> &[AtomicU64] {
        &self.words[cell * self.bits..][..self.bits]
    }

    /// All its cells, given that it has `BITS` planes.
    #[inline(always)]
    pub fn cells<const BITS: usize>(&self) -> &[[AtomicU64; BITS]] {
        self.words.as_chunks().0
    }

    #[inline(always)]
    pub fn prefetch(&self, cell: usize) {
        let first = self.words.as_ptr().wrapping_add(cell * self.bits);
        cache::prefetch(first);
        cache::prefetch(first.wrapping_add(self.bits - 1));
    }

    #[inline(always)]
    pub fn get(&self, spot: Spot) -> u8 {
        let bit = |plane: &AtomicU64| (plane.load(Relaxed) >> spot.lane() & 1) as u8;
        self.cell(spot.cell()).iter().rfold(0, |number, plane| number << 1 | bit(plane))
    }

    /// No other thread may write to the cell meanwhile.
    #[inline(always)]
    pub fn set(&self, spot: Spot, number: u8) {
        for (bit, plane) in self.cell(spot.cell()).iter().enumerate() {
            let word = u64::from(number >> bit & 1) << spot.lane();
            plane.store(blend(1 << spot.lane(), word, plane.load(Relaxed)), Relaxed);
        }
    }

    /// The numbers at the spots of `runs`, one after another.
    pub fn bytes(&self, runs: &[Range<usize>]) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(runs.iter().map(Range::len).sum());
        dispatch!(Level::new(), simd => {
            for run in runs {
                for cell in run.start / LANES..run.end.div_ceil(LANES) {
                    let mut numbers = u8x64::splat(simd, 0);
                    for (bit, plane) in self.cell(cell).iter().enumerate() {
                        let is_set = mask8x64::from_bitmask(simd, plane.load(Relaxed));
                        numbers = is_set.select(numbers | 1 << bit, numbers);
                    }
                    let first = cell * LANES;
                    let lanes = run.start.saturating_sub(first)..(run.end - first).min(LANES);
                    bytes.extend_from_slice(&numbers.as_slice()[lanes]);
                }
            }
        });
        bytes
    }
}

/// Fills `planes` with the low bits of 64 `numbers`.
#[inline(always)]
pub fn slice<S: Simd>(simd: S, numbers: u8x64<S>, planes: &mut [u64]) {
    for (bit, plane) in planes.iter_mut().enumerate() {
        let mask = u8x64::splat(simd, 1 << bit);
        *plane = (numbers & mask).simd_eq(mask).to_bitmask();
    }
}

#[inline(always)]
pub fn load<const BITS: usize>(cell: &[AtomicU64; BITS]) -> [u64; BITS] {
    std::array::from_fn(|bit| cell[bit].load(Relaxed))
}

/// `chosen` in `lanes`, and `other` elsewhere.
#[inline(always)]
pub fn blend(lanes: u64, chosen: u64, other: u64) -> u64 {
    other ^ (chosen ^ other) & lanes
}

/// The lanes in which `a` is the larger number.
#[inline(always)]
pub fn greater<const BITS: usize>(a: [u64; BITS], b: [u64; BITS]) -> u64 {
    (0..BITS).fold(0, |lanes, bit| blend(a[bit] ^ b[bit], a[bit], lanes))
}

/// Transposes the 64 by 64 bits in each of the `columns` of a matrix of words that has 64 rows.
#[inline(always)]
pub fn transpose(matrix: &mut [u64], columns: Range<usize>) {
    let width = matrix.len() / LANES;
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << half) + 1);
        for row in (0..LANES).filter(|row| row & half == 0) {
            let (upper, lower) = matrix[row * width..].split_at_mut(half * width);
            for (a, b) in upper[columns.clone()].iter_mut().zip(&mut lower[columns.clone()]) {
                let swapped = (*a >> half ^ *b) & low_halves;
                (*a, *b) = (*a ^ swapped << half, *b ^ swapped);
            }
        }
    }
}
