//! The inputs that a network has while it learns: the one-hot ones, and each count as a number.
//!
//! One-hot inputs must learn every count apart. The numbers let neighbouring counts share what they
//! learn, and since they are functions of the one-hot inputs, their weights fold away on export.

use burn::tensor::{Device, Tensor};
use oware_core::{Observation, PITS};
use oware_net::{
    Layer, Weights,
    features::{BUCKETS, Inputs},
};

use super::model::matrix;

/// The number that goes with `count` in the observation's `slot`.
#[inline(always)]
pub fn number(slot: usize, count: usize) -> f32 {
    let [typical, per_seed] = if slot < 2 * PITS { [3.0, 0.08] } else { [10.0, 0.05] };
    (count as f32 - typical) * per_seed
}

/// The one-hot inputs, a row for each observation. A GPU is sent only which of them are set.
pub fn one_hot<'a>(
    inputs: Inputs,
    observations: impl Iterator<Item = &'a Observation>,
    device: &Device,
) -> Tensor<2> {
    let (groups, width) = (inputs.groups().count(), inputs.width());
    let mut active = Vec::new();
    for observation in observations {
        active.extend(inputs.active(observation).iter().map(|&input| f32::from(input)));
    }
    let group_of_input = inputs.groups().zip(0..).flat_map(|(size, group)| vec![group; size]);
    let group_of_input = Tensor::from_ints(&*Vec::<i32>::from_iter(group_of_input), device);
    let places = matrix((0..width).map(|input| input as f32).collect(), width, device);
    (matrix(active, groups, device).select(1, group_of_input) - places).equal_scalar(0.0).float()
}

/// The one-hot inputs, and then the numbers.
pub fn for_learning<'a>(
    inputs: Inputs,
    observations: impl Iterator<Item = &'a Observation> + Clone,
    device: &Device,
) -> Tensor<2> {
    let counts = observations.clone().flat_map(|observation| (0..inputs.counts()).zip(observation));
    let numbers = counts.map(|(slot, &count)| number(slot, usize::from(count).min(BUCKETS - 1)));
    let numbers = matrix(numbers.collect(), inputs.counts(), device);
    Tensor::cat(vec![one_hot(inputs, observations, device), numbers], 1)
}

/// The layers of `weights`, with weights of zero for the numbers.
pub fn widen(weights: &Weights) -> Vec<Layer> {
    let mut layers = weights.layers().to_vec();
    let first = &mut layers[0];
    let numbers = weights.inputs().counts();
    first.weight.resize((first.inputs() + numbers) * first.outputs(), 0.0);
    layers
}

/// The layers that compute the same as `layers` from the one-hot inputs alone.
pub fn fold(inputs: Inputs, mut layers: Vec<Layer>) -> Vec<Layer> {
    let first = &mut layers[0];
    let width = first.outputs();
    let slopes = first.weight.split_off(inputs.width() * width);
    for (input, row) in
        first.weight.chunks_exact_mut(width).take(inputs.counts() * BUCKETS).enumerate()
    {
        let (slot, count) = (input / BUCKETS, input % BUCKETS);
        for (weight, slope) in row.iter_mut().zip(&slopes[slot * width..]) {
            *weight += number(slot, count) * slope;
        }
    }
    layers
}
