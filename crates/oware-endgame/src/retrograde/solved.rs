//! The layers below the one in hand. They are read from the table's own file.

use std::io;

use oware_core::{Board, Rules, SyncMonitor};
use oware_host::Slab;
use rayon::prelude::*;

use super::Layer;
use crate::{
    Bounds, Table,
    file::Layout,
    index::{self, Walk},
    is_exact,
};

const CHUNK: usize = 1 << 16;

pub struct Below<'a> {
    /// In the newest version, and already checked.
    pub file: &'a [u8],
    pub layouts: &'a [Layout],
    pub uppers: &'a UpperBounds,
}

impl Below<'_> {
    /// Gives the net seeds of the board whose number is so much higher than that of `board`, in the
    /// same layer. `rules` are its own, as a constant.
    ///
    /// A value at that layer's ceiling counts as exact: a capture leaves it beyond the next ceiling.
    #[inline(always)]
    pub fn from(&self, rules: Rules, board: Board) -> impl Fn(u32) -> Bounds {
        let (layout, first) =
            (self.layouts[usize::from(board.seeds_in_play())], index::number(board));
        let (file, uppers) = (self.file, &self.uppers.bytes[..]);
        move |offset| {
            let number = first + u64::from(offset);
            let lower =
                layout.code.decode(layout.read(file, (number - layout.first) as usize)).lower;
            Bounds {
                lower,
                upper: if is_exact(rules) { lower } else { uppers[number as usize] as i8 },
            }
        }
    }
}

/// Every board's upper bound, under the rules where it can differ from the lower. The file has none,
/// and working one out takes a probe for each move.
pub struct UpperBounds {
    rules: Rules,
    bytes: Slab,
}

impl UpperBounds {
    /// Room for the boards with fewer than `seeds` seeds.
    pub fn below(rules: Rules, seeds: u8) -> io::Result<Self> {
        Ok(Self { rules, bytes: Slab::zeroed(Self::memory(rules, seeds) as usize)? })
    }

    pub fn memory(rules: Rules, seeds: u8) -> u64 {
        if is_exact(rules) { 0 } else { index::first(seeds) }
    }

    pub fn add(&mut self, layer: &Layer) {
        self.chunks(layer.grid.seeds).for_each(|(start, bytes)| {
            let results = layer.results(start..start + bytes.len());
            bytes
                .iter_mut()
                .zip(results)
                .for_each(|(byte, (bounds, _))| *byte = bounds.upper as u8);
        });
    }

    /// Returns `None` if it is stopped, or the table is damaged.
    pub fn load(&mut self, table: &Table, monitor: &SyncMonitor) -> Option<()> {
        (0..=table.seeds()).try_for_each(|seeds| {
            let walk = Walk::new(seeds);
            self.chunks(seeds).try_for_each(|(start, bytes)| {
                walk.visit(start..start + bytes.len(), |place, board| {
                    bytes[place - start] = table.net_bounds(board).map_or(0, |net| net.upper as u8);
                });
                (table.check().is_ok() && !monitor.should_stop()).then_some(())
            })
        })
    }

    /// The parts of a layer, each with the place of its first board.
    fn chunks(&mut self, seeds: u8) -> impl ParallelIterator<Item = (usize, &mut [u8])> {
        let [start, end] = [seeds, seeds + 1].map(|seeds| Self::memory(self.rules, seeds) as usize);
        let chunks = self.bytes[start..end].par_chunks_mut(CHUNK);
        chunks.enumerate().map(|(chunk, bytes)| (chunk * CHUNK, bytes))
    }
}
