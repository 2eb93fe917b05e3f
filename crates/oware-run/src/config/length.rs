//! How long a run is.

use std::{fmt, time::Duration};

use documented::DocumentedVariants;
use oware_core::text;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

/// How long a run is, in total.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, SmartDefault, DocumentedVariants,
)]
#[serde(rename_all = "lowercase")]
pub enum Length {
    /// The run's total budget. Give `samples = N` or `iterations = N` instead for a run that repeats bit for bit.
    #[default]
    Time(
        #[default(Duration::from_secs(120))]
        #[serde(with = "written_time")]
        Duration,
    ),
    /// The run's total budget, in place of a time. On the CPU a seed then gives the same weights.
    Iterations(u64),
    /// The same in samples from self-play, which compares runs whose iterations differ in size.
    Samples(u64),
}

impl Length {
    /// The keys of a config that set it. A run has just one of them.
    pub(super) const KEYS: [&str; 3] = ["time", "iterations", "samples"];

    pub(super) fn check(self) -> Result<(), String> {
        match self {
            Self::Time(_) => Ok(()),
            Self::Iterations(count) => text::check_range(&count, 1..=1_000_000_000),
            Self::Samples(count) => text::check_range(&count, 1..=1_000_000_000_000),
        }
    }

    /// The key of a config that sets it.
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

mod written_time {
    use serde::{Deserializer, Serializer, de::Error};

    use super::*;

    pub fn serialize<S: Serializer>(time: &Duration, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&text::format_duration(*time))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
        text::parse_duration(&String::deserialize(from)?).map_err(D::Error::custom)
    }
}
