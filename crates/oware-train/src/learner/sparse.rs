//! The first layer on the CPU, without the zeros of its one-hot inputs.
//!
//! As a matrix product it would be most of the learner's work, and burn's `embedding` builds a
//! tensor 14 times the layer's output. So this one layer and its gradient are written out.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use fearless_simd::{Level, dispatch};
use oware_core::OBSERVATION_LEN;
use oware_net::{
    Layer,
    features::{BUCKETS, INPUTS},
};
use oware_run::store::LEARNING_INPUTS;
use rayon::prelude::*;

use super::{
    adam::{Adam, WithMoments},
    inputs::number_for,
};

/// The units of a tile: few enough to be summed in registers.
const UNITS: usize = 64;
/// A tile has a row for each input, and then this one.
const BIAS_ROW: usize = LEARNING_INPUTS;

/// Stands in for the zero gradient of an input that no sample sets. Adam's moments would otherwise
/// decay into subnormal numbers, which many CPUs handle very slowly.
const GRADIENT_FLOOR: f32 = 1e-15;

/// The one-hot inputs that a sample sets.
pub type Active = [usize; OBSERVATION_LEN];

/// Some samples on their way back through the layer.
pub struct Backflow {
    pub inputs: Vec<Active>,
    /// The layer's outputs, a row for each sample.
    pub activations: Vec<f32>,
    /// The loss's gradient for each of those.
    pub gradient: Vec<f32>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Row([f32; UNITS]);

impl Row {
    const ZERO: Self = Self([0.0; UNITS]);

    /// Up to [`UNITS`] values, padded with zeros.
    #[inline(always)]
    fn starting(values: &[f32]) -> Self {
        let padded = || std::array::from_fn(|unit| values.get(unit).copied().unwrap_or(0.0));
        Self(values.first_chunk().copied().unwrap_or_else(padded))
    }

    #[inline(always)]
    fn add(&mut self, other: &Self, times: f32) {
        for (sum, term) in self.0.iter_mut().zip(&other.0) {
            *sum += times * term;
        }
    }
}

/// Some of the layer's units. Tiles share nothing, so threads can step them in any order.
#[derive(Clone)]
struct Tile {
    rows: WithMoments<Vec<Row>>,
    /// A row for each one-hot input, with the numbers and the bias folded in.
    folded: Vec<Row>,
}

#[derive(Clone)]
pub struct SparseLayer {
    width: usize,
    tiles: Vec<Tile>,
}

impl SparseLayer {
    pub fn new(layers: WithMoments<&Layer>) -> Self {
        let width = layers[0].outputs();
        let tile = |first_unit: usize| {
            let rows = layers.map(|layer| {
                let rows = layer.weight.chunks_exact(width).chain([layer.bias.as_slice()]);
                rows.map(|row| Row::starting(&row[first_unit..])).collect()
            });
            let mut tile = Tile { rows, folded: vec![Row::ZERO; INPUTS] };
            tile.fold();
            tile
        };
        Self { width, tiles: (0..width).step_by(UNITS).map(tile).collect() }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// The parameters (0) or one of their moments.
    pub fn export(&self, part: usize) -> Layer {
        let mut weight = Vec::with_capacity((BIAS_ROW + 1) * self.width + UNITS);
        for row in 0..=BIAS_ROW {
            self.tiles.iter().for_each(|tile| weight.extend(&tile.rows[part][row].0));
            weight.truncate((row + 1) * self.width);
        }
        Layer { bias: weight.split_off(BIAS_ROW * self.width), weight }
    }

    /// The activations after ReLU, a row for each sample.
    pub fn forward(&self, inputs: &[Active]) -> Vec<f32> {
        let mut activations = vec![0.0; inputs.len() * self.width];
        for (index, tile) in self.tiles.iter().enumerate() {
            let outputs = activations[index * UNITS..].chunks_mut(self.width);
            let units = UNITS.min(self.width - index * UNITS);
            dispatch!(Level::new(), _simd => tile.forward(inputs, outputs, units));
        }
        activations
    }

    /// Learns from `flows`. Each unit of activation also costs `penalty`.
    pub fn step(&mut self, flows: &[Backflow], penalty: f32, adam: Adam) {
        let width = self.width;
        self.tiles.par_iter_mut().enumerate().for_each(|(index, tile)| {
            dispatch!(Level::new(), _simd => {
                let gradient = gradient(flows, width, index * UNITS, penalty);
                adam.step_slice(tile.slices(), cast_slice(&gradient));
                tile.fold();
            });
        });
    }
}

impl Tile {
    #[inline(always)]
    fn slices(&mut self) -> WithMoments<&mut [f32]> {
        self.rows.each_mut().map(|rows| cast_slice_mut(rows))
    }

    #[inline(always)]
    fn fold(&mut self) {
        let rows = &self.rows[0];
        for (input, folded) in self.folded.iter_mut().enumerate() {
            let ((place, number), mut sum) = (number_for(input), rows[input]);
            sum.add(&rows[place], number);
            // Every sample sets exactly one input of the first count.
            if input < BUCKETS {
                sum.add(&rows[BIAS_ROW], 1.0);
            }
            *folded = sum;
        }
    }

    #[inline(always)]
    fn forward<'a>(
        &self,
        inputs: &[Active],
        outputs: impl Iterator<Item = &'a mut [f32]>,
        units: usize,
    ) {
        for (active, output) in inputs.iter().zip(outputs) {
            let mut sums = Row::ZERO;
            for &input in active {
                sums.add(&self.folded[input], 1.0);
            }
            for sum in &mut sums.0 {
                *sum = sum.max(0.0);
            }
            match output.first_chunk_mut() {
                Some(whole) if units == UNITS => *whole = sums.0,
                _ => output[..units].copy_from_slice(&sums.0[..units]),
            }
        }
    }
}

/// The gradient of the tile that starts at `first_unit`.
#[inline(always)]
fn gradient(flows: &[Backflow], width: usize, first_unit: usize, penalty: f32) -> Vec<Row> {
    let mut rows = vec![Row([GRADIENT_FLOOR; UNITS]); BIAS_ROW + 1];
    for flow in flows {
        let outputs = flow.activations.chunks_exact(width).zip(flow.gradient.chunks_exact(width));
        for (active, (activations, gradient)) in flow.inputs.iter().zip(outputs) {
            let mut passed = Row::starting(&gradient[first_unit..]);
            let activations = Row::starting(&activations[first_unit..]);
            for (passed, activation) in passed.0.iter_mut().zip(activations.0) {
                *passed = if activation > 0.0 { *passed + penalty } else { 0.0 };
            }
            for &input in active {
                rows[input].add(&passed, 1.0);
            }
        }
    }
    // The chain rule through `fold`.
    for input in 0..INPUTS {
        let ((place, number), row) = (number_for(input), rows[input]);
        rows[place].add(&row, number);
        if input < BUCKETS {
            rows[BIAS_ROW].add(&row, 1.0);
        }
    }
    rows
}
