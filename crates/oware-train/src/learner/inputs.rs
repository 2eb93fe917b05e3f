//! The inputs that a network has while it learns: the one-hot ones, and each count as a number.
//!
//! One-hot inputs must learn every count apart. The numbers let neighbouring counts share what they
//! learn, and since they are functions of the one-hot inputs, their weights fold away on export.

use burn::tensor::{Device, Tensor};
use oware_core::{OBSERVATION_LEN, Observation, PITS};
use oware_net::{
    Layer, Weights,
    features::{BUCKETS, INPUTS},
};
use oware_run::store::LEARNING_INPUTS;

use super::model::matrix;

/// The count in `slot` whose number is zero, and what each seed adds.
#[inline(always)]
fn scale(slot: usize) -> [f32; 2] {
    if slot < 2 * PITS { [3.0, 0.08] } else { [10.0, 0.05] }
}

/// The input that holds the number for the one-hot `input`, and that number.
#[inline(always)]
pub fn number_for(input: usize) -> (usize, f32) {
    let (slot, count) = (input / BUCKETS, (input % BUCKETS) as f32);
    let [typical, per_seed] = scale(slot);
    (INPUTS + slot, (count - typical) * per_seed)
}

/// The capped counts, a row for each observation. They are all that a GPU needs to be sent.
pub fn counts<'a>(
    observations: impl Iterator<Item = &'a Observation>,
    device: &Device,
) -> Tensor<2> {
    let capped = observations.flatten().map(|&count| f32::from(count.min(BUCKETS as u8 - 1)));
    matrix(capped.collect(), OBSERVATION_LEN, device)
}

/// The one-hot inputs for [`counts`].
pub fn one_hot(counts: Tensor<2>) -> Tensor<2> {
    let rows = counts.dims()[0];
    let buckets =
        matrix((0..BUCKETS).map(|count| count as f32).collect(), BUCKETS, &counts.device());
    let flags = (counts.reshape([rows * OBSERVATION_LEN, 1]) - buckets).equal_scalar(0.0);
    flags.float().reshape([rows, INPUTS])
}

/// The one-hot inputs for [`counts`], and then the numbers.
pub fn for_learning(counts: Tensor<2>) -> Tensor<2> {
    let [typical, per_seed] = [0, 1].map(|part| {
        let row = (0..OBSERVATION_LEN).map(|slot| scale(slot)[part]);
        matrix(row.collect(), OBSERVATION_LEN, &counts.device())
    });
    Tensor::cat(vec![one_hot(counts.clone()), (counts - typical) * per_seed], 1)
}

/// The layers of `weights`, with weights of zero for the numbers.
pub fn widen(weights: &Weights) -> Vec<Layer> {
    let mut layers = weights.layers().to_vec();
    let first = &mut layers[0];
    first.weight.resize(LEARNING_INPUTS * first.outputs(), 0.0);
    layers
}

/// The layers that compute the same as `layers` from the one-hot inputs alone.
pub fn fold(mut layers: Vec<Layer>) -> Vec<Layer> {
    let first = &mut layers[0];
    let width = first.outputs();
    let numbers = first.weight.split_off(INPUTS * width);
    for (input, row) in first.weight.chunks_exact_mut(width).enumerate() {
        let (place, number) = number_for(input);
        for (weight, slope) in row.iter_mut().zip(&numbers[(place - INPUTS) * width..]) {
            *weight += number * slope;
        }
    }
    layers
}
