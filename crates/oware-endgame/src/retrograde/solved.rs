//! The layers below the one in hand, unpacked for quick reading.

use std::io;

use oware_core::{Rules, SyncMonitor};
use oware_host::{Slab, cache};
use rayon::prelude::*;

use super::Layer;
use crate::{
    Bounds, Table,
    index::{self, Walk},
    is_exact,
};

const CHUNK: usize = 1 << 16;

/// For each board its lower bound, and then its upper one where they can differ.
pub struct SolvedLayers {
    rules: Rules,
    bytes: Slab,
}

const fn width(rules: Rules) -> usize {
    if is_exact(rules) { 1 } else { 2 }
}

impl SolvedLayers {
    /// Room for the boards with fewer than `seeds` seeds.
    pub fn below(rules: Rules, seeds: u8) -> io::Result<Self> {
        Ok(Self { rules, bytes: Slab::zeroed(Self::memory(rules, seeds) as usize)? })
    }

    pub fn memory(rules: Rules, seeds: u8) -> u64 {
        index::first(seeds) * width(rules) as u64
    }

    /// `rules` are its own, as a constant.
    #[inline(always)]
    pub fn get(&self, rules: Rules, number: u64) -> Bounds {
        let at = number as usize * width(rules);
        Bounds { lower: self.bytes[at] as i8, upper: self.bytes[at + width(rules) - 1] as i8 }
    }

    #[inline(always)]
    pub fn prefetch(&self, rules: Rules, number: u64) {
        cache::prefetch(self.bytes.as_ptr().wrapping_add(number as usize * width(rules)));
    }

    pub fn add(&mut self, layer: &Layer) {
        let width = width(self.rules);
        self.chunks(layer.scale.seeds).for_each(|(start, bytes)| {
            let results = layer.results(start..start + bytes.len() / width);
            for (slot, (bounds, _)) in bytes.chunks_exact_mut(width).zip(results) {
                put(slot, bounds);
            }
        });
    }

    /// Returns `None` if it is stopped, or the table is damaged.
    pub fn load(&mut self, table: &Table, monitor: &SyncMonitor) -> Option<()> {
        let width = width(self.rules);
        (0..=table.seeds()).try_for_each(|seeds| {
            let walk = Walk::new(seeds);
            self.chunks(seeds).try_for_each(|(start, bytes)| {
                walk.visit(start..start + bytes.len() / width, |place, board| {
                    if let Some(bounds) = table.net_bounds(board) {
                        put(&mut bytes[(place - start) * width..][..width], bounds);
                    }
                });
                (table.check().is_ok() && !monitor.should_stop()).then_some(())
            })
        })
    }

    /// The parts of a layer, each with the place of its first board.
    fn chunks(&mut self, seeds: u8) -> impl ParallelIterator<Item = (usize, &mut [u8])> {
        let [start, end] = [seeds, seeds + 1].map(|seeds| Self::memory(self.rules, seeds) as usize);
        let chunks = self.bytes[start..end].par_chunks_mut(CHUNK * width(self.rules));
        chunks.enumerate().map(|(chunk, bytes)| (chunk * CHUNK, bytes))
    }
}

#[inline(always)]
fn put(slot: &mut [u8], bounds: Bounds) {
    slot[slot.len() - 1] = bounds.upper as u8;
    slot[0] = bounds.lower as u8;
}
