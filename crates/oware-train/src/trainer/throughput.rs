//! How fast games are coming in.

use std::{collections::VecDeque, time::Duration};

use crate::iteration::GameStatistics;

/// A cluster delivers several iterations' games at once, so its rates must span several.
#[derive(Default)]
pub struct Throughput {
    /// The samples, simulations and seconds of recent iterations.
    recent: VecDeque<[f64; 3]>,
}

impl Throughput {
    /// Adds an iteration, and returns the samples and simulations a second over the last `span`.
    pub fn record(&mut self, played: &GameStatistics, took: Duration, span: usize) -> [f64; 2] {
        self.recent.truncate(span - 1);
        self.recent.push_front([
            played.samples as f64,
            played.simulations as f64,
            took.as_secs_f64(),
        ]);
        let total = |part: usize| self.recent.iter().map(|parts| parts[part]).sum::<f64>();
        [total(0), total(1)].map(|count| count / total(2))
    }
}
