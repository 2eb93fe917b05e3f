//! What the charts run along.

use std::{fmt, str::FromStr};

use oware_core::text;
use oware_run::{Length, Metrics, Run};

/// The horizontal axis that all the charts of a report share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum XAxis {
    /// Wall time.
    Seconds,
    /// Self-play samples, which don't depend on the machine.
    Samples,
    /// Self-play games.
    Games,
    /// The network's floating-point operations, on a logarithmic axis.
    Flops,
}

/// A name that is no [`XAxis`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", text::unknown("axis", .0, &XAxis::ALL.map(XAxis::name)))]
pub struct UnknownAxis(String);

impl XAxis {
    const ALL: [Self; 4] = [Self::Seconds, Self::Samples, Self::Games, Self::Flops];

    /// Samples if every run has its budget in samples, and otherwise seconds.
    pub(crate) fn suiting(runs: &[Run]) -> Self {
        let by_samples = runs.iter().all(|run| matches!(run.config.length, Length::Samples(_)));
        if by_samples { Self::Samples } else { Self::Seconds }
    }

    fn name(self) -> &'static str {
        ["seconds", "samples", "games", "flops"][self as usize]
    }

    /// Where `entry` lies. It is not a number if it has no place.
    pub(crate) fn read(self, entry: &Metrics) -> f64 {
        match self {
            Self::Seconds => entry.seconds,
            Self::Samples => entry.samples as f64,
            // Another learner may not count them.
            Self::Games if entry.games == 0 && entry.samples > 0 => f64::NAN,
            Self::Games => entry.games as f64,
            Self::Flops => entry.flops.filter(|&flops| flops >= 1.0).unwrap_or(f64::NAN),
        }
    }

    /// The label of an axis that ends at `end`, and the size of the unit that it names.
    pub(crate) fn unit(self, end: f64) -> (&'static str, f64) {
        match (self, end) {
            (Self::Seconds, ..300.0) => ("wall time, seconds", 1.0),
            (Self::Seconds, ..14_400.0) => ("wall time, minutes", 60.0),
            (Self::Seconds, _) => ("wall time, hours", 3600.0),
            (Self::Samples, _) => ("self-play samples", 1.0),
            (Self::Games, _) => ("self-play games", 1.0),
            (Self::Flops, _) => ("FLOPs of self-play and learning", 1.0),
        }
    }
}

impl FromStr for XAxis {
    type Err = UnknownAxis;

    fn from_str(name: &str) -> Result<Self, UnknownAxis> {
        let plain = text::keyword(name);
        (Self::ALL.into_iter().find(|axis| axis.name() == plain))
            .ok_or_else(|| UnknownAxis(name.into()))
    }
}

impl fmt::Display for XAxis {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
