//! How games are played. Each setting is one field, with its doc, default and range.

use std::{fmt::Display, num::NonZero, ops::RangeInclusive};

use documented::DocumentedFields;
use garde::Validate;
use oware_core::text;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use crate::tree::Puct;

/// How games are played: a config's `[selfplay]` section.
#[derive(
    Clone, Copy, Debug, PartialEq, Serialize, Deserialize, SmartDefault, Validate, DocumentedFields,
)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Games in each iteration. Fewer give fresher weights; more keep many cores busy.
    #[default(256)]
    #[garde(custom(within(1..=1_000_000)))]
    pub games: u64,
    /// What evaluates the search's leaves. `fast` takes them one at a time, in integers, on the CPU.
    /// `batched` gives burn a leaf from each of many games at once, on the run's device.
    #[garde(skip)]
    pub evaluator: EvaluatorKind,
    /// The most games that the batched evaluator advances together. More keep a GPU busier. It takes no
    /// more than `games`.
    #[default(4096)]
    #[garde(custom(within(1..=1_000_000)))]
    pub concurrent_games: usize,
    /// Simulations behind each move at the start of the run. Those kept from the move before count.
    #[default(8)]
    #[garde(custom(within(1..=1_000_000)))]
    pub simulations: u64,
    /// The same at its end, reached evenly. Many cheap games teach most at first, and careful ones later.
    #[default(40)]
    #[garde(custom(within(1..=1_000_000)))]
    pub final_simulations: u64,
    /// How much the search trusts the policy. Higher searches wider.
    #[default(0.8)]
    #[garde(custom(within(0.01..=100.0)))]
    pub c_puct: f64,
    /// How much worse than its position an unvisited move is taken to be. Higher searches deeper.
    #[default(0.15)]
    #[garde(custom(within(0.0..=2.0)))]
    pub first_play_reduction: f64,
    /// What a seed of the final margin adds to a move's value. More keeps play purposeful once the result
    /// is settled, and takes more risks.
    #[default(0.04)]
    #[garde(custom(within(0.0..=0.25)))]
    pub margin_utility: f64,
    /// The concentration of the Dirichlet noise at the root. Lower is spikier.
    #[default(1.0)]
    #[garde(custom(within(0.01..=100.0)))]
    pub noise_alpha: f64,
    /// The noise's share of the root's priors. More finds overlooked moves, and spends simulations on bad ones.
    #[default(0.1)]
    #[garde(custom(within(0.0..=1.0)))]
    pub noise_share: f64,
    /// The temperature at which the first moves are drawn from the visit counts.
    #[default(1.0)]
    #[garde(custom(within(0.0..=100.0)))]
    pub temperature: f64,
    /// How many plies after the opening are drawn that way. The rest are the best move. More gives varied
    /// games, and noisier results.
    #[default(10)]
    #[garde(custom(within(0..=1_000_000)))]
    pub temperature_plies: u32,
    /// Each game opens with 0 to this many random moves, which give no samples.
    #[default(8)]
    #[garde(custom(within(0..=40)))]
    pub opening_plies: u32,
    /// Where a game is cut off. Its targets then rest on the last search.
    #[default(400)]
    #[garde(custom(within(1..=1_000_000)))]
    pub ply_limit: u32,
    /// The policy learns the softmax of the moves' values, margins included, at this temperature. Lower
    /// makes it more decided, and its targets noisier.
    #[default(0.05)]
    #[garde(custom(within(0.001..=10.0)))]
    pub policy_temperature: f64,
    /// The value target blends a position's own search (0) with what came later (1, the game's result).
    /// Higher is less biased and noisier.
    #[default(0.86)]
    #[garde(custom(within(0.0..=1.0)))]
    pub lambda: f64,
}

/// What evaluates the leaves of a run's games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EvaluatorKind {
    /// One leaf at a time, in integers, on the CPU.
    #[default]
    Fast,
    /// A leaf from each of many games at once, on the run's device.
    Batched,
}

impl Settings {
    /// The settings once `progress`, from 0 to 1, of a run is over. A game reads only `simulations`,
    /// which this moves towards `final_simulations`.
    pub fn at(self, progress: f64) -> Self {
        let [first, last] = [self.simulations, self.final_simulations].map(|count| count as f64);
        Self { simulations: (first + (last - first) * progress).round() as u64, ..self }
    }

    /// The games that share a forward pass of the batched evaluator, where `games` are wanted.
    pub fn cohort(&self, games: usize) -> NonZero<usize> {
        NonZero::new(self.concurrent_games.min(games).div_ceil(2)).unwrap_or(NonZero::<usize>::MIN)
    }

    pub(crate) fn puct(&self) -> Puct {
        Puct {
            c: self.c_puct as f32,
            first_play_reduction: self.first_play_reduction as f32,
            margin_utility: self.margin_utility as f32,
        }
    }
}

/// The rule that a setting lies in `range`, for [`garde`].
pub fn within<T: PartialOrd + Display>(
    range: RangeInclusive<T>,
) -> impl FnOnce(&T, &()) -> garde::Result {
    |value, ()| text::check_range(value, range).map_err(garde::Error::new)
}
