//! The last layer, in floating point, and what its outputs say.

use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*};
use oware_core::{ActionSet, Evaluation, ForMover};

use super::ROUNDER;
use crate::{HEADS, Layer, MARGIN_HEAD, MARGIN_SCALE, Spread, VALUE_HEAD};

/// Inputs are taken this many at a time.
const STRIDE: usize = 8;

/// Too narrow to gain from integers, and a sharp value needs its precision.
pub struct Heads {
    rows: Vec<[[f32; HEADS]; STRIDE]>,
    bias: [f32; HEADS],
}

impl Heads {
    pub fn new(layer: &Layer) -> Self {
        let mut rows = vec![[[0.0; _]; _]; layer.inputs().div_ceil(STRIDE)];
        rows.as_flattened_mut().as_flattened_mut()[..layer.weight.len()]
            .copy_from_slice(&layer.weight);
        Self { rows, bias: std::array::from_fn(|head| layer.bias[head]) }
    }

    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, activations: &[f32]) -> f32x8<S> {
        // Four running sums hide the latency of an addition.
        let mut sums = [f32x8::splat(simd, 0.0); 4];
        for (rows, inputs) in self.rows.iter().zip(activations.as_chunks::<STRIDE>().0) {
            for index in 0..STRIDE {
                sums[index % 4] += f32x8::simd_from(simd, rows[index]) * inputs[index];
            }
        }
        (sums[0] + sums[1]) + (sums[2] + sums[3]) + f32x8::simd_from(simd, self.bias)
    }
}

/// The masked softmax and the value's `tanh`, from one vector exponential. With the mover's `lead`, the
/// last two outputs are a [`Spread`].
#[inline(always)]
pub fn read_heads<S: Simd>(mut heads: f32x8<S>, lead: Option<f32>, legal: ActionSet) -> Evaluation {
    let simd = heads.token();
    let is_legal = mask32x8::from_bitmask(simd, legal.bits().into());
    let logits = heads - is_legal.select(heads, f32x8::splat(simd, f32::MIN)).reduce_max();
    if let Some(lead) = lead {
        let slope = exp(heads.min(Spread::SHARPEST))[VALUE_HEAD] * Spread::BASE_SLOPE;
        heads[MARGIN_HEAD] += lead;
        heads[VALUE_HEAD] = slope * heads[MARGIN_HEAD];
    }
    let powers = exp(is_legal.select(logits, heads.abs() * -2.0));
    let odds = is_legal.select(powers, f32x8::splat(simd, 0.0));
    let total = ((odds[0] + odds[1]) + (odds[2] + odds[3])) + (odds[4] + odds[5]);
    let policy = odds / total.max(0.5);
    let value = (1.0 - powers[VALUE_HEAD]) / (1.0 + powers[VALUE_HEAD]);
    Evaluation {
        policy: [policy[0], policy[1], policy[2], policy[3], policy[4], policy[5]],
        value: ForMover(value.copysign(heads[VALUE_HEAD])),
        margin: ForMover(heads[MARGIN_HEAD] * MARGIN_SCALE),
    }
}

/// `e^x` for `x <= 40`, to about five digits. It bottoms out near `e^-40`, as does a NaN.
#[inline(always)]
fn exp<S: Simd>(x: f32x8<S>) -> f32x8<S> {
    let x = x.simd_gt(-40.0).select(x, f32x8::splat(x.token(), -40.0));
    let shifted = x * std::f32::consts::LOG2_E + ROUNDER;
    let rest = x - (shifted - ROUNDER) * std::f32::consts::LN_2;
    let square = rest * rest;
    let series = (square * (1.0 / 24.0) + (rest * (1.0 / 6.0) + 0.5)) * square + (rest + 1.0);
    (series.bitcast::<i32x8<S>>() + (shifted.bitcast::<i32x8<S>>() << 23)).bitcast()
}
