//! The 32 floats that the CPU's kernels work on at a time.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{f32x16, prelude::*};

/// The floats in a [`Row`].
pub const LANES: usize = 32;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [f32; LANES]);

/// A [`Row`] in registers.
#[derive(Clone, Copy)]
pub struct Loaded<S: Simd>(pub [f32x16<S>; 2]);

impl Row {
    pub const ZERO: Self = Self([0.0; LANES]);

    /// Up to [`LANES`] values, padded with zeros.
    #[inline(always)]
    pub fn starting(values: &[f32]) -> Self {
        let padded = || std::array::from_fn(|lane| values.get(lane).copied().unwrap_or(0.0));
        Self(values.first_chunk().copied().unwrap_or_else(padded))
    }

    /// Appends as many of its values as `values` has room for below the length `end`.
    #[inline(always)]
    pub fn append_to(&self, values: &mut Vec<f32>, end: usize) {
        match end - values.len() {
            LANES.. => values.extend_from_slice(&self.0),
            room => values.extend_from_slice(&self.0[..room]),
        }
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Loaded<S> {
        Loaded([f32x16::from_slice(simd, &self.0[..16]), f32x16::from_slice(simd, &self.0[16..])])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, Loaded([low, high]): Loaded<S>) {
        low.store_slice(&mut self.0[..16]);
        high.store_slice(&mut self.0[16..]);
    }

    /// Adds `term` so many `times`.
    #[inline(always)]
    pub fn add_scaled<S: Simd>(&mut self, simd: S, term: Loaded<S>, times: f32) {
        self.store(self.load(simd).plus_scaled(term, times));
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, term: Loaded<S>) {
        self.store(self.load(simd).plus(term));
    }
}

impl<S: Simd> Loaded<S> {
    #[inline(always)]
    pub fn plus(self, Self(term): Self) -> Self {
        Self([self.0[0] + term[0], self.0[1] + term[1]])
    }

    #[inline(always)]
    pub fn plus_scaled(self, Self(term): Self, times: f32) -> Self {
        Self([term[0].mul_add(times, self.0[0]), term[1].mul_add(times, self.0[1])])
    }

    /// Sixteen numbers whose sum is the dot product.
    #[inline(always)]
    pub fn products(self, Self(other): Self) -> f32x16<S> {
        self.0[0].mul_add(other[0], self.0[1] * other[1])
    }
}

/// The sum of each vector's lanes, for far fewer shuffles than sixteen separate sums.
#[inline(always)]
pub fn sum_each<S: Simd>(mut vectors: [f32x16<S>; 16]) -> f32x16<S> {
    for left in [8, 4, 2, 1] {
        for index in 0..left {
            let (even, odd) = vectors[2 * index].deinterleave(vectors[2 * index + 1]);
            vectors[index] = even + odd;
        }
    }
    vectors[0]
}
