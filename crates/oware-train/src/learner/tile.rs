//! The first two layers on the CPU, 32 hidden units at a time, without their zeros.
//!
//! A board sets few inputs, and about one unit in ten then fires. As matrix products these layers
//! would be nearly all of the learner's work, so they and their gradients are written out.

use std::cell::RefCell;

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use oware_net::{
    Layer,
    features::{Active, Inputs},
};

use super::{
    SHARD,
    adam::{Adam, WithMoments},
    inputs::unweighted_flags,
    row::{LANES, Row, sum_each},
};

/// The hidden units of a tile.
pub const UNITS: usize = LANES;

/// Stands in for the zero gradient of a weight that no sample uses. Adam's moments would otherwise
/// decay into subnormal numbers, which many CPUs handle very slowly.
const GRADIENT_FLOOR: Row = Row([1e-15; LANES]);

/// The lanes of the widest vector.
const WIDEST: usize = 16;

/// For each sample of a shard, 32 outputs of the second layer, or their gradients.
pub type Outputs = [Row; SHARD];

thread_local! {
    /// Room for a tile's folded weights or its gradient, shared so that it stays in the cache.
    static SCRATCH: RefCell<Vec<Row>> = const { RefCell::new(Vec::new()) };
}

/// Some hidden units, with their weights in and out. Threads can work on tiles in any order.
#[derive(Clone)]
pub struct Tile {
    /// A row for each one-hot input, for each number, and for the bias.
    incoming: WithMoments<Vec<Row>>,
    /// For each 32 outputs of the second layer, a row for each unit.
    outgoing: WithMoments<Vec<[Row; UNITS]>>,
    /// The rest of the [`UNITS`] are padding.
    units: usize,
    inputs: Inputs,
    /// For each shard of the batch in hand.
    firings: Vec<Firing>,
}

/// The activations that aren't zero, in the order of their samples.
#[derive(Clone)]
struct Firing {
    levels: Vec<f32>,
    /// `sample * UNITS + unit` for each.
    places: Vec<u32>,
    count: usize,
}

impl Default for Firing {
    fn default() -> Self {
        const ROOM: usize = SHARD * UNITS + WIDEST;
        Self { levels: vec![0.0; ROOM], places: vec![0; ROOM], count: 0 }
    }
}

#[inline(always)]
fn sample_and_unit(place: u32) -> (usize, usize) {
    // The remainder changes nothing, and saves a bounds check.
    (place as usize / UNITS % SHARD, place as usize % UNITS)
}

impl Tile {
    /// The tile that starts at `first_unit` of the `first` layer.
    pub fn new(
        first: WithMoments<&Layer>,
        second: WithMoments<&Layer>,
        inputs: Inputs,
        first_unit: usize,
    ) -> Self {
        let incoming = first.map(|layer| {
            let rows = layer.weight.chunks_exact(layer.outputs()).chain([layer.bias.as_slice()]);
            rows.map(|row| Row::starting(&row[first_unit..])).collect()
        });
        let outgoing = second.map(|layer| {
            let row = |unit: usize, output: usize| match unit < layer.inputs() {
                true => Row::starting(&layer.row(unit)[output..]),
                false => Row::ZERO,
            };
            let block = |output| std::array::from_fn(|unit| row(first_unit + unit, output));
            (0..layer.outputs()).step_by(LANES).map(block).collect()
        });
        let units = UNITS.min(first[0].outputs() - first_unit);
        Self { incoming, outgoing, units, inputs, firings: Vec::new() }
    }

    /// The parameters (0) of the first layer, or one of their moments. The bias is the last row.
    pub fn incoming(&self, part: usize) -> &[Row] {
        &self.incoming[part]
    }

    /// The same for the second layer's weights from `unit`.
    pub fn outgoing(&self, part: usize, unit: usize) -> impl Iterator<Item = &Row> {
        self.outgoing[part].iter().map(move |rows| &rows[unit])
    }

    /// Finds the activations for the samples of each shard, given as their [`Inputs::departures`].
    pub fn forward<'a>(&mut self, shards: impl ExactSizeIterator<Item = &'a [Active]>) {
        self.firings.resize_with(shards.len(), Firing::default);
        SCRATCH.with_borrow_mut(|folded| {
            dispatch!(Level::new(), simd => {
                fold(simd, &self.incoming[0], self.inputs, folded);
                for (firing, samples) in self.firings.iter_mut().zip(shards) {
                    firing.find(simd, folded, samples);
                }
            })
        });
    }

    /// Adds these units' share to the second layer's `outputs` for one shard.
    pub fn feed(&self, shard: usize, outputs: &mut [Outputs]) {
        let Firing { levels, places, count } = &self.firings[shard];
        dispatch!(Level::new(), simd => {
            for (outputs, weights) in outputs.iter_mut().zip(&self.outgoing[0]) {
                // Neighbours add to the same sample, and would each wait for the last one's store.
                let quarter = count.div_ceil(4);
                let (levels, places) = (&levels[..4 * quarter], &places[..4 * quarter]);
                for first in 0..quarter {
                    for at in [first, first + quarter, first + 2 * quarter, first + 3 * quarter] {
                        let (sample, unit) = sample_and_unit(places[at]);
                        outputs[sample].add_scaled(simd, weights[unit].load(simd), levels[at]);
                    }
                }
            }
        });
    }

    /// Learns from each shard's inputs and the gradients of its second layer's outputs. Each unit of
    /// activation also costs `penalty`.
    pub fn step<'a>(
        &mut self,
        shards: impl Iterator<Item = (&'a [Active], &'a [Outputs])>,
        penalty: f32,
        adam: Adam,
    ) {
        let rows = self.incoming[0].len();
        SCRATCH.with_borrow_mut(|gradient| {
            dispatch!(Level::new(), simd => {
                gradient.clear();
                gradient.resize(rows + self.outgoing[0].len() * UNITS, GRADIENT_FLOOR);
                let (incoming, outgoing) = gradient.split_at_mut(rows);
                let (outgoing, mut passed) = (outgoing.as_chunks_mut().0, [Row::ZERO; SHARD]);
                let mut total = GRADIENT_FLOOR.load(simd);
                for (firing, (samples, slopes)) in self.firings.iter().zip(shards) {
                    let blocks = self.outgoing[0].iter().zip(&mut *outgoing).zip(slopes);
                    for (block, ((weights, gradient), slopes)) in blocks.enumerate() {
                        let penalty = if block == 0 { penalty } else { 0.0 };
                        firing.pass_back(simd, weights, slopes, penalty, gradient, &mut passed);
                    }
                    for (inputs, passed) in samples.iter().zip(&mut passed) {
                        let passed = std::mem::replace(passed, Row::ZERO).load(simd);
                        total = total.plus(passed);
                        for &input in inputs.iter() {
                            incoming[usize::from(input)].add(simd, passed);
                        }
                    }
                }
                incoming[rows - 1].store(total);
                unfold(simd, incoming, self.inputs);
                let first = unweighted_flags(self.inputs);
                let trained = self.incoming.each_mut().map(|rows| cast_slice_mut(&mut rows[first..]));
                adam.step_slice(trained, cast_slice(&incoming[first..]));
                let trained = self.outgoing.each_mut().map(|rows| cast_slice_mut(rows));
                adam.step_slice(trained, cast_slice(outgoing));
            })
        });
        // The floor moves the padding too, and a unit that came to fire would be lost on export.
        if self.units < UNITS {
            self.incoming[0].iter_mut().for_each(|row| row.0[self.units..].fill(0.0));
        }
    }
}

impl Firing {
    #[inline(always)]
    fn find<S: Simd>(&mut self, simd: S, folded: &[Row], samples: &[Active]) {
        let (levels, places, lanes) = (&mut self.levels[..], &mut self.places[..], S::f32s::LEN);
        let (mut count, mut place) = (0, S::u32s::from_fn(simd, |lane| lane as u32));
        for inputs in samples {
            let (mut sums, mut row) = (folded[0].load(simd), Row::ZERO);
            for &input in inputs.iter() {
                sums = sums.plus(folded[usize::from(input)].load(simd));
            }
            row.store(sums);
            for part in row.0.chunks_exact(lanes) {
                let part = S::f32s::from_slice(simd, part);
                let fires = part.simd_gt(0.0);
                part.compress(fires).store_slice(&mut levels[count..][..lanes]);
                place.compress(fires).store_slice(&mut places[count..][..lanes]);
                count += fires.to_bitmask().count_ones() as usize;
                place += lanes as u32;
            }
        }
        self.count = count;
        // The way back takes whole vectors of them.
        levels[count..][..WIDEST].fill(0.0);
    }

    /// Given the `slopes` of 32 outputs, adds to the `gradient` of their `weights`, and to that of
    /// the units that fired, in `passed`.
    #[inline(always)]
    fn pass_back<S: Simd>(
        &self,
        simd: S,
        weights: &[Row; UNITS],
        slopes: &Outputs,
        penalty: f32,
        gradient: &mut [Row; UNITS],
        passed: &mut [Row; SHARD],
    ) {
        let levels = self.levels[..self.count.next_multiple_of(WIDEST)].as_chunks::<WIDEST>().0;
        for (levels, places) in levels.iter().zip(self.places.as_chunks::<WIDEST>().0) {
            let mut products = [f32x16::splat(simd, 0.0); WIDEST];
            for index in 0..WIDEST {
                let (sample, unit) = sample_and_unit(places[index]);
                let slopes = slopes[sample].load(simd);
                gradient[unit].add_scaled(simd, slopes, levels[index]);
                products[index] = slopes.products(weights[unit].load(simd));
            }
            let is_real = f32x16::from_slice(simd, levels).simd_gt(0.0);
            let sums = is_real.select(sum_each(products) + penalty, f32x16::splat(simd, 0.0));
            for (&place, sum) in places.iter().zip(sums.as_slice()) {
                let (sample, unit) = sample_and_unit(place);
                passed[sample].0[unit] += sum;
            }
        }
    }
}

/// Makes `folded` a row for each one-hot input: what it adds, with its number, beyond the first of its
/// group. Row 0 has the sum of those first inputs instead, and the bias.
#[inline(always)]
fn fold<S: Simd>(simd: S, rows: &[Row], inputs: Inputs, folded: &mut Vec<Row>) {
    let (flags, rest) = rows.split_at(inputs.flags());
    let (mut slopes, mut base) = (rest.iter(), rest[rest.len() - 1].load(simd));
    folded.resize(flags.len(), Row::ZERO);
    for group in inputs.groups() {
        let (first, span) = (flags[group.first].load(simd), group.first..group.first + group.flags);
        let (numbers, slope) = match group.number.and_then(|number| Some((number, slopes.next()?)))
        {
            Some((number, slope)) => ([number.of(0), number.of(1)], slope.load(simd)),
            None => ([0.0; 2], Row::ZERO.load(simd)),
        };
        base = base.plus(first).plus_scaled(slope, numbers[0]);
        let mut offset = Row::ZERO.load(simd).plus_scaled(first, -1.0);
        for (folded, row) in folded[span.clone()].iter_mut().zip(&flags[span]) {
            folded.store(row.load(simd).plus(offset));
            offset = offset.plus_scaled(slope, numbers[1] - numbers[0]);
        }
    }
    folded[0].store(base);
}

/// The chain rule through [`fold`], given the gradients of the departures and of the bias.
#[inline(always)]
fn unfold<S: Simd>(simd: S, gradient: &mut [Row], inputs: Inputs) {
    let (flags, rest) = gradient.split_at_mut(inputs.flags());
    let (total, mut slopes) = (rest[rest.len() - 1].load(simd), rest.iter_mut());
    for group in inputs.groups() {
        let rows = &mut flags[group.first..][..group.flags];
        // With the flags taken from the last, `moment` comes to hold each row times its flag.
        let (mut others, mut moment) = (Row::ZERO.load(simd), Row::ZERO.load(simd));
        for row in rows[1..].iter().rev() {
            others = others.plus(row.load(simd));
            moment = moment.plus(others);
        }
        rows[0].add(simd, total.plus_scaled(others, -1.0));
        if let Some((number, slope)) =
            group.number.and_then(|number| Some((number, slopes.next()?)))
        {
            slope.add_scaled(simd, total, number.of(0));
            slope.add_scaled(simd, moment, number.of(1) - number.of(0));
        }
    }
}
