//! The defaults that suit a budget, and the other shipped configs.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Config, Layers, Length};

/// A set of defaults: the file of that name in `configs/`. They go from the shortest runs to the longest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "each file says what it is for")]
pub enum Preset {
    Blink,
    Sprint,
    #[default]
    Quick,
    Long,
}

pub(super) const PRESET_NAMES: [&str; 4] = ["blink", "sprint", "quick", "long"];

/// The text of the shipped config called `name`.
pub(super) fn shipped(name: &str) -> Option<&'static str> {
    oware_configs::FILES.iter().find(|file| file.0 == name).map(|file| file.1)
}

impl Preset {
    pub(super) fn suiting(length: Option<Length>) -> Self {
        const SAMPLES_IN_A_SECOND: u64 = 200_000;
        let seconds = match length {
            None | Some(Length::Iterations(_)) => return Self::Quick,
            Some(Length::Time(time)) => time.as_secs(),
            Some(Length::Samples(count)) => count / SAMPLES_IN_A_SECOND,
        };
        match seconds {
            ..5 => Self::Blink,
            5..30 => Self::Sprint,
            30..1200 => Self::Quick,
            1200.. => Self::Long,
        }
    }

    /// The section of `earlier.toml` for the same budget.
    pub(super) fn earlier_name(self) -> &'static str {
        PRESET_NAMES[(self as usize).max(Self::Sprint as usize)]
    }

    pub(super) fn defaults(self) -> Config {
        // `quick.toml` is written from the settings' own defaults.
        let Some(text) = shipped(&self.to_string()).filter(|_| self != Self::Quick) else {
            return Config::default();
        };
        let merged = Layers::default().text("a preset", text).merge(Config::default().values());
        merged.expect("a test resolves every preset").0
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(PRESET_NAMES[*self as usize])
    }
}
