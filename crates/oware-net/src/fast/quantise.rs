//! Rounding a network's first two layers, which hold nearly all its work, to 16-bit integers.
//!
//! Every unit gets its own scale, chosen from the worst case over all inputs, so no sum overflows.

use fearless_simd::{Level, dispatch};

use super::float::FloatLayer;
use crate::{
    Layer, Weights,
    features::{BUCKETS, Inputs},
};

/// The units of the first layer that are summed in registers together.
pub const TILE: usize = 128;
/// The outputs of the second layer that are.
pub const GROUP: usize = 32;

/// The largest activation of a first-layer unit. The rest of an `i32` is left for the next weights.
const ACTIVATION_RANGE: f32 = 8000.0;
const I16_RANGE: f32 = 32_000.0;
const I32_RANGE: f32 = 2e9;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<const LEN: usize>(pub [i16; LEN]);

/// A network arranged for the fast forward pass.
pub struct FastWeights {
    pub(super) inputs: Inputs,
    pub(super) has_spread: bool,
    pub(super) tiles: usize,
    /// For each input, a row for each tile of units. The first 26 inputs include the bias.
    pub(super) first: Vec<Row<TILE>>,
    /// For each group of outputs, a row for each pair of inputs, with their weights interleaved.
    pub(super) second: Vec<Row<{ 2 * GROUP }>>,
    pub(super) second_scale: Vec<[f32; GROUP]>,
    pub(super) second_bias: Vec<[f32; GROUP]>,
    pub(super) rest: Vec<FloatLayer>,
}

impl FastWeights {
    /// Rounds `weights`.
    pub fn new(weights: &Weights) -> Self {
        dispatch!(Level::new(), _simd => Self::round(weights))
    }

    #[inline(always)]
    fn round(weights: &Weights) -> Self {
        let [first, second, rest @ ..] = weights.layers() else {
            unreachable!("there is a hidden layer")
        };
        let architecture = weights.architecture();
        let units = measure_units(first, weights.inputs());
        let scales = second_scales(second, &units, weights.inputs());
        let grouped = |values: &[f32]| {
            let pad = |group: &[f32]| std::array::from_fn(|at| *group.get(at).unwrap_or(&0.0));
            values.chunks(GROUP).map(pad).collect()
        };
        let arrange = |(layer, index)| FloatLayer::new(layer, architecture.skip(index));
        Self {
            inputs: weights.inputs(),
            has_spread: architecture.has_spread(),
            tiles: first.outputs().div_ceil(TILE),
            first: round_first(first, &units),
            second: round_second(second, &units, &scales),
            second_scale: grouped(&Vec::from_iter(scales.iter().map(|scale| scale.recip()))),
            second_bias: grouped(&second.bias),
            rest: rest.iter().zip(2..).map(arrange).collect(),
        }
    }
}

/// A unit of the first layer.
struct Unit {
    /// Integer steps for each 1.0.
    scale: f32,
    /// No input can activate it more than this.
    peak: f32,
}

/// Rounds a value that fits. Unlike `f32::round` and a cast, this vectorises on every CPU.
#[inline(always)]
fn round(value: f32) -> i16 {
    (value + super::ROUNDER).to_bits() as i16
}

#[inline(always)]
fn measure_units(layer: &Layer, inputs: Inputs) -> Vec<Unit> {
    // One row of each group is in every sum, so the extremes of the groups bound it.
    let mut peak = layer.bias.clone();
    let mut magnitude: Vec<f32> = layer.bias.iter().map(|bias| bias.abs()).collect();
    let mut start = 0;
    for size in inputs.groups() {
        let (mut high, mut low) = (layer.row(start).to_vec(), layer.row(start).to_vec());
        for input in start + 1..start + size {
            for ((high, low), &weight) in high.iter_mut().zip(&mut low).zip(layer.row(input)) {
                (*high, *low) = (high.max(weight), low.min(weight));
            }
        }
        for unit in 0..layer.outputs() {
            peak[unit] += high[unit];
            magnitude[unit] += high[unit].max(-low[unit]);
        }
        start += size;
    }
    let unit = |(&peak, &magnitude): (&f32, &f32)| Unit {
        scale: (ACTIVATION_RANGE / peak.max(1e-6)).min(I16_RANGE / magnitude.max(1e-6)),
        peak,
    };
    peak.iter().zip(&magnitude).map(unit).collect()
}

#[inline(always)]
fn round_first(layer: &Layer, units: &[Unit]) -> Vec<Row<TILE>> {
    let scales: Vec<f32> = units.iter().map(|unit| unit.scale).collect();
    let mut rows = Vec::with_capacity(layer.inputs() * units.len().div_ceil(TILE));
    for (input, weights) in layer.weight.chunks_exact(units.len()).enumerate() {
        let bias_share = f32::from(u8::from(input < BUCKETS));
        for first in (0..units.len()).step_by(TILE) {
            let mut row = Row([0; TILE]);
            let terms = weights[first..].iter().zip(&layer.bias[first..]).zip(&scales[first..]);
            for (rounded, ((weight, bias), scale)) in row.0.iter_mut().zip(terms) {
                *rounded = round((weight + bias_share * bias) * scale);
            }
            rows.push(row);
        }
    }
    rows
}

/// For each output of the second layer, the integer steps for each 1.0.
#[inline(always)]
fn second_scales(layer: &Layer, units: &[Unit], inputs: Inputs) -> Vec<f32> {
    // What the rounding of a row from each group can add to an activation.
    let slack = (inputs.groups().count() / 2 + 1) as f32;
    let [mut largest, mut gain, mut loss] = [(); 3].map(|()| vec![1e-12f32; layer.outputs()]);
    for (input, unit) in units.iter().enumerate().filter(|(_, unit)| unit.peak > 0.0) {
        let bounds = largest.iter_mut().zip(gain.iter_mut().zip(&mut loss));
        for ((largest, (gain, loss)), weight) in bounds.zip(layer.row(input)) {
            let (weight, reach) = (weight / unit.scale, unit.peak * unit.scale + slack);
            *largest = largest.max(weight.abs());
            *gain += weight.max(0.0) * reach;
            *loss -= weight.min(0.0) * reach;
        }
    }
    let scale = |at: usize| (I16_RANGE / largest[at]).min(I32_RANGE / gain[at].max(loss[at]));
    (0..layer.outputs()).map(scale).collect()
}

#[inline(always)]
fn round_second(layer: &Layer, units: &[Unit], scales: &[f32]) -> Vec<Row<{ 2 * GROUP }>> {
    let pairs = units.len().next_multiple_of(TILE) / 2;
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
    rows
}
