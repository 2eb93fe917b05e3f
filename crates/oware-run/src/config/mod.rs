//! A run's settings. Each is one field, with its doc, default and range.

pub mod device;
mod explain;
mod layers;
mod length;
mod presets;
mod resume;
mod sections;
mod validate;
mod values;

use documented::DocumentedFields;
use garde::Validate;
pub use layers::Layers;
use length::LENGTH_KEYS;
pub use length::{Length, RunBudget};
use oware_core::{Rules, SeedsPerPit, text};
use oware_host::workers::MAX_THREADS;
use oware_net::Architecture;
use oware_selfplay::Recipe;
pub use sections::{Cluster, Evaluation, Learning, Output, Replay};
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;
use validate::within;

/// The version of the config format that this build writes, and the newest that it reads.
const FORMAT_VERSION: u32 = 1;
pub(crate) const MAX_FILE_BYTES: u64 = 1 << 20;

/// Every setting, checked. [`Layers::resolve`] makes one.
#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, SmartDefault, Validate, DocumentedFields,
)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
pub struct Config {
    /// The version of this file's format.
    #[default(FORMAT_VERSION)]
    #[garde(custom(within(1..=FORMAT_VERSION)))]
    format_version: u32,
    /// oware, abapa, awari-antilles, awari-oracle or bantumi.
    rules: Rules,
    /// 1 to 4. Fewer make a smaller game, which a table can solve whole, and which gets no rating.
    #[default(4)]
    #[garde(custom(within(1..=4)))]
    seeds_per_pit: u64,
    /// All randomness flows from this.
    seed: u64,
    /// The run's total budget. Give `samples = N` or `iterations = N` instead for a run that repeats bit for bit.
    #[default(Some("2m".into()))]
    time: Option<String>,
    /// The run's total budget, in place of a time. A seed then always gives the same weights.
    #[garde(inner(custom(within(1..=1_000_000_000))))]
    iterations: Option<u64>,
    /// The same in samples from self-play, which compares runs whose iterations differ in size.
    #[garde(inner(custom(within(1..=1_000_000_000_000))))]
    samples: Option<u64>,
    /// 0 means one for each core. It changes the speed and never the result of an iteration.
    #[garde(custom(within(0..=MAX_THREADS)))]
    threads: usize,
    /// Where the network learns: cpu, or wgpu or cuda in a build with that feature.
    #[default("cpu")]
    #[garde(custom(|name: &str, (): &()| device::check(name).map_err(garde::Error::new)))]
    device: String,
    /// A checkpoint or run folder to take the first weights from, and with them the network's shape.
    /// Empty means random weights.
    init: String,
    /// The network's shape.
    #[default(Architecture::new([512, 32]).with_version(2))]
    network: Architecture,
    /// How games are played.
    #[garde(dive)]
    selfplay: Recipe,
    /// Which samples are learned from.
    #[garde(dive)]
    replay: Replay,
    /// How they are learned.
    #[garde(dive)]
    learner: Learning,
    /// Games that are played on Ray.
    #[garde(dive)]
    cluster: Cluster,
    /// Measuring the network. None of it affects training.
    #[garde(dive)]
    evaluation: Evaluation,
    /// What is kept.
    #[garde(dive)]
    output: Output,
}

impl Config {
    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The size of the game.
    pub fn seeds_per_pit(&self) -> SeedsPerPit {
        SeedsPerPit::try_from(self.seeds_per_pit as u8).unwrap_or_default()
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The threads asked for; 0 means one for each core.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The name of the device.
    pub fn device(&self) -> &str {
        &self.device
    }

    /// Where the first weights come from, unless they are random.
    pub fn init(&self) -> Option<&str> {
        Some(self.init.as_str()).filter(|path| !path.is_empty())
    }

    /// The network's shape.
    pub fn architecture(&self) -> &Architecture {
        &self.network
    }

    /// The `[selfplay]` section.
    pub fn selfplay(&self) -> &Recipe {
        &self.selfplay
    }

    /// The `[replay]` section.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The `[learner]` section.
    pub fn learner(&self) -> &Learning {
        &self.learner
    }

    /// The `[cluster]` section.
    pub fn cluster(&self) -> &Cluster {
        &self.cluster
    }

    /// The `[evaluation]` section.
    pub fn evaluation(&self) -> &Evaluation {
        &self.evaluation
    }

    /// The `[output]` section.
    pub fn output(&self) -> &Output {
        &self.output
    }

    /// The most games for the rating once the run has ended.
    pub fn final_games(&self) -> usize {
        self.evaluation.final_games
    }

    /// The run's total length.
    pub fn length(&self) -> Length {
        match (self.time.as_deref().map(text::parse_duration), self.samples) {
            (Some(Ok(time)), _) => Length::Time(time),
            (_, Some(samples)) => Length::Samples(samples),
            _ => Length::Iterations(self.iterations.unwrap_or(1)),
        }
    }

    /// The same, with a length in samples as roughly the iterations that it takes.
    pub fn budget(&self) -> RunBudget {
        const SAMPLES_PER_GAME: u64 = 100;
        match self.length() {
            Length::Time(time) => RunBudget::Time(time),
            Length::Iterations(count) => RunBudget::Iterations(count),
            Length::Samples(count) => {
                RunBudget::Iterations(count.div_ceil(SAMPLES_PER_GAME * self.selfplay.games))
            }
        }
    }

    /// The settings as a config file.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("checked settings are valid TOML")
    }

    /// How games are played once `progress`, from 0 to 1, of the run is over.
    pub fn selfplay_at(&self, progress: f64) -> oware_selfplay::Settings {
        self.selfplay.at(self.rules, progress)
    }

    /// The same, with the size of the game.
    pub fn setup_at(&self, progress: f64) -> oware_selfplay::Setup {
        self.selfplay_at(progress).starting_with(self.seeds_per_pit())
    }

    /// The learning rate once `progress` of the run is over.
    pub fn learning_rate_at(&self, progress: f64) -> f64 {
        let Learning { learning_rate: first, final_learning_rate: last, .. } = self.learner;
        first + (last - first) * progress
    }
}
