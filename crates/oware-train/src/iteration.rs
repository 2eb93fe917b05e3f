//! One iteration: new games are played while the learner works on the earlier ones.
//!
//! The games use the weights from before the iteration, and the learner the samples from before it.
//! Neither waits for the other, and the result doesn't depend on how threads were scheduled.

use std::sync::Arc;

use oware_core::{Side, random};
use oware_net::{FastEvaluator, FastWeights, Weights};
use oware_selfplay::{PlayedGame, ReplayBuffer, SelfPlay};
use rayon::prelude::*;

use crate::{Config, Learner, Losses};

/// What each random stream of a run is for: the first step of its path.
pub enum Purpose {
    Weights,
    Games,
    Batches,
    Evaluation,
}

/// Says whether to give up, from any thread.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

pub struct Iteration<'a> {
    pub config: &'a Config,
    /// 0 is the games that come before any learning.
    pub number: u64,
    /// How much of the run is over, from 0 to 1.
    pub progress: f64,
    pub stop: Stop<'a>,
}

/// A learner after an iteration's steps.
pub struct Learned {
    pub learner: Learner,
    pub weights: Weights,
    pub losses: Option<Losses>,
}

impl Iteration<'_> {
    /// Plays the games, on the current thread pool. Returns `None` if stopped.
    pub fn play(&self, weights: &Weights) -> Option<Vec<PlayedGame>> {
        let (settings, weights) =
            (self.config.selfplay_at(self.progress), Arc::new(FastWeights::new(weights)));
        let player = || SelfPlay::new(settings, FastEvaluator::new(weights.clone()).cached());
        let play = |player: &mut SelfPlay<_>, game: usize| {
            let mut stream = random::stream(
                self.config.seed,
                &[Purpose::Games as u64, self.number, game as u64],
            );
            player.play(&mut stream, &self.stop)
        };
        (0..self.config.selfplay.games as usize)
            .into_par_iter()
            .with_max_len(1)
            .map_init(player, play)
            .collect()
    }

    /// Steps until the learner has seen its due of `samples`, the run's total. Returns `None` if stopped.
    pub fn learn(
        &self,
        mut learner: Learner,
        replay: &ReplayBuffer,
        samples: u64,
    ) -> Option<Learned> {
        // Adam's first estimates are poor, and large steps on them kill units for good.
        const WARM_UP_STEPS: f64 = 20.0;
        let batch_size = self.config.learner.batch_size;
        let due = (samples as f64 * self.config.replay.reuse / batch_size as f64).ceil() as u64;
        let mut losses = Vec::new();
        for step in learner.steps()..due {
            if (self.stop)() {
                return None;
            }
            let batch = replay.draw(
                batch_size,
                &mut random::stream(self.config.seed, &[Purpose::Batches as u64, step]),
            );
            if batch.is_empty() {
                break;
            }
            let warmth = ((step + 1) as f64 / WARM_UP_STEPS).min(1.0);
            losses.push(learner.step(&batch, warmth * self.config.learning_rate_at(self.progress)));
        }
        Some(Learned { weights: learner.weights(), learner, losses: Losses::mean(&losses) })
    }
}

/// Means over the games of an iteration.
pub struct GameStatistics {
    pub length: f64,
    pub draw_rate: f64,
    pub south_win_rate: f64,
    pub truncation_rate: f64,
    pub samples: u64,
    pub simulations: u64,
}

impl GameStatistics {
    pub fn of(games: &[PlayedGame]) -> Self {
        let winners =
            || games.iter().map(|played| played.game.outcome().map(|outcome| outcome.winner()));
        let rate = |wanted| {
            winners().filter(|&winner| winner == wanted).count() as f64 / games.len() as f64
        };
        Self {
            length: games.iter().map(|played| played.game.moves().len()).sum::<usize>() as f64
                / games.len() as f64,
            draw_rate: rate(Some(None)),
            south_win_rate: rate(Some(Some(Side::South))),
            truncation_rate: rate(None),
            samples: games.iter().map(|played| played.samples.len() as u64).sum(),
            simulations: games.iter().map(|played| played.simulations).sum(),
        }
    }
}
