//! The first layer on one-hot inputs, without the zeros.
//!
//! As a matrix product it would be most of the learner's work, and burn's `embedding` builds a
//! tensor 14 times the layer's output. So this one operation and its gradient are written out.

use fearless_simd::{Level, dispatch};
use oware_net::features::{INPUTS, active_inputs};
use oware_selfplay::Sample;

/// Stands in for the zero gradient of an input that no sample sets. Adam's moments would otherwise
/// decay into subnormal numbers, which many CPUs handle very slowly.
const GRADIENT_FLOOR: f32 = 1e-15;

/// The layer's activations after ReLU, a row for each sample.
pub fn forward(weight: &[f32], bias: &[f32], batch: &[Sample]) -> Vec<f32> {
    dispatch!(Level::new(), _simd => sum_rows(weight, bias, batch))
}

/// The gradients of the weight and the bias, given that of the `activations`. Each unit of
/// activation also costs `penalty`.
pub fn backward(
    activations: &[f32],
    gradient: &[f32],
    penalty: f32,
    batch: &[Sample],
) -> [Vec<f32>; 2] {
    dispatch!(Level::new(), _simd => scatter_rows(activations, gradient, penalty, batch))
}

#[inline(always)]
fn sum_rows(weight: &[f32], bias: &[f32], batch: &[Sample]) -> Vec<f32> {
    let width = bias.len();
    let mut activations = vec![0.0; batch.len() * width];
    for (sample, output) in batch.iter().zip(activations.chunks_exact_mut(width)) {
        let inputs = active_inputs(sample.observation());
        let (tiles, rest) = output.as_chunks_mut::<64>();
        let tiled = 64 * tiles.len();
        for (index, tile) in tiles.iter_mut().enumerate() {
            *tile = sum_tile(weight, bias, &inputs, 64 * index);
        }
        for (index, unit) in rest.iter_mut().enumerate() {
            [*unit] = sum_tile(weight, bias, &inputs, tiled + index);
        }
    }
    activations
}

/// The activations of `UNITS` units from `first` on, few enough to be summed in registers.
#[inline(always)]
fn sum_tile<const UNITS: usize>(
    weight: &[f32],
    bias: &[f32],
    inputs: &[usize],
    first: usize,
) -> [f32; UNITS] {
    let mut sums = [0.0; UNITS];
    sums.copy_from_slice(&bias[first..][..UNITS]);
    for input in inputs {
        add(&mut sums, &weight[input * bias.len() + first..][..UNITS]);
    }
    for sum in &mut sums {
        *sum = sum.max(0.0);
    }
    sums
}

#[inline(always)]
fn scatter_rows(
    activations: &[f32],
    gradient: &[f32],
    penalty: f32,
    batch: &[Sample],
) -> [Vec<f32>; 2] {
    let width = activations.len() / batch.len();
    let (mut weight, mut bias) =
        (vec![GRADIENT_FLOOR; INPUTS * width], vec![GRADIENT_FLOOR; width]);
    let mut passed = vec![0.0; width];
    let rows = activations.chunks_exact(width).zip(gradient.chunks_exact(width));
    for (sample, (activations, gradient)) in batch.iter().zip(rows) {
        for ((passed, &activation), &gradient) in passed.iter_mut().zip(activations).zip(gradient) {
            *passed = if activation > 0.0 { gradient + penalty } else { 0.0 };
        }
        add(&mut bias, &passed);
        for input in active_inputs(sample.observation()) {
            add(&mut weight[input * width..][..width], &passed);
        }
    }
    [weight, bias]
}

#[inline(always)]
fn add(sums: &mut [f32], terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}
