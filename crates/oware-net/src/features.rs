//! What a network sees: each of the 14 counts of an observation, one-hot.

use oware_core::{OBSERVATION_LEN, Observation};

/// The inputs for each count. The last stands for 25 seeds or more.
pub const BUCKETS: usize = 26;
/// The width of a network's input.
pub const INPUTS: usize = OBSERVATION_LEN * BUCKETS;

/// The 14 inputs that are one.
#[inline(always)]
pub fn active_inputs(observation: &Observation) -> [usize; OBSERVATION_LEN] {
    std::array::from_fn(|slot| slot * BUCKETS + usize::from(observation[slot]).min(BUCKETS - 1))
}
