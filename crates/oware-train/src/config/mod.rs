//! A run's settings. `configs/quick.toml` holds the defaults and explains every key.

mod layers;
mod validate;

use std::time::Duration;

pub use layers::Layers;
use oware_core::{Rules, text};
use oware_net::Architecture;
use oware_search::Exploration;
use serde::{Deserialize, Serialize};

/// The version of the config format that this build writes, and the newest that it reads.
const FORMAT_VERSION: u32 = 1;

/// How long a run is, in total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunBudget {
    /// Wall time.
    Time(Duration),
    /// Iterations, which makes the run repeatable.
    Iterations(u64),
}

/// Every setting, checked. [`Layers::resolve`] makes one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    format_version: u32,
    pub(crate) rules: Rules,
    pub(crate) seed: u64,
    time: Option<String>,
    iterations: Option<u64>,
    pub(crate) threads: usize,
    pub(crate) device: String,
    pub(crate) init: String,
    pub(crate) network: Architecture,
    pub(crate) selfplay: SelfPlay,
    pub(crate) replay: Replay,
    pub(crate) learner: Learning,
    pub(crate) cluster: Cluster,
    pub(crate) evaluation: Evaluation,
    pub(crate) output: Output,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SelfPlay {
    pub games: u64,
    evaluator: String,
    pub concurrent_games: usize,
    simulations: u64,
    final_simulations: u64,
    c_puct: f64,
    first_play_reduction: f64,
    margin_utility: f64,
    noise_alpha: f64,
    noise_share: f64,
    temperature: f64,
    temperature_plies: u64,
    opening_plies: u64,
    ply_limit: u64,
    policy_temperature: f64,
    lambda: f64,
}

impl SelfPlay {
    pub fn is_batched(&self) -> bool {
        self.evaluator == "batched"
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cluster {
    pub max_staleness: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    pub capacity: usize,
    pub window: f64,
    pub reuse: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Learning {
    pub batch_size: usize,
    learning_rate: f64,
    final_learning_rate: f64,
    pub weight_decay: f64,
    pub value_weight: f64,
    pub margin_weight: f64,
    pub sparsity: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Evaluation {
    pub opponent: String,
    pub games: usize,
    pub simulations: u64,
    pub table: String,
    pub positions: usize,
    pub share: f64,
    pub final_games: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Output {
    pub keep_checkpoints: usize,
}

impl Config {
    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The threads asked for; 0 means one for each core.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The network's shape.
    pub fn architecture(&self) -> &Architecture {
        &self.network
    }

    /// The games against each minimax depth once the run has ended.
    pub fn final_games(&self) -> usize {
        self.evaluation.final_games
    }

    /// The run's total length.
    pub fn budget(&self) -> RunBudget {
        match self.time.as_deref().map(text::parse_duration) {
            Some(Ok(time)) => RunBudget::Time(time),
            _ => RunBudget::Iterations(self.iterations.unwrap_or(1)),
        }
    }

    /// The settings as a config file.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("checked settings are valid TOML")
    }

    /// How games are played once `progress`, from 0 to 1, of the run is over.
    pub fn selfplay_at(&self, progress: f64) -> oware_selfplay::Settings {
        let own = &self.selfplay;
        let simulations = between(own.simulations as f64, own.final_simulations as f64, progress);
        oware_selfplay::Settings {
            rules: self.rules,
            simulations: simulations.round() as u64,
            exploration: Exploration::Puct {
                c: own.c_puct as f32,
                first_play_reduction: own.first_play_reduction as f32,
                margin_utility: own.margin_utility as f32,
            },
            noise_alpha: own.noise_alpha as f32,
            noise_share: own.noise_share as f32,
            temperature: own.temperature as f32,
            temperature_plies: own.temperature_plies as u32,
            opening_plies: own.opening_plies as u32,
            ply_limit: own.ply_limit as u32,
            policy_temperature: own.policy_temperature as f32,
            lambda: own.lambda as f32,
        }
    }

    /// The learning rate once `progress` of the run is over.
    pub fn learning_rate_at(&self, progress: f64) -> f64 {
        between(self.learner.learning_rate, self.learner.final_learning_rate, progress)
    }
}

fn between(start: f64, end: f64, progress: f64) -> f64 {
    start + (end - start) * progress
}
