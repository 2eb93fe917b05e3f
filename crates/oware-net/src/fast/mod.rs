//! The forward pass that search uses: sparse, in integers, and vectorised.
//!
//! The first layer is a sum of 14 rows, and the second skips the inputs that ReLU made zero. Nothing
//! here fuses or reorders floating-point operations, so every CPU gives the same bits.

mod quantise;

use std::sync::Arc;

use fearless_simd::{Level, dispatch, f32x8, i16x16, i32x8, mask32x8, prelude::*, u16x8};
use oware_core::{ActionSet, Board, Evaluation, Evaluator, ForMover};
pub use quantise::FastWeights;
use quantise::{FloatLayer, TILE};

use crate::{MARGIN_HEAD, MARGIN_SCALE, Skip, VALUE_HEAD, features::active_inputs};

/// 2,048 entries: enough for a few moves of search, and small enough to stay beside the weights.
const CACHE_BITS: u32 = 11;

/// Adding this leaves the nearest integer in the low bits of a float.
const ROUNDER: f32 = 12_582_912.0;

/// The places of the set bits of each byte.
static SET_BITS: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut found): (usize, usize) = (byte, 0);
        while rest != 0 {
            table[byte][found] = rest.trailing_zeros() as u16;
            (rest, found) = (rest & (rest - 1), found + 1);
        }
        byte += 1;
    }
    table
};

/// Evaluates boards one at a time, on one thread.
#[derive(Clone)]
pub struct FastEvaluator {
    weights: Arc<FastWeights>,
    level: Level,
    /// The first layer's activations, two 16-bit ones to an entry.
    pairs: Vec<i32>,
    /// The places of the pairs that aren't zero.
    active: Vec<u16>,
    levels: Vec<f32>,
    next_levels: Vec<f32>,
    /// The input of the residual block in hand.
    carried: Vec<f32>,
    /// Recent answers by the hash of their board, since a tree reaches many boards by several lines.
    cache: Vec<Option<Remembered>>,
}

#[derive(Clone, Copy)]
struct Remembered {
    board: Board,
    legal: ActionSet,
    evaluation: Evaluation,
}

impl FastEvaluator {
    /// An evaluator for the best instruction set that this CPU has.
    pub fn new(weights: Arc<FastWeights>) -> Self {
        let pairs = weights.first.len() * TILE / 2;
        let widest = weights
            .rest
            .iter()
            .map(|layer| 8 * layer.bias.len())
            .fold(weights.second_bias.len(), usize::max);
        Self {
            weights,
            level: Level::new(),
            pairs: vec![0; pairs],
            active: vec![0; pairs],
            levels: vec![0.0; widest],
            next_levels: vec![0.0; widest],
            carried: Vec::new(),
            cache: Vec::new(),
        }
    }

    /// Remembers recent answers, which speeds up a search and changes none of its results.
    pub fn cached(self) -> Self {
        Self { cache: vec![None; 1 << CACHE_BITS], ..self }
    }

    /// Uses only the instructions that every CPU of this architecture has. Results are the same.
    pub fn portable(self) -> Self {
        Self { level: Level::baseline(), ..self }
    }

    #[inline(always)]
    fn forward<S: Simd>(&mut self, simd: S, board: Board, legal: ActionSet) -> Evaluation {
        let active = self.first_layer(simd, board);
        match self.weights.group_tiles {
            1 => self.second_layer::<S, 4>(simd, active),
            _ => self.second_layer::<S, 8>(simd, active),
        }
        for layer in &self.weights.rest {
            float_layer(simd, layer, &mut self.levels, &mut self.next_levels);
            match layer.skip {
                Skip::None => {}
                Skip::Starts => self.levels[..8 * layer.bias.len()].clone_into(&mut self.carried),
                Skip::Ends => self
                    .next_levels
                    .iter_mut()
                    .zip(&self.carried)
                    .for_each(|(sum, term)| *sum += term),
            }
            std::mem::swap(&mut self.levels, &mut self.next_levels);
        }
        read_heads(f32x8::from_slice(simd, &self.levels[..8]), legal)
    }

    /// Fills `pairs` and `active`, and returns how many are active.
    #[inline(always)]
    fn first_layer<S: Simd>(&mut self, simd: S, board: Board) -> usize {
        let inputs = active_inputs(&board.observation());
        let (mut active, mut place) = (0, u16x8::splat(simd, 0));
        let (places, pairs) =
            (self.active.as_mut_slice(), self.pairs.as_chunks_mut::<{ TILE / 2 }>().0);
        for (rows, pairs) in self.weights.first.iter().zip(pairs) {
            let mut sums = [i16x16::splat(simd, 0); TILE / 16];
            for input in inputs {
                for (sum, part) in sums.iter_mut().zip(rows[input].0.as_chunks::<16>().0) {
                    *sum += i16x16::from_slice(simd, part);
                }
            }
            for (sum, pairs) in sums.into_iter().zip(pairs.as_chunks_mut::<8>().0) {
                let rectified: i32x8<S> = sum.max(0).bitcast();
                rectified.store_slice(pairs);
                let set = rectified.simd_gt(0).to_bitmask() as u8;
                (place + u16x8::from_slice(simd, &SET_BITS[usize::from(set)]))
                    .store_slice(&mut places[active..active + 8]);
                active += set.count_ones() as usize;
                place += 8;
            }
        }
        active
    }

    /// Fills `levels`, in groups of `VECTORS` vectors that stay in registers.
    #[inline(always)]
    fn second_layer<S: Simd, const VECTORS: usize>(&mut self, simd: S, active: usize) {
        let (weights, tiles) = (&*self.weights, VECTORS * 16 / TILE);
        for (group, rows) in weights.second.chunks_exact(self.pairs.len() * tiles).enumerate() {
            let mut sums = [i32x8::splat(simd, 0); VECTORS];
            for &pair in &self.active[..active] {
                let pair = usize::from(pair);
                let input: i16x16<S> = i32x8::splat(simd, self.pairs[pair]).bitcast();
                let row = &rows[pair * tiles..][..tiles];
                for (index, sum) in sums.iter_mut().enumerate() {
                    let part = &row[index * 16 / TILE].0[index * 16 % TILE..][..16];
                    *sum += input.pairwise_dot_product(i16x16::from_slice(simd, part));
                }
            }
            let outputs = group * VECTORS * 8..(group + 1) * VECTORS * 8;
            let (scale, bias) =
                (&weights.second_scale[outputs.clone()], &weights.second_bias[outputs.clone()]);
            let levels = &mut self.levels[outputs];
            for (index, sum) in sums.into_iter().enumerate() {
                let eight = 8 * index..8 * index + 8;
                let level =
                    sum.to_float::<f32x8<S>>() * f32x8::from_slice(simd, &scale[eight.clone()]);
                (level + f32x8::from_slice(simd, &bias[eight.clone()]))
                    .store_slice(&mut levels[eight]);
            }
        }
    }
}

impl Evaluator for FastEvaluator {
    #[inline]
    fn evaluate(&mut self, board: Board, legal: ActionSet) -> Evaluation {
        let slot = (board.key() >> (64 - CACHE_BITS)) as usize;
        if let Some(Some(known)) = self.cache.get(slot)
            && (known.board, known.legal) == (board, legal)
        {
            return known.evaluation;
        }
        let evaluation = dispatch!(self.level, simd => self.forward(simd, board, legal));
        if let Some(entry) = self.cache.get_mut(slot) {
            *entry = Some(Remembered { board, legal, evaluation });
        }
        evaluation
    }
}

/// Applies ReLU to `inputs`, and then `layer`.
#[inline(always)]
fn float_layer<S: Simd>(simd: S, layer: &FloatLayer, inputs: &mut [f32], outputs: &mut [f32]) {
    let inputs = inputs[..layer.weight.len() / layer.bias.len()].as_chunks_mut::<8>().0;
    for eight in inputs.iter_mut() {
        f32x8::from_slice(simd, eight).max(0.0).store_slice(eight);
    }
    let groups = layer.weight.chunks_exact(8 * inputs.len()).zip(&layer.bias);
    for ((rows, bias), outputs) in groups.zip(outputs.as_chunks_mut::<8>().0) {
        // Four running sums hide the latency of an addition.
        let mut sums = [f32x8::splat(simd, 0.0); 4];
        for (rows, inputs) in rows.as_chunks::<8>().0.iter().zip(inputs.iter()) {
            for index in 0..8 {
                sums[index % 4] += f32x8::from_slice(simd, &rows[index]) * inputs[index];
            }
        }
        ((sums[0] + sums[1]) + (sums[2] + sums[3]) + f32x8::from_slice(simd, bias))
            .store_slice(outputs);
    }
}

/// The masked softmax and the value's `tanh`, from one vector exponential.
#[inline(always)]
fn read_heads<S: Simd>(heads: f32x8<S>, legal: ActionSet) -> Evaluation {
    let simd = heads.token();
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

/// `e^x` for `x <= 0`, to about five digits. It bottoms out near `e^-40`, as does a NaN.
#[inline(always)]
fn exp<S: Simd>(x: f32x8<S>) -> f32x8<S> {
    let x = x.simd_gt(-40.0).select(x, f32x8::splat(x.token(), -40.0));
    let shifted = x * std::f32::consts::LOG2_E + ROUNDER;
    let rest = x - (shifted - ROUNDER) * std::f32::consts::LN_2;
    let series = (((rest * (1.0 / 24.0) + 1.0 / 6.0) * rest + 0.5) * rest + 1.0) * rest + 1.0;
    (series.bitcast::<i32x8<S>>() + (shifted.bitcast::<i32x8<S>>() << 23)).bitcast()
}
