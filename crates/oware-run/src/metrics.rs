//! What a run's logs hold.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Means over samples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Losses {
    /// The cross-entropy of the policy against its target, in nats.
    pub policy_loss: f32,
    /// The cross-entropy of the win chance, `(1 + value) / 2`, against its target.
    pub value_loss: f32,
    /// The squared error of the margin, in units of [`MARGIN_SCALE`](oware_net::MARGIN_SCALE) seeds.
    pub margin_loss: f32,
    /// The entropy of the network's policy.
    #[serde(default)]
    pub entropy: f32,
}

impl Losses {
    /// The mean of `steps`, if there are any.
    pub fn mean(steps: &[Self]) -> Option<Self> {
        let mean =
            |part: fn(&Self) -> f32| steps.iter().map(part).sum::<f32>() / steps.len() as f32;
        (!steps.is_empty()).then(|| Self {
            policy_loss: mean(|step| step.policy_loss),
            value_loss: mean(|step| step.value_loss),
            margin_loss: mean(|step| step.margin_loss),
            entropy: mean(|step| step.entropy),
        })
    }

    /// Whether every part is a number.
    pub fn is_finite(&self) -> bool {
        (self.policy_loss + self.value_loss + self.margin_loss).is_finite()
    }
}

/// The result of a short match during the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct Strength {
    pub opponent: String,
    pub simulations: u64,
    /// Whether the network kept its tree between moves, here and in the rating beside this. That is
    /// another player than one who doesn't.
    #[serde(default = "version_1_reuse")]
    pub reuse: bool,
    pub games: u64,
    pub score: f64,
    pub score_interval: [f64; 2],
    #[serde(default)]
    pub elo: f64,
}

fn version_1_reuse() -> bool {
    true
}

/// The network's place on the rating ladder at some point of the run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct Rated {
    #[serde(rename = "rating")]
    pub elo: f64,
    #[serde(rename = "rating_interval")]
    pub elo_interval: [f64; 2],
    #[serde(rename = "rating_games")]
    pub games: u64,
    /// In an earlier log, they are those of the match beside it.
    #[serde(rename = "rating_simulations")]
    pub simulations: Option<u64>,
    pub ladder: u32,
}

/// How the network played before it had learned anything in this run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct Start {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strength: Option<Strength>,
    #[serde(flatten)]
    pub rating: Option<Rated>,
}

/// How the network did on the shipped solved positions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct Solved {
    pub best_moves: f64,
    pub result_kept: Option<f64>,
    pub mean_seeds_lost: Option<f64>,
    pub best_moves_by_phase: BTreeMap<String, f64>,
    pub mean_seeds_lost_by_phase: BTreeMap<String, f64>,
}

/// How an iteration's games came from a cluster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct Delivery {
    pub staleness: u64,
    pub waiting_seconds: f64,
    pub duplicate_batches: u64,
    pub damaged_batches: u64,
}

/// One line of `metrics.jsonl`. Counts and times are totals; the rest describe one iteration.
///
/// A field that an earlier log may lack has a `serde` default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct Metrics {
    #[serde(default)]
    pub format_version: u32,
    #[serde(default)]
    pub iteration: u64,
    pub seconds: f64,
    pub progress: f64,
    pub games: u64,
    pub samples: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evaluations: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flops: Option<f64>,
    #[serde(default)]
    pub learner_steps: u64,
    #[serde(default)]
    pub replay_samples: usize,
    #[serde(default)]
    pub learning_rate: f64,
    #[serde(default)]
    pub simulations_per_move: u64,
    #[serde(flatten)]
    pub losses: Option<Losses>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_out_loss: Option<f32>,
    pub game_length: f64,
    pub draw_rate: f64,
    pub south_win_rate: f64,
    #[serde(default)]
    pub truncation_rate: f64,
    pub samples_per_second: f64,
    pub simulations_per_second: f64,
    pub opening_policy: [f32; 6],
    #[serde(default)]
    pub evaluation_seconds: f64,
    #[serde(default)]
    pub saving_seconds: f64,
    #[serde(default)]
    pub work_seconds: f64,
    #[serde(default)]
    pub learner_seconds: f64,
    #[serde(default)]
    pub critical_path_seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strength: Option<Strength>,
    #[serde(flatten)]
    pub rating: Option<Rated>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<f64>,
    #[serde(flatten)]
    pub solved: Option<Solved>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster: Option<Delivery>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<Start>,
    /// What another learner logged under names of its own.
    #[serde(skip)]
    pub others: BTreeMap<String, f64>,
}

impl Metrics {
    /// The version of the log that this build writes, and the newest that it reads.
    pub const FORMAT_VERSION: u32 = 2;

    /// Whether the network's strength was measured after this iteration.
    pub fn is_measured(&self) -> bool {
        self.strength.is_some()
            || self.rating.is_some()
            || self.accuracy.is_some()
            || self.solved.is_some()
    }

    /// The values that TensorBoard plots, by tag.
    pub(crate) fn scalars(&self) -> Vec<(&str, f64)> {
        let mut scalars = vec![
            ("selfplay/game_length", self.game_length),
            ("selfplay/draw_rate", self.draw_rate),
            ("selfplay/south_win_rate", self.south_win_rate),
            ("selfplay/truncation_rate", self.truncation_rate),
            ("throughput/samples_per_second", self.samples_per_second),
            ("throughput/simulations_per_second", self.simulations_per_second),
            ("schedule/learning_rate", self.learning_rate),
        ];
        if let Some(losses) = self.losses {
            scalars.extend([
                ("loss/policy", losses.policy_loss.into()),
                ("loss/value", losses.value_loss.into()),
                ("loss/margin", losses.margin_loss.into()),
                ("policy/entropy", losses.entropy.into()),
            ]);
        }
        if let Some(strength) = &self.strength {
            scalars.extend([("strength/score", strength.score), ("strength/elo", strength.elo)]);
        }
        if let Some(solved) = &self.solved {
            scalars.push(("strength/best_moves", solved.best_moves));
            scalars.extend(solved.result_kept.map(|share| ("strength/result_kept", share)));
            scalars.extend(solved.mean_seeds_lost.map(|seeds| ("strength/mean_seeds_lost", seeds)));
        }
        if let Some(delivery) = self.cluster {
            scalars.extend([
                ("cluster/staleness", delivery.staleness as f64),
                ("cluster/waiting_seconds", delivery.waiting_seconds),
            ]);
        }
        scalars.extend(self.held_out_loss.map(|loss| ("loss/held_out", loss.into())));
        scalars.extend(self.flops.map(|flops| ("throughput/total_flops", flops)));
        scalars.extend(self.rating.map(|rating| ("strength/rating", rating.elo)));
        scalars.extend(self.accuracy.map(|accuracy| ("strength/accuracy", accuracy)));
        scalars.extend(self.others.iter().map(|(name, &value)| (name.as_str(), value)));
        scalars.retain(|(_, value)| !value.is_nan());
        scalars
    }
}
