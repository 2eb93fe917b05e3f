//! The window of recent samples that the learner draws from.

use std::{collections::VecDeque, sync::Arc};

use oware_core::random::Stream;
use rand::RngExt;

use crate::Sample;

/// The samples in a block, which is what memory is taken and shared by.
const BLOCK: usize = 1 << 13;

/// The newest samples of a run, oldest first, up to a fixed number.
///
/// A clone shares its blocks, so a save can write samples out while more come in.
#[derive(Clone, Debug)]
pub struct ReplayBuffer {
    /// All but the last are full.
    blocks: VecDeque<Arc<Vec<Sample>>>,
    /// How far into the first block the oldest sample lies.
    dropped: usize,
    len: usize,
    capacity: usize,
}

impl ReplayBuffer {
    /// An empty buffer.
    pub fn new(capacity: usize) -> Self {
        Self { blocks: VecDeque::new(), dropped: 0, len: 0, capacity }
    }

    /// The samples held.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether no sample is held.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds samples, dropping the oldest to make room.
    pub fn extend(&mut self, mut samples: &[Sample]) {
        while !samples.is_empty() {
            let filled = (self.dropped + self.len) % BLOCK;
            if filled == 0 {
                self.blocks.push_back(Vec::with_capacity(BLOCK).into());
            }
            let (fitting, rest) = samples.split_at(samples.len().min(BLOCK - filled));
            let last = Arc::make_mut(self.blocks.back_mut().expect("a block has room"));
            last.reserve_exact(BLOCK - filled);
            last.extend_from_slice(fitting);
            (self.len, samples) = (self.len + fitting.len(), rest);
            self.keep_newest(self.capacity);
        }
    }

    /// Drops all but the newest `count` samples.
    pub fn keep_newest(&mut self, count: usize) {
        let dropped = self.dropped + self.len.saturating_sub(count);
        self.blocks.drain(..dropped / BLOCK);
        (self.dropped, self.len) = (dropped % BLOCK, self.len.min(count));
    }

    /// The samples, oldest first, in the pieces that they are held in.
    pub fn slices(&self) -> impl Iterator<Item = &[Sample]> {
        let starts = [self.dropped].into_iter().chain(std::iter::repeat(0));
        self.blocks.iter().zip(starts).map(|(block, start)| &block[start..])
    }

    /// `count` samples drawn uniformly, with replacement. An empty buffer gives none.
    pub fn draw(&self, count: usize, stream: &mut Stream) -> Vec<Sample> {
        let count = if self.is_empty() { 0 } else { count };
        let draw = |_| {
            let at = self.dropped + stream.random_range(0..self.len as u64) as usize;
            self.blocks[at / BLOCK][at % BLOCK]
        };
        (0..count).map(draw).collect()
    }
}
