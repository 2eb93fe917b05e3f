//! How far a build has come, and how long the rest will take.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use oware_core::Monitor;
use oware_host::WorkClock;

use crate::{file::Layout, retrograde::Layer};

/// Where a build stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// The seeds of the layer in hand.
    pub seeds: u8,
    /// The share of the whole table that is done, from 0 to 1.
    pub fraction: f64,
    /// At the pace so far, once there is one.
    pub time_left: Option<Duration>,
    /// Whether that layer has just been solved and stored.
    pub is_stored: bool,
}

impl Progress {
    pub(crate) fn tell(self, monitor: &dyn Monitor) {
        monitor.advance(self.fraction, &|| format!("the layer of {self}"));
    }
}

impl std::fmt::Display for Progress {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} seeds", self.seeds)?;
        match self.time_left.map(|left| left.as_secs()) {
            None => Ok(()),
            Some(seconds @ ..120) => write!(f, ", about {seconds} s left"),
            Some(seconds) => write!(f, ", about {} min left", seconds.div_ceil(60)),
        }
    }
}

pub struct Gauge {
    /// The work of all the layers below each one, and last of the whole table.
    below: Vec<u64>,
    /// What earlier builds did.
    inherited: u64,
    /// The work on the layer in hand.
    pub work: AtomicU64,
    clock: WorkClock,
}

impl Gauge {
    /// For a build of these layers, of which it has `kept` already.
    pub fn start(layouts: &[Layout], kept: u8) -> Self {
        let below = Vec::from_iter((0..=layouts.len()).map(|layers| {
            layouts[..layers].iter().map(|layout| Layer::work(layout.boards)).sum::<u64>()
        }));
        Self {
            inherited: below[usize::from(kept)],
            below,
            work: 0.into(),
            clock: WorkClock::start(),
        }
    }

    pub fn read(&self, seeds: u8, is_stored: bool) -> Progress {
        let (start, end) = (self.below[usize::from(seeds)], self.below[usize::from(seeds) + 1]);
        let done = if is_stored { end } else { (start + self.work.load(Relaxed)).min(end) };
        let (total, elapsed) = (self.below[self.below.len() - 1], self.clock.elapsed());
        let ratio = (total - done) as f64 / (done - self.inherited) as f64;
        let time_left = Duration::try_from_secs_f64(ratio * elapsed.as_secs_f64()).ok();
        let time_left = time_left.filter(|_| elapsed >= Duration::from_secs(1));
        Progress { seeds, fraction: done as f64 / total as f64, time_left, is_stored }
    }
}
