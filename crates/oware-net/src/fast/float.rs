//! The layers after the second, and the heads, in floating point.

use fearless_simd::{f32x8, f32x16, i32x8, mask32x8, prelude::*};
use oware_core::{ActionSet, Evaluation, ForMover};

use super::ROUNDER;
use crate::{HEADS, Layer, MARGIN_HEAD, MARGIN_SCALE, Skip, Spread, VALUE_HEAD};

/// Inputs are padded to a multiple of this.
const PADDING: usize = 8;

/// A layer whose outputs are in groups of one vector.
pub struct FloatLayer {
    /// For each group, a vector for each input.
    weight: Vec<f32>,
    bias: Vec<f32>,
    inputs: usize,
    pub skip: Skip,
}

impl FloatLayer {
    pub fn new(layer: &Layer, skip: Skip) -> Self {
        let lanes = if layer.outputs() <= HEADS { HEADS } else { 2 * HEADS };
        let inputs = layer.inputs().next_multiple_of(PADDING);
        let mut bias = layer.bias.clone();
        bias.resize(layer.outputs().next_multiple_of(lanes), 0.0);
        let mut weight = vec![0.0; inputs * bias.len()];
        for input in 0..layer.inputs() {
            for (group, part) in layer.row(input).chunks(lanes).enumerate() {
                weight[(group * inputs + input) * lanes..][..part.len()].copy_from_slice(part);
            }
        }
        Self { weight, bias, inputs, skip }
    }

    /// The outputs, with their padding.
    pub fn outputs(&self) -> usize {
        self.bias.len()
    }

    /// Applies ReLU to `inputs`, and then the layer.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, inputs: &mut [f32], outputs: &mut [f32]) {
        let inputs = inputs[..self.inputs].as_chunks_mut::<PADDING>().0;
        for part in inputs.iter_mut() {
            f32x8::from_slice(simd, part).max(0.0).store_slice(part);
        }
        match self.outputs() {
            HEADS => self.multiply::<S, f32x8<S>>(simd, inputs, outputs),
            _ => self.multiply::<S, f32x16<S>>(simd, inputs, outputs),
        }
    }

    #[inline(always)]
    fn multiply<S: Simd, V: SimdFloat<S, Element = f32>>(
        &self,
        simd: S,
        inputs: &[[f32; PADDING]],
        outputs: &mut [f32],
    ) {
        let groups = self.bias.chunks_exact(V::LEN).zip(outputs.chunks_exact_mut(V::LEN));
        for (group, (bias, outputs)) in groups.enumerate() {
            let rows = self.weight[group * self.inputs * V::LEN..].chunks_exact(PADDING * V::LEN);
            // Four running sums hide the latency of an addition.
            let mut sums = [V::splat(simd, 0.0); 4];
            for (rows, inputs) in rows.zip(inputs) {
                for index in 0..PADDING {
                    let row = V::from_slice(simd, &rows[index * V::LEN..][..V::LEN]);
                    sums[index % 4] += row * inputs[index];
                }
            }
            ((sums[0] + sums[1]) + (sums[2] + sums[3]) + V::from_slice(simd, bias))
                .store_slice(outputs);
        }
    }
}

/// The masked softmax and the value's `tanh`, from one vector exponential. With the mover's `lead`, the
/// last two outputs are a [`Spread`].
#[inline(always)]
pub fn read_heads<S: Simd>(mut heads: f32x8<S>, lead: Option<f32>, legal: ActionSet) -> Evaluation {
    let simd = heads.token();
    if let Some(lead) = lead {
        let slope = exp(heads.min(Spread::SHARPEST))[VALUE_HEAD] * Spread::BASE_SLOPE;
        heads[MARGIN_HEAD] += lead;
        heads[VALUE_HEAD] = slope * heads[MARGIN_HEAD];
    }
    let is_legal = mask32x8::from_bitmask(simd, legal.bits().into());
    let peak = is_legal.select(heads, f32x8::splat(simd, f32::MIN)).reduce_max();
    let powers = exp(is_legal.select(heads - peak, heads.abs() * -2.0));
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
    let series = (((rest * (1.0 / 24.0) + 1.0 / 6.0) * rest + 0.5) * rest + 1.0) * rest + 1.0;
    (series.bitcast::<i32x8<S>>() + (shifted.bitcast::<i32x8<S>>() << 23)).bitcast()
}
