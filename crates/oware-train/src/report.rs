//! What a trainer tells its listeners.

use serde::Serialize;

use crate::Losses;

/// An event in a run. The terminal, `metrics.jsonl` and TensorBoard each consume them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Report {
    /// An iteration has finished.
    Iteration(Box<Metrics>),
    /// Something went wrong that doesn't stop the run.
    Warning(String),
}

/// The result of a short match during the run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/formats.md lists the fields")]
#[non_exhaustive]
pub struct Strength {
    pub opponent: String,
    pub simulations: u64,
    pub games: u64,
    pub score: f64,
    pub score_interval: [f64; 2],
    pub elo: f64,
}

/// How an iteration's games came from a cluster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/formats.md lists the fields")]
#[non_exhaustive]
pub struct Delivery {
    pub staleness: u64,
    pub waiting_seconds: f64,
    pub duplicate_batches: u64,
    pub damaged_batches: u64,
}

/// One line of `metrics.jsonl`. Counts and times are totals; the rest describe one iteration.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/formats.md lists the fields")]
#[non_exhaustive]
pub struct Metrics {
    pub format_version: u32,
    pub iteration: u64,
    pub seconds: f64,
    pub progress: f64,
    pub games: u64,
    pub samples: u64,
    pub learner_steps: u64,
    pub replay_samples: usize,
    pub learning_rate: f64,
    pub simulations_per_move: u64,
    #[serde(flatten)]
    pub losses: Option<Losses>,
    pub game_length: f64,
    pub draw_rate: f64,
    pub south_win_rate: f64,
    pub truncation_rate: f64,
    pub samples_per_second: f64,
    pub simulations_per_second: f64,
    pub opening_policy: [f32; 6],
    pub evaluation_seconds: f64,
    pub saving_seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strength: Option<Strength>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster: Option<Delivery>,
}

impl Metrics {
    pub(crate) const FORMAT_VERSION: u32 = 1;

    /// The values that TensorBoard plots, by tag.
    pub(crate) fn scalars(&self) -> Vec<(&'static str, f64)> {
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
        if let Some(delivery) = self.cluster {
            scalars.extend([
                ("cluster/staleness", delivery.staleness as f64),
                ("cluster/waiting_seconds", delivery.waiting_seconds),
            ]);
        }
        scalars.extend(self.accuracy.map(|accuracy| ("strength/accuracy", accuracy)));
        scalars
    }
}
