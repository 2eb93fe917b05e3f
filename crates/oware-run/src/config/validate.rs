//! Checking settings: each by its own rule, then together, then against the machine.

use garde::Validate;
use oware_host::{resources, workers};
use oware_selfplay::{EvaluatorKind, Sample};

use super::Config;

impl Config {
    /// Every key with a value that can't be used, and why.
    pub(super) fn problems(&self) -> Vec<(String, String)> {
        let found = self.validate().err().map(garde::Report::into_inner).unwrap_or_default();
        let mut problems: Vec<_> = found
            .into_iter()
            .map(|(key, problem)| (key.to_string(), problem.to_string()))
            .collect();
        problems
            .extend(self.length.check().err().map(|problem| (self.length.key().into(), problem)));
        if let Err(shape) = self.network.validate() {
            problems.push((format!("network.{}", shape.field), shape.problem));
        }
        if problems.is_empty() {
            problems.extend(self.check_memory().map(|(key, problem)| (key.into(), problem)));
        }

        let (batch, capacity) = (self.learner.batch_size, self.replay.capacity);
        let (opening, half) = (self.selfplay.opening_plies, self.selfplay.ply_limit / 2);
        for (key, value, other, limit) in [
            ("learner.batch_size", batch, "replay.capacity", capacity),
            (
                "selfplay.opening_plies",
                opening as usize,
                "half of selfplay.ply_limit",
                half as usize,
            ),
        ] {
            if value > limit {
                problems.push((
                    key.into(),
                    format!("is {value}, but can't exceed {other}, which is {limit}"),
                ));
            }
        }
        problems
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
        let trees = if play.evaluator == EvaluatorKind::Batched {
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
        let (needed, available) =
            (parts.iter().map(|part| part.1).sum::<f64>(), resources::memory()? as f64);
        let (largest, _) = parts.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        (needed > available).then(|| {
            let (needed, available) = (needed / 1e9, available / 1e9);
            (largest, format!("is too large: the run needs about {needed:.1} GB of memory, and this machine has {available:.1} GB"))
        })
    }
}
