//! How long a run is.

use std::{fmt, time::Duration};

use oware_core::text;

/// How long a run is, in total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Length {
    /// Wall time.
    Time(Duration),
    /// Iterations, which makes the run repeatable.
    Iterations(u64),
    /// Samples from self-play, which does too. The run ends with the iteration that reaches them.
    Samples(u64),
}

impl Length {
    /// The key of a config, which is also the flag, that sets it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Time(_) => "time",
            Self::Iterations(_) => "iterations",
            Self::Samples(_) => "samples",
        }
    }

    /// How much of it a run has spent that has come this far, from 0 to 1.
    pub fn progress(self, seconds: f64, iterations: u64, samples: u64) -> f64 {
        let spent = match self {
            Self::Time(time) => seconds / time.as_secs_f64(),
            Self::Iterations(total) => iterations as f64 / total as f64,
            Self::Samples(total) => samples as f64 / total as f64,
        };
        spent.min(1.0)
    }

    /// The value of that key for a run that is `factor` times as long.
    pub fn times(self, factor: u32) -> String {
        match self {
            Self::Time(time) => text::format_duration((factor * time).min(text::MAX_DURATION)),
            Self::Iterations(count) | Self::Samples(count) => {
                (u64::from(factor) * count).to_string()
            }
        }
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time(_) => f.write_str(&self.times(1)),
            _ => write!(f, "{} {}", self.times(1), self.key()),
        }
    }
}

/// The keys that set a [`Length`]. A run has just one of them.
pub const LENGTH_KEYS: [&str; 3] = ["time", "iterations", "samples"];

/// A [`Length`] in time or in iterations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunBudget {
    /// Wall time.
    Time(Duration),
    /// Iterations, which makes the run repeatable.
    Iterations(u64),
}
