//! The first layer: a sum of rows of 16-bit integers, one for each flag that is set.

use fearless_simd::{i16x32, prelude::*};

use super::{
    GROUP, I16_RANGE, Row,
    firing::{ACTIVATION_RANGE, Firing},
    round,
};
use crate::{Layer, features::Inputs};

/// The units that are summed in registers together.
const TILE: usize = 128;

pub struct FirstLayer {
    tiles: usize,
    /// For each input, a row for each tile: its difference from the first input of its group. Input 0
    /// has the sum of those first inputs instead, and the bias. Sums may wrap on the way, but end in range.
    rows: Vec<Row<TILE>>,
}

/// How a layer's unit is rounded.
#[derive(Clone, Copy)]
pub struct Unit {
    /// Integer steps for each 1.0.
    pub scale: f32,
    /// No input gives it a larger activation, in those steps.
    pub peak: f32,
}

impl FirstLayer {
    /// Gives each unit a scale of its own, from the worst case over all inputs.
    #[inline(always)]
    pub fn new(layer: &Layer, inputs: Inputs) -> (Self, Vec<Unit>) {
        let units = measure_units(layer, inputs);
        let scales = Vec::from_iter(units.iter().map(|unit| unit.scale));
        let tiles = units.len().div_ceil(TILE);
        let (mut rows, mut base) =
            (vec![Row([0; TILE]); layer.inputs() * tiles], layer.bias.clone());
        for group in inputs.groups() {
            let first = layer.row(group.first);
            base.iter_mut().zip(first).for_each(|(sum, weight)| *sum += weight);
            for input in group.first + 1..group.first + group.flags {
                round_difference(&mut rows[input * tiles..], layer.row(input), first, &scales);
            }
        }
        round_difference(&mut rows, &base, &vec![0.0; base.len()], &scales);
        (Self { tiles, rows }, units)
    }

    /// The units, with their padding.
    pub fn units(&self) -> usize {
        self.tiles * TILE
    }

    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, departures: &[u16], firing: &mut Firing) {
        let mut writer = firing.write(simd, 1.0);
        for tile in 0..self.tiles {
            let (rows, mut sums) = (&self.rows[tile..], [i16x32::splat(simd, 0); TILE / GROUP]);
            for (sum, part) in sums.iter_mut().zip(rows[0].0.as_chunks::<GROUP>().0) {
                *sum = i16x32::from_slice(simd, part);
            }
            for &input in departures {
                let row = &rows[usize::from(input) * self.tiles].0;
                for (sum, part) in sums.iter_mut().zip(row.as_chunks::<GROUP>().0) {
                    *sum += i16x32::from_slice(simd, part);
                }
            }
            for sum in sums {
                writer.push(sum);
            }
        }
        writer.finish();
    }
}

#[inline(always)]
fn round_difference(rows: &mut [Row<TILE>], weights: &[f32], less: &[f32], scales: &[f32]) {
    for (row, first) in rows.iter_mut().zip((0..scales.len()).step_by(TILE)) {
        let terms = weights[first..].iter().zip(&less[first..]).zip(&scales[first..]);
        for (rounded, ((weight, less), scale)) in row.0.iter_mut().zip(terms) {
            *rounded = round((weight - less) * scale);
        }
    }
}

#[inline(always)]
fn measure_units(layer: &Layer, inputs: Inputs) -> Vec<Unit> {
    // One row of each group is in every sum, so the extremes of the groups bound it.
    let mut peak = layer.bias.clone();
    let mut magnitude: Vec<f32> = layer.bias.iter().map(|bias| bias.abs()).collect();
    for group in inputs.groups() {
        let (mut high, mut low) =
            (layer.row(group.first).to_vec(), layer.row(group.first).to_vec());
        for input in group.first + 1..group.first + group.flags {
            for ((high, low), &weight) in high.iter_mut().zip(&mut low).zip(layer.row(input)) {
                (*high, *low) = (high.max(weight), low.min(weight));
            }
        }
        for unit in 0..layer.outputs() {
            peak[unit] += high[unit];
            magnitude[unit] += high[unit].max(-low[unit]);
        }
    }
    // What the rounding of a row from each group can add.
    let slack = (inputs.groups().len() / 2 + 1) as f32;
    let unit = |(&peak, &magnitude): (&f32, &f32)| {
        let scale = (ACTIVATION_RANGE / peak.max(1e-6)).min(I16_RANGE / magnitude.max(1e-6));
        Unit { scale, peak: if peak > 0.0 { peak * scale + slack } else { 0.0 } }
    };
    peak.iter().zip(&magnitude).map(unit).collect()
}
