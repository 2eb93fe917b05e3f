//! The limits on settings, and the combinations that make no sense.

use oware_arena::{MAX_GAMES, PlayerSpec, accuracy::MAX_POSITIONS};
use oware_core::text;
use oware_env::workers::{self, MAX_THREADS};
use oware_net::ShapeError;
use oware_selfplay::{Sample, Settings};

use super::Config;
use crate::Device;

impl Config {
    /// Every key with a value that can't be used, and why.
    pub(super) fn problems(&self) -> Vec<(&'static str, String)> {
        let mut problems = self.out_of_range();
        let sizes_are_sane = problems.is_empty() && self.network.validate().is_ok();
        let mut check = |key, result: Result<(), String>| {
            problems.extend(result.err().map(|problem| (key, problem)))
        };
        let at_most = |value: f64, other: &str, limit: f64| {
            if value > limit {
                Err(format!("is {value}, but can't exceed {other}, which is {limit}"))
            } else {
                Ok(())
            }
        };
        let (play, learner) = (&self.selfplay, &self.learner);
        if let Err(ShapeError { field, problem, .. }) = self.network.validate() {
            check(
                if field == "blocks" { "network.blocks" } else { "network.hidden" },
                Err(problem),
            );
        }
        check("device", Device::check(&self.device));
        check("selfplay.evaluator", check_evaluator(&play.evaluator));
        check(
            "learner.batch_size",
            at_most(learner.batch_size as f64, "replay.capacity", self.replay.capacity as f64),
        );
        check(
            "selfplay.opening_plies",
            at_most(
                play.opening_plies as f64,
                "half of selfplay.ply_limit",
                (play.ply_limit / 2) as f64,
            ),
        );
        let opponent = self.evaluation.opponent.parse::<PlayerSpec>();
        check(
            "evaluation.opponent",
            opponent.map(drop).map_err(|error| format!("is not a player: {error}")),
        );
        if sizes_are_sane {
            problems.extend(self.check_memory());
        }
        problems
    }

    fn out_of_range(&self) -> Vec<(&'static str, String)> {
        let (play, learner, evaluation) = (&self.selfplay, &self.learner, &self.evaluation);
        let shared = |key: &'static str, value: f64| {
            let name = key.trim_start_matches("selfplay.").trim_start_matches("final_");
            let (min, max) = Settings::range(name).expect("self-play knows its own settings");
            (key, value, min, max)
        };
        let ranges = [
            ("format_version", f64::from(self.format_version), 1.0, 1e9),
            ("iterations", self.iterations.unwrap_or(1) as f64, 1.0, 1e9),
            ("threads", self.threads as f64, 0.0, MAX_THREADS as f64),
            shared("selfplay.games", play.games as f64),
            shared("selfplay.concurrent_games", play.concurrent_games as f64),
            shared("selfplay.simulations", play.simulations as f64),
            shared("selfplay.final_simulations", play.final_simulations as f64),
            shared("selfplay.c_puct", play.c_puct),
            shared("selfplay.first_play_reduction", play.first_play_reduction),
            shared("selfplay.margin_utility", play.margin_utility),
            shared("selfplay.noise_alpha", play.noise_alpha),
            shared("selfplay.noise_share", play.noise_share),
            shared("selfplay.temperature", play.temperature),
            shared("selfplay.temperature_plies", play.temperature_plies as f64),
            shared("selfplay.opening_plies", play.opening_plies as f64),
            shared("selfplay.ply_limit", play.ply_limit as f64),
            shared("selfplay.policy_temperature", play.policy_temperature),
            shared("selfplay.lambda", play.lambda),
            ("cluster.max_staleness", self.cluster.max_staleness as f64, 0.0, 1000.0),
            ("replay.capacity", self.replay.capacity as f64, 1.0, 4e9),
            ("replay.window", self.replay.window, 0.001, 1.0),
            ("replay.reuse", self.replay.reuse, 0.01, 1000.0),
            ("learner.batch_size", learner.batch_size as f64, 1.0, 1e6),
            ("learner.learning_rate", learner.learning_rate, 0.0, 1e9),
            ("learner.final_learning_rate", learner.final_learning_rate, 0.0, 1e9),
            ("learner.weight_decay", learner.weight_decay, 0.0, 100.0),
            ("learner.value_weight", learner.value_weight, 0.0, 1000.0),
            ("learner.margin_weight", learner.margin_weight, 0.0, 1000.0),
            ("learner.sparsity", learner.sparsity, 0.0, 1000.0),
            ("evaluation.games", evaluation.games as f64, 1.0, MAX_GAMES as f64),
            ("evaluation.simulations", evaluation.simulations as f64, 0.0, 1e6),
            ("evaluation.positions", evaluation.positions as f64, 1.0, MAX_POSITIONS as f64),
            ("evaluation.share", evaluation.share, 0.0, 0.5),
            ("evaluation.final_games", evaluation.final_games as f64, 0.0, MAX_GAMES as f64),
            ("output.keep_checkpoints", self.output.keep_checkpoints as f64, 0.0, 10_000.0),
        ];
        let outside =
            ranges.into_iter().filter(|&(_, value, min, max)| !(min..=max).contains(&value));
        outside
            .map(|(key, value, min, max)| {
                (key, format!("must be from {min} to {max}, not {value}"))
            })
            .collect()
    }

    /// Blames the largest part of the run's memory if the whole won't fit this machine.
    fn check_memory(&self) -> Option<(&'static str, String)> {
        // Weights, gradients and Adam's moments, with the copies made to step and to save them.
        const BYTES_PER_PARAMETER: f64 = 64.0;
        // An activation and its gradient, before and after ReLU.
        const BYTES_PER_UNIT: f64 = 24.0;
        const BYTES_PER_TREE_NODE: f64 = 800.0;
        // A small tree keeps its garbage.
        const SMALLEST_TREE_BYTES: f64 = 1e5;
        const SAMPLES_PER_GAME: f64 = 200.0;
        let (sample, play) = (size_of::<Sample>() as f64, &self.selfplay);
        let units = self.network.widths().sum::<usize>() + 64;
        let tree = play.simulations.max(play.final_simulations) as f64 * BYTES_PER_TREE_NODE;
        let trees = if play.is_batched() {
            let games = (play.concurrent_games as f64).min(play.games as f64);
            ("selfplay.concurrent_games", games * tree.max(SMALLEST_TREE_BYTES))
        } else {
            ("selfplay.simulations", workers::thread_count(self.threads) as f64 * tree)
        };
        let parts = [
            ("replay.capacity", self.replay.capacity as f64 * sample),
            ("network.hidden", self.network.parameters() as f64 * BYTES_PER_PARAMETER),
            ("learner.batch_size", self.learner.batch_size as f64 * units as f64 * BYTES_PER_UNIT),
            ("selfplay.games", play.games as f64 * SAMPLES_PER_GAME * sample),
            trees,
        ];
        let (needed, available) = (
            parts.iter().map(|part| part.1).sum::<f64>(),
            oware_endgame::resources::memory()? as f64,
        );
        let (largest, _) = parts.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        (needed > available).then(|| {
            let (needed, available) = (needed / 1e9, available / 1e9);
            (largest, format!("is too large: the run needs about {needed:.1} GB of memory, and this machine has {available:.1} GB"))
        })
    }
}

fn check_evaluator(name: &str) -> Result<(), String> {
    const NAMES: [&str; 2] = ["fast", "batched"];
    if NAMES.contains(&name) {
        Ok(())
    } else {
        Err(format!("has an {}", text::unknown("evaluator", name, &NAMES)))
    }
}
