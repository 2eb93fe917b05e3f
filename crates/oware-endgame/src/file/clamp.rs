//! How much of the margin each layer keeps.

use oware_core::Rules;

use super::{MAX_SEEDS, MAX_WHOLE_SEEDS};

/// Above some size, a table keeps only enough of each margin to tell who wins one game.
///
/// That game starts with `start` seeds in play and level stores. With `n` left, the stores then differ
/// by at most `start - n`, so a gain of one more than that wins, however much larger it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clamp {
    /// The most seeds of a layer that keeps whole margins.
    pub whole: u8,
    /// The most seeds of any layer.
    pub start: u8,
}

impl Clamp {
    /// The clamp of the tables that users build.
    pub fn of(rules: Rules) -> Self {
        let start = if rules == Rules::AwariOracle { MAX_SEEDS } else { MAX_WHOLE_SEEDS };
        Self { whole: MAX_WHOLE_SEEDS, start }
    }

    /// Whether a table for `rules` can have it.
    pub(crate) fn suits(self, rules: Rules) -> bool {
        let Self { whole, start } = self;
        self == Self::of(rules)
            || rules == Rules::AwariOracle && whole < start && start <= MAX_WHOLE_SEEDS
    }

    /// The largest gain or loss that the layer of `seeds` seeds tells from a larger one.
    pub fn ceiling(self, seeds: u8) -> u8 {
        if seeds <= self.whole { seeds } else { (self.start + 1).saturating_sub(seeds).min(seeds) }
    }

    /// Whether it has a layer of `seeds` seeds. No capture takes one seed, so the game skips a layer.
    pub fn holds(self, seeds: u8) -> bool {
        seeds <= self.whole || seeds <= self.start && seeds + 1 != self.start
    }
}
