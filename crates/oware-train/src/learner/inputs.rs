//! The inputs that a network has while it learns: the one-hot ones, and each count as a number.
//!
//! One-hot inputs must learn every count apart. The numbers let neighbouring counts share what they
//! learn, and since they are functions of the one-hot inputs, their weights fold away on export.

use oware_core::PITS;
use oware_net::{
    Layer, Weights,
    features::{BUCKETS, INPUTS},
};

use crate::store::LEARNING_INPUTS;

/// The input that holds the number for the one-hot `input`, and that number.
#[inline(always)]
pub fn number_for(input: usize) -> (usize, f32) {
    let (slot, count) = (input / BUCKETS, (input % BUCKETS) as f32);
    let (typical, per_seed) = if slot < 2 * PITS { (3.0, 0.08) } else { (10.0, 0.05) };
    (INPUTS + slot, (count - typical) * per_seed)
}

/// The inputs as a dense matrix, a row for each observation.
#[cfg(test)]
pub fn dense<'a>(
    observations: impl ExactSizeIterator<Item = &'a oware_core::Observation>,
) -> Vec<f32> {
    let mut inputs = vec![0.0; observations.len() * LEARNING_INPUTS];
    for (row, observation) in inputs.chunks_exact_mut(LEARNING_INPUTS).zip(observations) {
        for input in oware_net::features::active_inputs(observation) {
            let (place, number) = number_for(input);
            (row[input], row[place]) = (1.0, number);
        }
    }
    inputs
}

/// The layers of `weights`, with weights of zero for the numbers.
pub fn widen(weights: &Weights) -> Vec<Layer> {
    let mut layers = weights.layers().to_vec();
    let first = &mut layers[0];
    first.weight.resize(LEARNING_INPUTS * first.outputs(), 0.0);
    layers
}

/// The network that computes the same as `layers` from the one-hot inputs alone.
pub fn fold(mut layers: Vec<Layer>) -> Weights {
    let first = &mut layers[0];
    let width = first.outputs();
    let numbers = first.weight.split_off(INPUTS * width);
    for (input, row) in first.weight.chunks_exact_mut(width).enumerate() {
        let (place, number) = number_for(input);
        for (weight, slope) in row.iter_mut().zip(&numbers[(place - INPUTS) * width..]) {
            *weight += number * slope;
        }
    }
    Weights::from_layers(layers).expect("training keeps the shapes")
}
