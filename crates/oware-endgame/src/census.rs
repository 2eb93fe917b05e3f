//! How many of a table's boards have each value.

use std::collections::BTreeMap;

use oware_core::{Monitor, Rules, SyncMonitor, VERSION};
use oware_host::parallel;
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    Error, MAX_SEEDS, Table,
    index::{self, Walk},
    is_exact,
};

const CHUNK: usize = 1 << 16;
/// A count for each value from the lowest up, and last for the boards that have only bounds.
type Counts = [u64; 2 * MAX_SEEDS as usize + 2];

/// The values in a table, as `oware solve --json` prints them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct Census {
    pub format_version: u32,
    pub version: &'static str,
    pub rules: Rules,
    pub layers: Vec<LayerCensus>,
}

/// The boards with one number of seeds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LayerCensus {
    /// That number.
    pub seeds: u8,
    /// All of them.
    pub boards: u64,
    /// Those with each exact value: the mover's net seeds from there on.
    pub values: BTreeMap<i8, u64>,
    /// Those whose bounds don't meet.
    pub inexact: u64,
}

impl Table {
    /// Counts the values of the layers up to `seeds`, on `threads` threads, 0 meaning one for each
    /// core. If `monitor` stops it, it gives the layers counted so far.
    pub fn census(
        &self,
        seeds: u8,
        threads: usize,
        monitor: &dyn Monitor,
    ) -> Result<Census, Error> {
        let layers = parallel::run(threads, monitor, |monitor| {
            (0..=seeds)
                .filter(|&seeds| self.holds(seeds))
                .map_while(|seeds| self.count(seeds, monitor))
                .collect()
        })?;
        self.check()?;
        Ok(Census { format_version: 1, version: VERSION, rules: self.rules(), layers })
    }

    fn count(&self, seeds: u8, monitor: &SyncMonitor) -> Option<LayerCensus> {
        const NONE: Counts = [0; _];
        let (walk, first, boards) = (Walk::new(seeds), index::first(seeds), index::count(seeds));
        let count_chunk = |start: usize| {
            let (mut counts, places) = (NONE, start..(start + CHUNK).min(boards as usize));
            let mut note = |value: Option<i8>| {
                let slot = value.map(|value| value.saturating_add(MAX_SEEDS as i8) as usize);
                counts[slot.unwrap_or(usize::MAX).min(NONE.len() - 1)] += 1;
            };
            if is_exact(self.rules()) {
                places.for_each(|place| note(self.forced(seeds, first + place as u64)));
            } else {
                walk.visit(places, |_, board| note(self.net_bounds(board).and_then(|b| b.exact())));
            }
            (!monitor.should_stop()).then_some(counts)
        };
        let add = |a: Counts, b: Counts| Some(std::array::from_fn(|slot| a[slot] + b[slot]));
        let chunks = (0..boards as usize).into_par_iter().step_by(CHUNK);
        let [counts @ .., _] = chunks.map(count_chunk).try_reduce(|| NONE, add)?;
        let is_margin =
            |value| !is_exact(self.rules()) || self.code(seeds).bounds(value).exact().is_some();
        let counts = (-(MAX_SEEDS as i8)..).zip(counts);
        let values =
            BTreeMap::from_iter(counts.filter(|&(value, count)| count > 0 && is_margin(value)));
        let inexact = boards - values.values().sum::<u64>();
        Some(LayerCensus { seeds, boards, values, inexact })
    }
}
