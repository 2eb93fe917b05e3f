//! The settings and the log of another learner, which a [`Logger`](crate::Logger) writes.

use std::collections::BTreeMap;

use oware_core::{Rules, SeedsPerPit, Variant};
use serde::{Deserialize, Serialize};
use toml::Table;

use crate::{Losses, Metrics, Rated};

/// The `config.toml` of such a run. Its `logged` table tells it from one of the trainer's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoggedConfig {
    /// See [`FORMAT_VERSION`](Self::FORMAT_VERSION).
    pub format_version: u32,
    /// The rule set.
    pub rules: Rules,
    /// The size of the game.
    pub seeds_per_pit: SeedsPerPit,
    /// The learner's own settings.
    pub logged: Table,
}

impl LoggedConfig {
    /// The version that this build writes, and the newest that it reads.
    pub const FORMAT_VERSION: u32 = 1;

    /// The config of a learner with these `settings`.
    pub fn new(Variant { rules, seeds_per_pit }: Variant, settings: Table) -> Self {
        Self { format_version: Self::FORMAT_VERSION, rules, seeds_per_pit, logged: settings }
    }

    /// The random seed, if the learner has a setting of that name.
    pub(crate) fn seed(&self) -> Option<u64> {
        self.logged.get("seed")?.as_integer()?.try_into().ok()
    }
}

/// One line of its `metrics.jsonl`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct LoggedLine {
    pub format_version: u32,
    pub iteration: u64,
    pub seconds: f64,
    pub samples: u64,
    #[serde(flatten)]
    pub rating: Option<Rated>,
    /// A figure that was not finite is null.
    pub values: BTreeMap<String, Option<f64>>,
}

impl LoggedLine {
    /// Itself as a line of the trainer's, in which whatever it doesn't give is not a number.
    pub(crate) fn to_metrics(&self) -> Metrics {
        let mut others = BTreeMap::from_iter(
            self.values.iter().filter_map(|(name, value)| Some((name.clone(), (*value)?))),
        );
        let mut take = |name: &str| others.remove(name).unwrap_or(f64::NAN);
        Metrics {
            format_version: self.format_version,
            iteration: self.iteration,
            seconds: self.seconds,
            samples: self.samples,
            rating: self.rating,
            games: take("games") as u64,
            flops: Some(take("flops")).filter(|flops| flops.is_finite()),
            learning_rate: f64::NAN,
            losses: Some(Losses {
                policy_loss: take("policy_loss") as f32,
                value_loss: take("value_loss") as f32,
                margin_loss: take("margin_loss") as f32,
                entropy: take("entropy") as f32,
            }),
            held_out_loss: Some(take("held_out_loss") as f32),
            game_length: take("game_length"),
            draw_rate: take("draw_rate"),
            south_win_rate: take("south_win_rate"),
            truncation_rate: f64::NAN,
            samples_per_second: take("samples_per_second"),
            simulations_per_second: take("simulations_per_second"),
            opening_policy: [f32::NAN; 6],
            others,
            ..Metrics::default()
        }
    }
}
