//! The sections of a config. `[selfplay]` is [`oware_selfplay::Settings`].

use std::path::PathBuf;

use documented::DocumentedFields;
use garde::Validate;
use oware_selfplay::within;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::values::optional_path;

/// Where a network learns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DeviceKind {
    /// The CPU, which every build has.
    #[default]
    Cpu,
    /// A GPU, through Vulkan, Metal or DirectX 12.
    Wgpu,
    /// An NVIDIA GPU.
    Cuda,
}

impl DeviceKind {
    /// Its name in a config, which is also that of a GPU's cargo feature.
    pub fn name(self) -> &'static str {
        DEVICE_NAMES[self as usize]
    }
}

pub(super) const DEVICE_NAMES: [&str; 3] = ["cpu", "wgpu", "cuda"];

/// A config's `[replay]` section.
#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, SmartDefault, Validate, DocumentedFields,
)]
pub struct ReplaySettings {
    /// The most samples kept, at 32 bytes each in memory and on disk.
    #[default(3_000_000)]
    #[garde(custom(within(1..=4_000_000_000)))]
    pub capacity: usize,
    /// The share of all samples so far that is kept. Less forgets weak play sooner, and overfits sooner.
    #[default(0.2)]
    #[garde(custom(within(0.001..=1.0)))]
    pub window: f64,
    /// How often each sample is learned from, on average. More moves time from playing to learning.
    #[default(2.5)]
    #[garde(custom(within(0.01..=1000.0)))]
    pub reuse: f64,
    /// An endgame table from `oware solve`, whose exact values replace the targets of the samples that it
    /// covers. Its held-out boards, which accuracy is measured on, are then left out. Empty means none.
    #[garde(skip)]
    #[serde(with = "optional_path")]
    pub table: Option<PathBuf>,
    /// Boards drawn at random from that table for each sample from a game. About half of them become
    /// samples. They teach the endings that good play avoids, and cost no search.
    #[garde(custom(within(0.0..=100.0)))]
    pub table_draws: f64,
}

/// A config's `[learner]` section.
#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, SmartDefault, Validate, DocumentedFields,
)]
pub struct LearnerSettings {
    /// Samples in each step of AdamW. Smaller takes more steps, at a higher cost for each sample.
    #[default(1024)]
    #[garde(custom(within(1..=1_000_000)))]
    pub batch_size: usize,
    /// The learning rate at the start of the run.
    #[default(0.004)]
    #[garde(custom(within(0.0..=1e9)))]
    pub learning_rate: f64,
    /// The same at its end, reached evenly.
    #[default(0.0001)]
    #[garde(custom(within(0.0..=1e9)))]
    pub final_learning_rate: f64,
    /// Pulls weights towards zero, against overfitting.
    #[default(0.06)]
    #[garde(custom(within(0.0..=100.0)))]
    pub weight_decay: f64,
    /// The weight of the value's loss, beside the policy's 1.
    #[default(4.0)]
    #[garde(custom(within(0.0..=1000.0)))]
    pub value_weight: f64,
    /// The weight of the margin's. With 0, self-play ignores margins too.
    #[default(3.0)]
    #[garde(custom(within(0.0..=1000.0)))]
    pub margin_weight: f64,
    /// The weight of the first layer's mean activation in the loss. Search skips idle units, so more
    /// makes the network faster, until it costs accuracy.
    #[default(0.08)]
    #[garde(custom(within(0.0..=1000.0)))]
    pub sparsity: f64,
}

/// A config's `[cluster]` section.
#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, SmartDefault, Validate, DocumentedFields,
)]
pub struct ClusterSettings {
    /// On Ray, how many iterations ahead of the learner games may be played. More keeps more workers busy,
    /// with older weights. 0 gives the games that the fast evaluator plays locally.
    #[default(24)]
    #[garde(custom(within(0..=1000)))]
    pub max_staleness: u64,
}

/// A config's `[evaluation]` section.
#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, SmartDefault, Validate, DocumentedFields,
)]
pub struct EvaluationSettings {
    /// Strength is measured during the run by short matches against this player.
    #[default("minimax:depth=8,eval=positional")]
    #[garde(skip)]
    pub opponent: String,
    /// The games in each of those matches. 0 leaves the match out.
    #[default(40)]
    #[garde(custom(within(0..=1_000_000)))]
    pub games: usize,
    /// The games against the rating ladder that go with each of those matches. 64 give about ±100 Elo, and
    /// four times as many half of that. 0 leaves the rating out.
    #[default(64)]
    #[garde(custom(within(0..=1_000_000)))]
    pub rating_games: usize,
    /// The network's simulations for each move in all these games.
    #[default(100)]
    #[garde(custom(within(0..=1_000_000)))]
    pub simulations: u64,
    /// An endgame table from `oware solve`, to also log the accuracy. Nothing is learned from it. Empty
    /// means none.
    #[garde(skip)]
    #[serde(with = "optional_path")]
    pub table: Option<PathBuf>,
    /// Whether to also log the accuracy on the shipped solved positions, in a game that has them:
    /// bantumi, and awari-oracle with 3 or 4 seeds per pit. Nothing is learned from them.
    #[default(true)]
    #[garde(skip)]
    pub solved_positions: bool,
    /// The positions that the accuracy is measured on.
    #[default(1000)]
    #[garde(custom(within(1..=1_000_000)))]
    pub positions: usize,
    /// Measures each time the run passes a multiple of this many samples, on any machine, and off the
    /// run's clock. 0 leaves it to `share`.
    #[garde(custom(within(0..=1_000_000_000_000)))]
    pub every_samples: u64,
    /// Otherwise, the share of the run's time that measuring may take. Its start, its end, and any quarter of
    /// it that this leaves unmeasured get a point off the clock. 0 turns all that off.
    #[default(0.05)]
    #[garde(custom(within(0.0..=0.5)))]
    pub share: f64,
    /// The most games for the rating that the run ends with, which stops at ±30 Elo. 0 turns it off.
    #[default(600)]
    #[garde(custom(within(0..=1_000_000)))]
    pub final_games: usize,
}

/// A config's `[output]` section.
#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, SmartDefault, Validate, DocumentedFields,
)]
pub struct OutputSettings {
    /// How many numbered checkpoints to keep, spread over the run, beside one for each time that its
    /// strength was measured. 0 keeps only the latest.
    #[default(10)]
    #[garde(custom(within(0..=10_000)))]
    pub keep_checkpoints: usize,
    /// The share of the self-play games to keep, in `selfplay-games.csv`. Each takes a byte a ply, and 25 more.
    #[garde(custom(within(0.0..=1.0)))]
    pub games: f64,
}
