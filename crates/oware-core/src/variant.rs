//! Which game is played: a rule set, and the seeds that each pit starts with.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Board, PITS, Position, Rules, SEEDS, Side, text};

/// One game: its rules and its size. A [`Rules`] converts to its usual four-seed game.
///
/// In stored files and results, its two fields stand among the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Variant {
    /// The rule set.
    pub rules: Rules,
    /// The seeds in each pit at the start.
    #[serde(default)]
    pub seeds_per_pit: SeedsPerPit,
}

impl Variant {
    /// The position that the game starts from.
    pub fn start(self) -> Position {
        self.seeds_per_pit.start()
    }
}

impl From<Rules> for Variant {
    fn from(rules: Rules) -> Self {
        Self { rules, seeds_per_pit: SeedsPerPit::FULL }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seeds_per_pit {
            SeedsPerPit::FULL => self.rules.fmt(f),
            seeds => f.pad(&format!("{seeds}-seed {}", self.rules)),
        }
    }
}

/// The seeds in each pit at the start: 1 to 4, and 4 by default.
///
/// The missing seeds start in the stores, half each. So a board still holds 48, and 25 still win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct SeedsPerPit(u8);

/// A number, or some text, that is not 1 to 4.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the seeds per pit must be from 1 to 4, not {0}")]
pub struct BadSeedsPerPit(String);

impl SeedsPerPit {
    /// The usual game.
    pub const FULL: Self = Self(4);
    /// Every size, the smallest first.
    pub const ALL: [Self; 4] = [Self(1), Self(2), Self(3), Self::FULL];

    /// The count.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// Whether this is the usual game.
    pub const fn is_full(&self) -> bool {
        self.0 == Self::FULL.0
    }

    /// The seeds in all twelve pits at the start.
    pub const fn seeds_in_play(self) -> u8 {
        2 * PITS as u8 * self.0
    }

    /// The position that the game starts from.
    pub fn start(self) -> Position {
        let store = (SEEDS - self.seeds_in_play()) / 2;
        let counts = std::array::from_fn(|place| if place < 2 * PITS { self.0 } else { store });
        Position::new(Board::from_observation(counts).expect("they add up"), Side::South)
    }
}

impl Default for SeedsPerPit {
    fn default() -> Self {
        Self::FULL
    }
}

impl TryFrom<u8> for SeedsPerPit {
    type Error = BadSeedsPerPit;

    fn try_from(count: u8) -> Result<Self, BadSeedsPerPit> {
        let size = Self::ALL.into_iter().find(|size| size.0 == count);
        size.ok_or_else(|| BadSeedsPerPit(count.to_string()))
    }
}

impl From<SeedsPerPit> for u8 {
    fn from(size: SeedsPerPit) -> Self {
        size.0
    }
}

impl FromStr for SeedsPerPit {
    type Err = BadSeedsPerPit;

    fn from_str(typed: &str) -> Result<Self, BadSeedsPerPit> {
        let not_a_count = |_| BadSeedsPerPit(format!("`{}`", text::excerpt(typed)));
        typed.trim().parse::<u8>().map_err(not_a_count)?.try_into()
    }
}

impl fmt::Display for SeedsPerPit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_missing_seeds_start_in_the_stores() {
        assert_eq!(SeedsPerPit::FULL.start(), Position::START);
        let smallest: SeedsPerPit = "1".parse().unwrap();
        assert_eq!(smallest.start().to_string(), "1-1-1-1-1-1-1-1-1-1-1-1-18-18-S");
        assert!(["0", "5", "-1", "two"].iter().all(|typed| typed.parse::<SeedsPerPit>().is_err()));
    }
}
