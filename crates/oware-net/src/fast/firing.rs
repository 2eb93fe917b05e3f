//! A layer's activations as 16-bit integers, without those that ReLU made zero.

use fearless_simd::{f32x16, i16x32, i32x16, prelude::*};

use super::{GROUP, LANES, Levels, ROUNDER};

/// The largest activation. The rest of an `i32` is left for the next weights.
pub const ACTIVATION_RANGE: f32 = 8000.0;
/// The pairs that the next layer takes at a time.
pub const STRIDE: usize = 4;

/// Activations in pairs, leaving out those that are both zero.
#[derive(Clone)]
pub struct Firing {
    pairs: Vec<i32>,
    /// Which pair each is.
    places: Vec<i32>,
    /// A multiple of [`STRIDE`], made up with zeros.
    count: usize,
    /// What an activation of 1 stands for, beside any scale of its unit.
    pub step: f32,
}

/// Fills a [`Firing`], in the order of the units.
pub struct Writer<'a, S: Simd> {
    pairs: &'a mut [i32],
    places: &'a mut [i32],
    count: usize,
    place: S::i32s,
    total: &'a mut usize,
}

impl Firing {
    pub fn new(units: usize) -> Self {
        let room = vec![0; units / 2 + LANES];
        Self { pairs: room.clone(), places: room, count: 0, step: 1.0 }
    }

    #[inline(always)]
    pub fn write<S: Simd>(&mut self, simd: S, step: f32) -> Writer<'_, S> {
        self.step = step;
        let Self { pairs, places, count: total, .. } = self;
        Writer { pairs, places, count: 0, place: S::i32s::from_fn(simd, |lane| lane as i32), total }
    }

    /// Rounds `activations`, on a scale that fits the largest. No bound made beforehand would stay
    /// tight through many layers.
    #[inline(always)]
    pub fn round<S: Simd>(&mut self, simd: S, activations: &[Levels]) {
        let mut peak = f32x16::splat(simd, 1e-20);
        for group in activations {
            let [low, high] = group.load(simd);
            peak = peak.max(low.max(high));
        }
        let peak = peak.reduce_max();
        let (scale, mut writer) =
            (ACTIVATION_RANGE / peak, self.write(simd, peak * (1.0 / ACTIVATION_RANGE)));
        for group in activations {
            let [low, high] = group.load(simd);
            let low: i32x16<S> = (low * scale + ROUNDER).bitcast();
            writer.push(low.narrow((high * scale + ROUNDER).bitcast()));
        }
        writer.finish();
    }

    /// The pairs, and their places.
    #[inline(always)]
    pub fn strides(&self) -> impl Iterator<Item = (&[i32; STRIDE], &[i32; STRIDE])> {
        self.pairs[..self.count].as_chunks().0.iter().zip(self.places[..self.count].as_chunks().0)
    }
}

impl<S: Simd> Writer<'_, S> {
    /// Applies ReLU to the levels of the next [`GROUP`] units.
    #[inline(always)]
    pub fn push(&mut self, levels: i16x32<S>) {
        const { assert!(GROUP == 2 * LANES) };
        let (simd, lanes) = (levels.token(), S::i32s::LEN);
        let pairs: i32x16<S> = levels.max(0).bitcast();
        for part in pairs.as_slice().chunks_exact(lanes) {
            let part = S::i32s::from_slice(simd, part);
            let fires = part.simd_gt(0);
            part.compress(fires).store_slice(&mut self.pairs[self.count..][..lanes]);
            self.place.compress(fires).store_slice(&mut self.places[self.count..][..lanes]);
            self.count += fires.to_bitmask().count_ones() as usize;
            self.place += lanes as i32;
        }
    }

    #[inline(always)]
    pub fn finish(self) {
        self.pairs[self.count..][..STRIDE].fill(0);
        self.places[self.count..][..STRIDE].fill(0);
        *self.total = self.count.next_multiple_of(STRIDE);
    }
}
