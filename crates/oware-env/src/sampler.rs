//! Uniform legal actions for a block, from a counter-based random stream for each board.

use fearless_simd::{i8x32, prelude::*};
use oware_core::random;

use crate::lanes::{LANES, PerLane, only};

/// The keys of 32 random streams.
#[derive(Clone, Default)]
pub struct Sampler([[u32; LANES]; 2]);

impl Sampler {
    /// Gives `lane` the stream of `seed`.
    pub fn seed(&mut self, lane: usize, seed: u64) {
        let key = random::derive_seed(seed, &[]);
        (self.0[0][lane], self.0[1][lane]) = (key as u32, (key >> 32) as u32);
    }

    /// The action at place `draw` of each stream, out of the bits of `legal`; 0 if there are none.
    #[inline(always)]
    pub fn sample<S: Simd>(&self, simd: S, draw: u64, legal: &PerLane) -> i8x32<S> {
        let legal = i8x32::from_slice(simd, legal);
        let choices = *legal.count_ones();
        let (low, high) = ((draw as u32).wrapping_mul(0x9e37_79b9), (draw >> 32) as u32);
        let mut rank = [0; LANES];
        for lane in 0..LANES {
            let bits = self.0[0][lane].wrapping_add(low);
            let bits = (bits ^ (bits >> 16)).wrapping_mul(0x21f0_aaad) ^ self.0[1][lane] ^ high;
            let bits = (bits ^ (bits >> 15)).wrapping_mul(0x735a_2d97);
            rank[lane] = (((bits >> 8) * u32::from(choices[lane] as u8)) >> 24) as i8;
        }
        let rank = i8x32::from_slice(simd, &rank);
        let (mut passed, mut action) = (i8x32::splat(simd, 0), i8x32::splat(simd, 0));
        for pit in 0..5 {
            passed -= (legal & (1 << pit)).simd_gt(0).to_vector();
            action -= rank.simd_ge(passed).to_vector();
        }
        only(legal.simd_gt(0), action)
    }
}
