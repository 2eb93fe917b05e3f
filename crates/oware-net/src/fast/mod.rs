//! The forward pass that search uses: sparse, in integers, and vectorised.
//!
//! Nothing here fuses or reorders floating-point operations, so every CPU gives the same bits.

mod firing;
mod first;
mod heads;
mod later;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable, cast_slice};
use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use firing::{ACTIVATION_RANGE, Firing};
use first::{FirstLayer, Unit};
use heads::Heads;
use later::LaterLayer;
use oware_core::{ActionSet, Board, Evaluation, Evaluator};

use crate::{Skip, Spread, Weights, features::Inputs};

/// The lanes of the widest vector of `i32` or `f32`.
const LANES: usize = 16;
/// The units of a layer that are worked out together.
const GROUP: usize = 2 * LANES;
const I16_RANGE: f32 = 32_000.0;

/// 2,048 entries: enough for a few moves of search, and small enough to stay beside the weights.
const CACHE_BITS: u32 = 11;

/// Adding this leaves the nearest integer in the low bits of a float.
const ROUNDER: f32 = 12_582_912.0;

/// Rounds a value, which wraps if it doesn't fit. Unlike `f32::round`, this vectorises on every CPU.
#[inline(always)]
fn round(value: f32) -> i16 {
    (value + ROUNDER).to_bits() as i16
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row<const LEN: usize>([i16; LEN]);

/// A float for each unit of a group.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Levels([[f32; LANES]; 2]);

impl Levels {
    fn padded(values: &[f32]) -> Vec<Self> {
        let mut groups = vec![Self::zeroed(); values.len().div_ceil(GROUP)];
        bytemuck::cast_slice_mut(&mut groups)[..values.len()].copy_from_slice(values);
        groups
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> [f32x16<S>; 2] {
        [f32x16::simd_from(simd, self.0[0]), f32x16::simd_from(simd, self.0[1])]
    }
}

/// A network arranged for the fast forward pass.
pub struct FastWeights {
    inputs: Inputs,
    has_spread: bool,
    first: FirstLayer,
    later: Vec<LaterLayer>,
    /// None if the first layer feeds them, whose activations are only ever integers.
    heads: Option<Heads>,
}

impl FastWeights {
    /// Rounds `weights`.
    pub fn new(weights: &Weights) -> Self {
        dispatch!(Level::new(), _simd => Self::round(weights))
    }

    #[inline(always)]
    fn round(weights: &Weights) -> Self {
        let (architecture, inputs) = (weights.architecture(), weights.inputs());
        let (layers, heads) = weights.layers().split_at((weights.layers().len() - 1).max(2));
        let ((first, mut units), mut later) =
            (FirstLayer::new(&weights.flag_layer(), inputs), Vec::new());
        for (index, layer) in layers.iter().enumerate().skip(1) {
            later.push(LaterLayer::new(layer, &units, architecture.skip(index)));
            units = vec![Unit { scale: 1.0, peak: ACTIVATION_RANGE + 1.0 }; layer.outputs()];
        }
        let (has_spread, heads) = (architecture.has_spread(), heads.first().map(Heads::new));
        Self { inputs, has_spread, first, later, heads }
    }
}

/// Evaluates boards one at a time, on one thread.
#[derive(Clone)]
pub struct FastEvaluator {
    weights: Arc<FastWeights>,
    level: Level,
    firing: Firing,
    activations: Vec<Levels>,
    /// The input of the residual block in hand.
    carried: Vec<Levels>,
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
        let groups = weights.later.iter().map(LaterLayer::groups).fold(0, usize::max);
        Self {
            firing: Firing::new(weights.first.units().max(groups * GROUP)),
            weights,
            level: Level::new(),
            activations: vec![Levels::zeroed(); groups],
            carried: vec![Levels::zeroed(); groups],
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
        let weights = &*self.weights;
        weights.first.apply(simd, &weights.inputs.departures(simd, board), &mut self.firing);
        let outputs = match &weights.heads {
            None => weights.later[0].apply(simd, &self.firing, 0)[0].split().0,
            Some(heads) => {
                let mut groups = 0;
                for layer in &weights.later {
                    if groups > 0 {
                        self.firing.round(simd, &self.activations[..groups]);
                    }
                    if layer.skip == Skip::Starts {
                        std::mem::swap(&mut self.activations, &mut self.carried);
                    }
                    groups = layer.groups();
                    for group in 0..groups {
                        let [mut low, mut high] = layer.apply(simd, &self.firing, group);
                        if layer.skip == Skip::Ends {
                            let carried = self.carried[group].load(simd);
                            (low, high) = (low + carried[0], high + carried[1]);
                        }
                        self.activations[group] = Levels([*low.max(0.0), *high.max(0.0)]);
                    }
                }
                heads.apply(simd, cast_slice(&self.activations))
            }
        };
        let lead = weights.has_spread.then_some(Spread::lead(&board.observation()));
        heads::read_heads(outputs, lead, legal)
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
