//! The forward pass that search uses: sparse, in integers, and vectorised.
//!
//! Nothing here fuses or reorders floating-point operations, so every CPU gives the same bits.

mod float;
mod integer;
mod quantise;

use std::sync::Arc;

use fearless_simd::{Level, dispatch, f32x8, prelude::*};
use float::FloatLayer;
use integer::Firing;
use oware_core::{ActionSet, Board, Evaluation, Evaluator};
pub use quantise::FastWeights;
use quantise::GROUP;

use crate::{HEADS, Skip, Spread};

/// 2,048 entries: enough for a few moves of search, and small enough to stay beside the weights.
const CACHE_BITS: u32 = 11;

/// Adding this leaves the nearest integer in the low bits of a float.
const ROUNDER: f32 = 12_582_912.0;

/// Evaluates boards one at a time, on one thread.
#[derive(Clone)]
pub struct FastEvaluator {
    weights: Arc<FastWeights>,
    level: Level,
    firing: Firing,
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
        let outputs = weights.rest.iter().map(FloatLayer::outputs);
        let widest = outputs.fold(weights.second_bias.len() * GROUP, usize::max);
        Self {
            firing: Firing::new(&weights),
            weights,
            level: Level::new(),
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
        let (weights, observation) = (&*self.weights, board.observation());
        let inputs = weights.inputs.active_on(simd, &observation, Some(board));
        self.firing.first_layer(simd, weights, &inputs);
        self.firing.second_layer(simd, weights, &mut self.levels);
        for layer in &weights.rest {
            layer.apply(simd, &mut self.levels, &mut self.next_levels);
            match layer.skip {
                Skip::None => {}
                Skip::Starts => self.levels[..layer.outputs()].clone_into(&mut self.carried),
                Skip::Ends => self
                    .next_levels
                    .iter_mut()
                    .zip(&self.carried)
                    .for_each(|(sum, term)| *sum += term),
            }
            std::mem::swap(&mut self.levels, &mut self.next_levels);
        }
        let lead = weights.has_spread.then_some(Spread::lead(&observation));
        float::read_heads(f32x8::from_slice(simd, &self.levels[..HEADS]), lead, legal)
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
