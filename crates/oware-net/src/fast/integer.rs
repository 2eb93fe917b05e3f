//! The first two layers, in integers. The first is a sum of rows, and the second skips the inputs
//! that ReLU made zero: nine in ten, in a trained network.

use fearless_simd::{f32x16, i16x32, i32x16, prelude::*};

use super::quantise::{FastWeights, GROUP, TILE};

/// The lanes of the widest vector of `i32`.
const LANES: usize = 16;
const LANE_NUMBERS: [i32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
/// The pairs that the second layer takes at a time.
const STRIDE: usize = 4;

/// The first layer's activations, in pairs, leaving out those that are both zero.
#[derive(Clone)]
pub struct Firing {
    /// Two 16-bit activations to an entry.
    pairs: Vec<i32>,
    /// Which pair each is.
    places: Vec<i32>,
    /// A multiple of [`STRIDE`], made up with zeros.
    count: usize,
}

impl Firing {
    pub fn new(weights: &FastWeights) -> Self {
        let room = vec![0; weights.tiles * TILE / 2 + LANES];
        Self { pairs: room.clone(), places: room, count: 0 }
    }

    /// Applies the first layer to the `inputs` that are one.
    #[inline(always)]
    pub fn first_layer<S: Simd>(&mut self, simd: S, weights: &FastWeights, inputs: &[u16]) {
        let lanes = S::i32s::LEN;
        let (pairs, places) = (self.pairs.as_mut_slice(), self.places.as_mut_slice());
        let (mut count, mut place) = (0, S::i32s::from_slice(simd, &LANE_NUMBERS[..lanes]));
        for tile in 0..weights.tiles {
            let (rows, mut sums) = (&weights.first[tile..], [i16x32::splat(simd, 0); TILE / 32]);
            for &input in inputs {
                let row = &rows[usize::from(input) * weights.tiles].0;
                for (sum, part) in sums.iter_mut().zip(row.as_chunks::<32>().0) {
                    *sum += i16x32::from_slice(simd, part);
                }
            }
            for sum in sums {
                let rectified: i32x16<S> = sum.max(0).bitcast();
                for part in rectified.as_slice().chunks_exact(lanes) {
                    let part = S::i32s::from_slice(simd, part);
                    let fires = part.simd_gt(0);
                    part.compress(fires).store_slice(&mut pairs[count..][..lanes]);
                    place.compress(fires).store_slice(&mut places[count..][..lanes]);
                    count += fires.to_bitmask().count_ones() as usize;
                    place += lanes as i32;
                }
            }
        }
        pairs[count..][..STRIDE].fill(0);
        places[count..][..STRIDE].fill(0);
        self.count = count.next_multiple_of(STRIDE);
    }

    /// Applies the second layer, without its ReLU.
    #[inline(always)]
    pub fn second_layer<S: Simd>(&self, simd: S, weights: &FastWeights, levels: &mut [f32]) {
        // VNNI multiplies and adds in one instruction, whose latency only separate sums can hide.
        let chains = if S::i32s::LEN == LANES { STRIDE } else { 1 };
        let pairs = self.pairs[..self.count].as_chunks::<STRIDE>().0;
        let places = self.places[..self.count].as_chunks::<STRIDE>().0;
        let (rows_in_group, levels) = (weights.tiles * TILE / 2, levels.as_chunks_mut::<GROUP>().0);
        for (group, (scale, bias)) in
            weights.second_scale.iter().zip(&weights.second_bias).enumerate()
        {
            let rows = &weights.second[group * rows_in_group..];
            let mut sums = [[i32x16::splat(simd, 0); GROUP / LANES]; STRIDE];
            for (pairs, places) in pairs.iter().zip(places) {
                for index in 0..STRIDE {
                    let pair: i16x32<S> = i32x16::splat(simd, pairs[index]).bitcast();
                    let row = rows[places[index] as u32 as usize].0.as_chunks::<32>().0;
                    for (sum, part) in sums[index % chains].iter_mut().zip(row) {
                        *sum += pair.pairwise_dot_product(i16x32::from_slice(simd, part));
                    }
                }
            }
            let [a, b, c, d] = sums;
            let (low, high) = ((a[0] + b[0]) + (c[0] + d[0]), (a[1] + b[1]) + (c[1] + d[1]));
            for (half, sum) in [low, high].into_iter().enumerate() {
                let outputs = half * LANES..(half + 1) * LANES;
                let level =
                    sum.to_float::<f32x16<S>>() * f32x16::from_slice(simd, &scale[outputs.clone()]);
                (level + f32x16::from_slice(simd, &bias[outputs.clone()]))
                    .store_slice(&mut levels[group][outputs]);
            }
        }
    }
}
