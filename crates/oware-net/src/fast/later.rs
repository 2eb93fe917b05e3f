//! A layer after the first, in integers. It skips the inputs that ReLU made zero: nine in ten of the
//! first layer's, in a trained network.

use fearless_simd::{f32x16, i16x32, i32x16, prelude::*};

use super::{
    GROUP, I16_RANGE, LANES, Levels, Row,
    firing::{Firing, STRIDE},
    first::Unit,
    round,
};
use crate::{Layer, Skip};

const I32_RANGE: f32 = 2e9;

pub struct LaterLayer {
    /// For each group of outputs, a row for each pair of inputs, with their weights interleaved.
    rows: Vec<Row<{ 2 * GROUP }>>,
    pairs: usize,
    /// What 1 in a sum stands for.
    steps: Vec<Levels>,
    bias: Vec<Levels>,
    pub skip: Skip,
}

impl LaterLayer {
    /// Gives each output a scale of its own, from the worst case of the `units` that feed it.
    #[inline(always)]
    pub fn new(layer: &Layer, units: &[Unit], skip: Skip) -> Self {
        let (scales, pairs) = (scales(layer, units), units.len().div_ceil(2));
        let mut rows = vec![Row([0; _]); scales.len().div_ceil(GROUP) * pairs];
        for (input, unit) in units.iter().enumerate().filter(|(_, unit)| unit.peak > 0.0) {
            let groups = layer.row(input).chunks(GROUP).zip(scales.chunks(GROUP));
            for (rows, (weights, scales)) in rows.chunks_exact_mut(pairs).zip(groups) {
                let places = rows[input / 2].0.as_chunks_mut::<2>().0;
                for (pair, (weight, scale)) in places.iter_mut().zip(weights.iter().zip(scales)) {
                    pair[input % 2] = round(weight / unit.scale * scale);
                }
            }
        }
        let steps = Vec::from_iter(scales.iter().map(|scale| scale.recip()));
        Self { rows, pairs, steps: Levels::padded(&steps), bias: Levels::padded(&layer.bias), skip }
    }

    /// Its groups of outputs.
    #[inline(always)]
    pub fn groups(&self) -> usize {
        self.bias.len()
    }

    /// The levels of one group of outputs, before ReLU.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, firing: &Firing, group: usize) -> [f32x16<S>; 2] {
        // VNNI multiplies and adds in one instruction, whose latency only separate sums can hide.
        let chains = if S::i32s::LEN == LANES { STRIDE } else { 1 };
        let rows = &self.rows[group * self.pairs..];
        let mut sums = [[i32x16::splat(simd, 0); GROUP / LANES]; STRIDE];
        for (pairs, places) in firing.strides() {
            for index in 0..STRIDE {
                let pair: i16x32<S> = i32x16::splat(simd, pairs[index]).bitcast();
                let row = rows[places[index] as u32 as usize].0.as_chunks::<32>().0;
                for (sum, part) in sums[index % chains].iter_mut().zip(row) {
                    *sum += pair.pairwise_dot_product(i16x32::from_slice(simd, part));
                }
            }
        }
        let ([a, b, c, d], steps) = (sums, self.steps[group].load(simd));
        let mut levels = self.bias[group].load(simd);
        for half in 0..2 {
            let sum = (a[half] + b[half]) + (c[half] + d[half]);
            levels[half] += sum.to_float::<f32x16<S>>() * (steps[half] * firing.step);
        }
        levels
    }
}

/// For each output, the integer steps for each 1.0, so that no weight and no sum overflows.
#[inline(always)]
fn scales(layer: &Layer, units: &[Unit]) -> Vec<f32> {
    let [mut largest, mut gain, mut loss] = [(); 3].map(|()| vec![1e-12f32; layer.outputs()]);
    for (input, unit) in units.iter().enumerate().filter(|(_, unit)| unit.peak > 0.0) {
        let bounds = largest.iter_mut().zip(gain.iter_mut().zip(&mut loss));
        for ((largest, (gain, loss)), weight) in bounds.zip(layer.row(input)) {
            let weight = weight / unit.scale;
            *largest = largest.max(weight.abs());
            *gain += weight.max(0.0) * unit.peak;
            *loss -= weight.min(0.0) * unit.peak;
        }
    }
    let scale = |at: usize| (I16_RANGE / largest[at]).min(I32_RANGE / gain[at].max(loss[at]));
    (0..layer.outputs()).map(scale).collect()
}
