//! Rounding a network's first two layers, which hold nearly all its work, to 16-bit integers.
//!
//! Every unit gets its own scale, chosen from the worst case over all inputs, so no sum overflows.

use crate::{
    Layer, Skip, Weights,
    features::{BUCKETS, INPUTS},
};

/// The units of the first layer that are summed in registers together.
pub const TILE: usize = 64;

/// The largest activation of a first-layer unit. The rest of an `i32` is left for the next weights.
const ACTIVATION_RANGE: f32 = 8000.0;
const I16_RANGE: f32 = 32_000.0;
const I32_RANGE: f32 = 2e9;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Tile(pub [i16; TILE]);

/// A floating-point layer, in groups of eight outputs with a row for each padded input.
pub struct FloatLayer {
    pub weight: Vec<[f32; 8]>,
    pub bias: Vec<[f32; 8]>,
    pub skip: Skip,
}

/// A network arranged for the fast forward pass.
pub struct FastWeights {
    /// For each tile of units, a row for each input. The first 26 rows include the bias.
    pub(super) first: Vec<[Tile; INPUTS]>,
    /// For each group of outputs and each pair of inputs, `group_tiles` tiles of interleaved weights.
    pub(super) second: Vec<Tile>,
    pub(super) group_tiles: usize,
    pub(super) second_scale: Vec<f32>,
    pub(super) second_bias: Vec<f32>,
    pub(super) rest: Vec<FloatLayer>,
}

impl FastWeights {
    /// Rounds `weights`.
    pub fn new(weights: &Weights) -> Self {
        let [first, second, rest @ ..] = weights.layers() else {
            unreachable!("there is a hidden layer")
        };
        let (first_tiles, units) = round_first(first);
        let group_tiles = if second.outputs() <= TILE / 2 { 1 } else { 2 };
        let group = group_tiles * TILE / 2;
        let (pairs, outputs) =
            (first_tiles.len() * TILE / 2, second.outputs().next_multiple_of(group));

        let scales = second_scales(second, &units);
        let mut tiles = vec![Tile([0; TILE]); outputs / group * pairs * group_tiles];
        for (input, unit) in units.iter().enumerate().filter(|(_, unit)| unit.peak > 0.0) {
            for (output, (weight, scale)) in second.row(input).iter().zip(&scales).enumerate() {
                let place = 2 * (output % group) + input % 2;
                let tile = (output / group * pairs + input / 2) * group_tiles + place / TILE;
                tiles[tile].0[place % TILE] = round(weight / unit.scale * scale);
            }
        }
        let padded = |mut values: Vec<f32>| {
            values.resize(outputs, 0.0);
            values
        };
        let mut inputs = outputs;
        let arrange = |(layer, index): (&Layer, usize)| {
            let inputs = std::mem::replace(&mut inputs, layer.outputs().next_multiple_of(8));
            FloatLayer::new(layer, inputs, weights.architecture().skip(index))
        };
        Self {
            first: first_tiles,
            second: tiles,
            group_tiles,
            second_scale: padded(scales.iter().map(|scale| scale.recip()).collect()),
            second_bias: padded(second.bias.clone()),
            rest: rest.iter().zip(2..).map(arrange).collect(),
        }
    }
}

impl FloatLayer {
    fn new(layer: &Layer, padded_inputs: usize, skip: Skip) -> Self {
        let eight = |values: &[f32], group: usize| {
            std::array::from_fn(|lane| values.get(8 * group + lane).copied().unwrap_or(0.0))
        };
        let groups = 0..layer.outputs().div_ceil(8);
        let rows = |group| {
            (0..padded_inputs).map(move |input| {
                if input < layer.inputs() { eight(layer.row(input), group) } else { [0.0; 8] }
            })
        };
        Self {
            weight: groups.clone().flat_map(rows).collect(),
            bias: groups.map(|group| eight(&layer.bias, group)).collect(),
            skip,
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
#[inline]
fn round(value: f32) -> i16 {
    (value + super::ROUNDER).to_bits() as i16
}

fn round_first(layer: &Layer) -> (Vec<[Tile; INPUTS]>, Vec<Unit>) {
    // One row of each slot is in every sum, so the extremes of the slots bound it.
    let mut peak = layer.bias.clone();
    let mut magnitude: Vec<f32> = layer.bias.iter().map(|bias| bias.abs()).collect();
    for slot in (0..INPUTS).step_by(BUCKETS) {
        let (mut high, mut low) = (layer.row(slot).to_vec(), layer.row(slot).to_vec());
        for input in slot + 1..slot + BUCKETS {
            for ((high, low), &weight) in high.iter_mut().zip(&mut low).zip(layer.row(input)) {
                (*high, *low) = (high.max(weight), low.min(weight));
            }
        }
        for unit in 0..layer.outputs() {
            peak[unit] += high[unit];
            magnitude[unit] += high[unit].max(-low[unit]);
        }
    }
    let unit = |(&peak, &magnitude): (&f32, &f32)| Unit {
        scale: (ACTIVATION_RANGE / peak.max(1e-6)).min(I16_RANGE / magnitude.max(1e-6)),
        peak,
    };
    let units: Vec<Unit> = peak.iter().zip(&magnitude).map(unit).collect();

    let mut tiles = vec![[Tile([0; TILE]); INPUTS]; layer.outputs().div_ceil(TILE)];
    let scales: Vec<f32> = units.iter().map(|unit| unit.scale).collect();
    for (input, row) in layer.weight.chunks_exact(layer.outputs()).enumerate() {
        let bias_share = f32::from(u8::from(input < BUCKETS));
        for (tile, first) in tiles.iter_mut().zip((0..).step_by(TILE)) {
            let terms = row[first..].iter().zip(&layer.bias[first..]).zip(&scales[first..]);
            for (rounded, ((weight, bias), scale)) in tile[input].0.iter_mut().zip(terms) {
                *rounded = round((weight + bias_share * bias) * scale);
            }
        }
    }
    (tiles, units)
}

/// For each output of the second layer, the integer steps for each 1.0.
fn second_scales(layer: &Layer, units: &[Unit]) -> Vec<f32> {
    // What the rounding of 14 rows can add to an activation.
    const SLACK: f32 = 8.0;
    let scale = |output: usize| {
        let (mut largest, mut gain, mut loss) = (1e-12f32, 1e-12f32, 1e-12f32);
        for (input, unit) in units.iter().enumerate().filter(|(_, unit)| unit.peak > 0.0) {
            let weight = layer.row(input)[output] / unit.scale;
            largest = largest.max(weight.abs());
            *(if weight > 0.0 { &mut gain } else { &mut loss }) +=
                weight.abs() * (unit.peak * unit.scale + SLACK);
        }
        (I16_RANGE / largest).min(I32_RANGE / gain.max(loss))
    };
    (0..layer.outputs()).map(scale).collect()
}
