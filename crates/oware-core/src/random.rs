//! Random streams that all flow from one seed.

use std::hash::{BuildHasher, RandomState};

use rand::{RngExt, SeedableRng};

use crate::{Action, ActionSet};

/// The generator used everywhere. Its algorithm is fixed, so seeds keep their meaning.
pub type Stream = rand::rngs::Xoshiro256PlusPlus;

/// A seed for the part of a job that `path` names, such as `[iteration, game]`.
#[inline]
pub fn derive_seed(seed: u64, path: &[u64]) -> u64 {
    path.iter().copied().fold(mix(seed), descend)
}

/// The seed that [`derive_seed`] gives when the path of `derived` goes on with `step`.
#[inline(always)]
pub fn descend(derived: u64, step: u64) -> u64 {
    mix(derived ^ mix(step).rotate_left(23))
}

/// The stream for the part of a job that `path` names.
#[inline]
pub fn stream(seed: u64, path: &[u64]) -> Stream {
    Stream::seed_from_u64(derive_seed(seed, path))
}

/// A seed from the operating system, for when a user gives none.
pub fn fresh_seed() -> u64 {
    // The process id tells forked workers apart, which inherit the hasher's keys.
    RandomState::new().hash_one(std::process::id())
}

/// The first `u32` of `stream(seed, &[])`, in few enough steps to be vectorised.
#[inline(always)]
pub fn first_draw(seed: u64) -> u32 {
    let state = mix(seed);
    let (first, last) = (mix(state), mix(state.wrapping_add(GOLDEN.wrapping_mul(3))));
    (first.wrapping_add(last).rotate_left(23).wrapping_add(first) >> 32) as u32
}

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// A uniform draw from 0 to just under 1, by a method that is fixed too.
pub fn unit(stream: &mut Stream) -> f32 {
    (stream.random::<u32>() >> 8) as f32 / (1 << 24) as f32
}

/// SplitMix64's output function.
#[inline(always)]
fn mix(input: u64) -> u64 {
    let z = input.wrapping_add(GOLDEN);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

impl ActionSet {
    /// A uniformly drawn member, or `None` if the set is empty.
    #[inline]
    pub fn choose(self, stream: &mut Stream) -> Option<Action> {
        self.pick(stream.random())
    }

    /// The member that [`choose`](Self::choose) takes when its stream gives `draw`.
    #[inline]
    pub fn pick(self, draw: u32) -> Option<Action> {
        let rank = (u64::from(draw) * self.len() as u64) >> 32;
        Action::new(MEMBERS[usize::from(self.bits())][rank as usize].into())
    }
}

/// The members of each set, by rank, and then no action. Counting along one would mispredict.
static MEMBERS: [[u8; 8]; 64] = {
    let (mut members, mut flag) = ([[u8::MAX; 8]; 64], 0usize);
    while flag < 64 * 6 {
        let (set, action) = (flag / 6, flag % 6);
        if set >> action & 1 != 0 {
            members[set][(set % (1 << action)).count_ones() as usize] = action as u8;
        }
        flag += 1;
    }
    members
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_draw_is_that_of_the_stream() {
        assert!(
            (0..1000).map(mix).all(|seed| first_draw(seed) == stream(seed, &[]).random::<u32>())
        );
    }
}
