//! One iteration: new games are played while the learner works on the earlier ones.
//!
//! The games use the weights from before the iteration, and the learner the samples from before it.
//! Neither waits for the other, and the result doesn't depend on how threads were scheduled.

use std::sync::Arc;

use oware_core::{Board, Evaluator, Side, SyncMonitor, random};
use oware_host::{Effort, Ledger, team};
use oware_net::{FastEvaluator, FastWeights, Weights};
use oware_run::{Config, Losses};
use oware_selfplay::{ReplayBuffer, Sample, Settings, Trajectory};

use crate::{Learner, learner::PendingLosses};

/// What each random stream of a run is for: the first step of its path.
pub enum Purpose {
    Weights,
    Games,
    Batches,
    Evaluation,
    Draws,
}

#[derive(Clone, Copy)]
pub struct Iteration<'a> {
    pub config: &'a Config,
    /// 0 is the games that come before any learning.
    pub number: u64,
    /// How much of the run is over, from 0 to 1.
    pub progress: f64,
    pub monitor: &'a SyncMonitor<'a>,
}

/// A learner, with its weights as the rest of the run reads them.
pub struct Agent {
    pub learner: Learner,
    pub weights: Weights,
    pub fast: Arc<FastWeights>,
}

impl Agent {
    pub fn new(learner: Learner) -> Self {
        let weights = learner.weights();
        Self { fast: Arc::new(FastWeights::new(&weights)), weights, learner }
    }
}

/// The outcome of an iteration's steps.
pub struct Learned {
    pub agent: Agent,
    pub losses: Option<Losses>,
    /// Whether the losses and the weights are all numbers.
    pub is_sound: bool,
    pub effort: Effort,
}

impl Iteration<'_> {
    /// How its games are played.
    pub fn settings(&self) -> Settings {
        self.config.selfplay_at(self.progress)
    }

    /// The seed of each game.
    pub fn seeds(self) -> impl ExactSizeIterator<Item = u64> {
        let (seed, number) = (self.config.seed, self.number);
        (0..self.config.selfplay.games as usize).map(move |game| {
            random::derive_seed(seed, &[Purpose::Games as u64, number, game as u64])
        })
    }

    /// Steps until the learner has seen its due of `samples`, the run's total, on every thread of the
    /// current pool. Returns `None` if stopped.
    pub fn learn(
        &self,
        mut learner: Learner,
        replay: &ReplayBuffer,
        samples: u64,
    ) -> Option<Learned> {
        // Adam's first estimates are poor, and large steps on them kill units for good.
        const WARM_UP_STEPS: f64 = 20.0;
        // Reading losses waits for a GPU. Never to wait would let work pile up ahead of a stop.
        const STEPS_IN_FLIGHT: usize = 32;
        let batch_size = self.config.learner.batch_size;
        let due = (samples as f64 * self.config.replay.reuse / batch_size as f64).ceil() as u64;
        let mut ledger = Ledger::open();
        let mut steps = (learner.steps()..due).filter(|_| !replay.is_empty()).map(|step| {
            let mut stream = random::stream(self.config.seed, &[Purpose::Batches as u64, step]);
            let batch = replay.draw(batch_size, &mut stream);
            let warmth = ((step + 1) as f64 / WARM_UP_STEPS).min(1.0);
            let rate = warmth * self.config.learning_rate_at(self.progress);
            (!self.monitor.should_stop()).then(|| learner.timed_step(&batch, rate, &mut ledger))
        });
        let losses = team::on_call(|| {
            let mut losses = Vec::new();
            loop {
                let pending: Vec<_> =
                    steps.by_ref().take(STEPS_IN_FLIGHT).collect::<Option<_>>()?;
                if pending.is_empty() {
                    return Some(Losses::mean(&losses));
                }
                losses.extend(pending.into_iter().map(PendingLosses::read));
            }
        })?;
        let agent = Agent::new(learner);
        let is_sound = losses.is_none_or(|losses| losses.is_finite()) && agent.weights.is_sound();
        Some(Learned { agent, losses, is_sound, effort: ledger.total() })
    }
}

/// The policy's and the value's cross-entropies on a spread of the samples of `games`, which the
/// network of `agent` has yet to learn from.
pub fn held_out_loss(agent: &Agent, games: &[Trajectory]) -> Option<f32> {
    // Nothing else runs meanwhile, so it takes few.
    const MOST_SAMPLES: usize = 256;
    const SHORTEST_STRIDE: usize = 16;
    let samples = || games.iter().flat_map(|played| &played.samples);
    let stride = samples().count().div_ceil(MOST_SAMPLES).max(SHORTEST_STRIDE);
    let mut evaluator = FastEvaluator::new(agent.fast.clone());
    let loss = |sample: &Sample| {
        let board = Board::from_observation(*sample.observation()).ok()?;
        Some(sample.cross_entropy(&evaluator.evaluate(board, sample.legal())))
    };
    let losses = Vec::from_iter(samples().step_by(stride).filter_map(loss));
    (!losses.is_empty()).then(|| losses.iter().sum::<f32>() / losses.len() as f32)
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
    pub fn of(games: &[Trajectory]) -> Self {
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
