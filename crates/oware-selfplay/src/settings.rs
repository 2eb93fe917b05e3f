//! How games are played. Each setting is one field, with its doc, default and range.

use std::{fmt::Display, num::NonZero, ops::RangeInclusive};

use documented::DocumentedFields;
use garde::Validate;
use oware_core::{ActionSet, text};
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
    /// 0 keeps them as they start.
    #[default(40)]
    #[garde(custom(within(0..=1_000_000)))]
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
    /// Whether a search starts from what the one before found out about its position.
    #[default(true)]
    #[garde(skip)]
    pub tree_reuse: bool,
    /// Whether a search visits each legal move once before it chooses among them.
    #[default(true)]
    #[garde(skip)]
    pub try_every_move: bool,
    /// Whether wins and losses are proven up the tree, which ends a search early. Otherwise a finished
    /// game is one more value to average.
    #[default(true)]
    #[garde(skip)]
    pub proofs: bool,
    /// Whether a position with one legal move goes without evaluation, search and sample.
    #[default(true)]
    #[garde(skip)]
    pub skip_forced: bool,
    /// What the policy learns. `values` is the softmax of the moves' values, margins included, and says more
    /// at few simulations. `visits` is each move's share of the visits, as in AlphaZero.
    #[garde(skip)]
    pub policy_target: PolicyTarget,
    /// The temperature of that softmax. Lower makes the policy more decided, and its targets noisier.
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

/// What the policy learns from a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PolicyTarget {
    /// The softmax of the moves' values.
    #[default]
    Values,
    /// The moves' shares of the visits.
    Visits,
}

impl Settings {
    /// The settings once `progress`, from 0 to 1, of a run is over. A game reads only `simulations`,
    /// which this moves towards `final_simulations`.
    pub fn at(self, progress: f64) -> Self {
        let last = NonZero::new(self.final_simulations).map_or(self.simulations, NonZero::get);
        let [first, last] = [self.simulations, last].map(|count| count as f64);
        Self { simulations: (first + (last - first) * progress).round() as u64, ..self }
    }

    /// The games that share a forward pass of the batched evaluator, where `games` are wanted.
    pub fn cohort(&self, games: usize) -> NonZero<usize> {
        NonZero::new(self.concurrent_games.min(games).div_ceil(2)).unwrap_or(NonZero::<usize>::MIN)
    }

    /// Whether a position with these `legal` moves is searched, once the opening is over.
    #[inline]
    pub(crate) fn searches(&self, legal: ActionSet) -> bool {
        legal.len() > usize::from(self.skip_forced)
    }

    pub(crate) fn puct(&self) -> Puct {
        Puct {
            c: self.c_puct as f32,
            first_play_reduction: self.first_play_reduction as f32,
            margin_utility: self.margin_utility as f32,
            proofs: self.proofs,
            skip_forced: self.skip_forced,
        }
    }
}

/// The rule that a setting lies in `range`, for [`garde`].
pub fn within<T: PartialOrd + Display>(
    range: RangeInclusive<T>,
) -> impl FnOnce(&T, &()) -> garde::Result {
    |value, ()| text::check_range(value, range).map_err(garde::Error::new)
}
