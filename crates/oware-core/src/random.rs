//! Random streams that all flow from one seed.

use rand::{RngExt, SeedableRng};

use crate::{Action, ActionSet};

/// The generator used everywhere. Its algorithm is fixed, so seeds keep their meaning.
pub type Stream = rand::rngs::Xoshiro256PlusPlus;

/// A seed for the part of a job that `path` names, such as `[iteration, game]`.
pub fn derive_seed(seed: u64, path: &[u64]) -> u64 {
    path.iter().fold(mix(seed), |state, &step| mix(state ^ mix(step).rotate_left(23)))
}

/// The stream for the part of a job that `path` names.
pub fn stream(seed: u64, path: &[u64]) -> Stream {
    Stream::seed_from_u64(derive_seed(seed, path))
}

/// SplitMix64's output function.
fn mix(input: u64) -> u64 {
    let z = input.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

impl ActionSet {
    /// A uniformly drawn member, or `None` if the set is empty.
    #[inline]
    pub fn choose(self, stream: &mut Stream) -> Option<Action> {
        let rank = (u64::from(stream.random::<u32>()) * self.len() as u64) >> 32;
        self.into_iter().nth(rank as usize)
    }
}
