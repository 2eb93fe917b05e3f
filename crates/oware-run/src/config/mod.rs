//! A run's settings. Each is one field, with its doc, default and range.

mod explain;
mod layers;
mod length;
mod presets;
mod resume;
mod sections;
mod validate;
mod values;

use std::path::PathBuf;

use documented::DocumentedFields;
use garde::Validate;
pub use layers::Layers;
pub use length::Length;
use oware_core::{Rules, SeedsPerPit, Variant};
use oware_host::workers::MAX_THREADS;
use oware_net::Architecture;
use oware_selfplay::within;
pub use presets::Preset;
pub use sections::{
    ClusterSettings, DeviceKind, EvaluationSettings, LearnerSettings, OutputSettings,
    ReplaySettings,
};
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;
pub(crate) use values::written;

/// The version of the config format that this build writes, and the newest that it reads.
const FORMAT_VERSION: u32 = 1;
pub(crate) const MAX_FILE_BYTES: u64 = 1 << 20;

/// Every setting. [`Layers::resolve`] makes one, and checks it.
#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, SmartDefault, Validate, DocumentedFields,
)]
#[garde(allow_unvalidated)]
pub struct Config {
    /// The version of this file's format.
    #[default(FORMAT_VERSION)]
    #[garde(custom(within(1..=FORMAT_VERSION)))]
    pub format_version: u32,
    /// oware, abapa, awari-antilles, awari-oracle or bantumi.
    pub rules: Rules,
    /// 1 to 4. Fewer make a smaller game, which a table can solve whole, and which gets no rating.
    pub seeds_per_pit: SeedsPerPit,
    /// All randomness flows from this.
    pub seed: u64,
    /// The run's total budget, as one of the keys `time`, `iterations` and `samples`.
    #[serde(flatten)]
    pub length: Length,
    /// Where the defaults of all other keys come from: blink, sprint, quick or long. Unless it is given, it
    /// follows the budget.
    pub preset: Preset,
    /// 0 means one for each core. It changes the speed and never the result of an iteration.
    #[garde(custom(within(0..=MAX_THREADS)))]
    pub threads: usize,
    /// Where the network learns: cpu, or wgpu or cuda in a build with that feature.
    pub device: DeviceKind,
    /// A checkpoint or run folder to take the first weights from, and with them the network's shape.
    /// Empty means random weights.
    #[serde(with = "values::optional_path")]
    pub init: Option<PathBuf>,
    /// The network's shape.
    #[default(Architecture { hidden: vec![512, 32], blocks: 0, version: 3 })]
    pub network: Architecture,
    /// How games are played.
    #[garde(dive)]
    pub selfplay: oware_selfplay::Settings,
    /// Which samples are learned from.
    #[garde(dive)]
    pub replay: ReplaySettings,
    /// How they are learned.
    #[garde(dive)]
    pub learner: LearnerSettings,
    /// Games that are played on Ray.
    #[garde(dive)]
    pub cluster: ClusterSettings,
    /// Measuring the network. None of it affects training.
    #[garde(dive)]
    pub evaluation: EvaluationSettings,
    /// What is kept.
    #[garde(dive)]
    pub output: OutputSettings,
}

impl Config {
    /// The game.
    pub fn variant(&self) -> Variant {
        Variant { rules: self.rules, seeds_per_pit: self.seeds_per_pit }
    }

    /// The settings as a config file.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("checked settings are valid TOML")
    }

    /// How games are played once `progress` of the run is over.
    pub fn selfplay_at(&self, progress: f64) -> oware_selfplay::Settings {
        let mut settings = self.selfplay.at(progress);
        if self.learner.margin_weight == 0.0 {
            settings.margin_utility = 0.0;
        }
        settings
    }

    /// The learning rate once `progress` of the run is over.
    pub fn learning_rate_at(&self, progress: f64) -> f64 {
        let LearnerSettings { learning_rate: first, final_learning_rate: last, .. } = self.learner;
        first + (last - first) * progress
    }
}
