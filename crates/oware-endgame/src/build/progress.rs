//! How far a build has come, and how long the rest will take.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use oware_core::Rules;
use oware_host::WorkClock;

use crate::retrograde::Layer;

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
    rules: Rules,
    total: u64,
    /// What earlier builds did.
    pub inherited: u64,
    /// The work on the layer in hand.
    pub work: AtomicU64,
    clock: WorkClock,
}

impl Gauge {
    /// For a build that has `layers` already, and goes on to `seeds` seeds.
    pub fn start(rules: Rules, layers: u8, seeds: u8) -> Self {
        let (total, inherited) = (work_below(rules, seeds + 1), work_below(rules, layers));
        Self { rules, total, inherited, work: 0.into(), clock: WorkClock::start() }
    }

    pub fn read(&self, seeds: u8, is_stored: bool) -> Progress {
        let whole = Layer::work(self.rules, seeds);
        let in_hand = if is_stored { whole } else { self.work.load(Relaxed).min(whole) };
        let (done, elapsed) = (work_below(self.rules, seeds) + in_hand, self.clock.elapsed());
        let ratio = (self.total - done) as f64 / done.saturating_sub(self.inherited) as f64;
        let time_left = Duration::try_from_secs_f64(ratio * elapsed.as_secs_f64()).ok();
        let time_left = time_left.filter(|_| elapsed >= Duration::from_secs(1));
        Progress { seeds, fraction: done as f64 / self.total as f64, time_left, is_stored }
    }
}

fn work_below(rules: Rules, seeds: u8) -> u64 {
    (0..seeds).map(|seeds| Layer::work(rules, seeds)).sum()
}
