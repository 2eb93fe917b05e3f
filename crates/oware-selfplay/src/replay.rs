//! The window of recent samples that the learner draws from.

use std::collections::VecDeque;

use oware_core::random::Stream;
use rand::RngExt;

use crate::Sample;

/// The newest samples of a run, oldest first, up to a fixed number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayBuffer {
    samples: VecDeque<Sample>,
    capacity: usize,
}

impl ReplayBuffer {
    /// An empty buffer. It reserves its memory now, and never grows.
    pub fn new(capacity: usize) -> Self {
        Self { samples: VecDeque::with_capacity(capacity), capacity }
    }

    /// The samples held.
    pub fn len(&self) -> usize {
        self.samples.len()
    }

    /// Whether no sample is held.
    pub fn is_empty(&self) -> bool {
        self.samples.is_empty()
    }

    /// Adds samples, dropping the oldest to make room.
    pub fn extend(&mut self, samples: &[Sample]) {
        let samples = &samples[samples.len().saturating_sub(self.capacity)..];
        self.keep_newest(self.capacity - samples.len());
        self.samples.extend(samples);
    }

    /// Drops all but the newest `count` samples.
    pub fn keep_newest(&mut self, count: usize) {
        self.samples.drain(..self.samples.len().saturating_sub(count));
    }

    /// The newest `count` samples, oldest first, in the two pieces that a ring can hold them in.
    pub fn newest(&self, count: usize) -> [&[Sample]; 2] {
        let ((older, newer), skipped) =
            (self.samples.as_slices(), self.len().saturating_sub(count));
        [&older[skipped.min(older.len())..], &newer[skipped.saturating_sub(older.len())..]]
    }

    /// `count` samples drawn uniformly, with replacement. An empty buffer gives none.
    pub fn draw(&self, count: usize, stream: &mut Stream) -> Vec<Sample> {
        let count = if self.is_empty() { 0 } else { count };
        (0..count)
            .map(|_| self.samples[stream.random_range(0..self.len() as u64) as usize])
            .collect()
    }
}
