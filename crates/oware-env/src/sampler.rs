//! Uniform legal actions for a block, from a counter-based random stream for each board.

use fearless_simd::{i8x64, prelude::*};
use oware_core::random;

use crate::lanes::{LANES, PerLane, only};

/// The keys of 64 random streams.
#[derive(Clone)]
pub struct Sampler([[u32; LANES]; 2]);

impl Sampler {
    /// Gives each lane the stream of its `seed`.
    pub fn new(seed: impl Fn(usize) -> u64) -> Self {
        let keys: [u64; LANES] = std::array::from_fn(|lane| random::derive_seed(seed(lane), &[]));
        Self([keys.map(|key| key as u32), keys.map(|key| (key >> 32) as u32)])
    }

    /// The action at place `draw` of each stream, out of the bits of `legal`; 0 if there are none.
    #[inline(always)]
    pub fn sample<S: Simd>(&self, simd: S, draw: u64, legal: &PerLane) -> i8x64<S> {
        let (low, high) = ((draw as u32).wrapping_mul(0x9e37_79b9), (draw >> 32) as u32);
        let mut draws = [0; LANES];
        for (lane, draw) in draws.iter_mut().enumerate() {
            let bits = self.0[0][lane].wrapping_add(low);
            let bits = (bits ^ (bits >> 16)).wrapping_mul(0x21f0_aaad) ^ self.0[1][lane] ^ high;
            *draw = (bits ^ (bits >> 15)).wrapping_mul(0x735a_2d97) & !0xff;
        }
        pick(simd, &draws, legal)
    }
}

/// For each lane, what [`ActionSet::pick`](oware_core::ActionSet::pick) gives for its draw out of the bits of
/// `legal`; 0 if there are none.
#[inline(always)]
pub fn pick<S: Simd>(simd: S, draws: &[u32; LANES], legal: &PerLane) -> i8x64<S> {
    let legal = i8x64::from_slice(simd, legal);
    let (choices, mut rank) = (*legal.count_ones(), [0; LANES]);
    for lane in 0..LANES {
        // The top of the product, without leaving 32 bits.
        let (draw, choices) = (draws[lane], u32::from(choices[lane] as u8));
        rank[lane] = (((draw >> 8) * choices + (((draw & 0xff) * choices) >> 8)) >> 24) as i8;
    }
    let rank = i8x64::from_slice(simd, &rank);
    let (mut passed, mut action) = (i8x64::splat(simd, 0), i8x64::splat(simd, 0));
    for pit in 0..5 {
        passed -= (legal & (1 << pit)).simd_gt(0).to_vector();
        action -= rank.simd_ge(passed).to_vector();
    }
    only(legal.simd_gt(0), action)
}
