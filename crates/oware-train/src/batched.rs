//! A run's games, with the batched evaluator.

use oware_core::{Board, random::Stream};
use oware_run::Config;
use oware_search::Leaf;
use oware_selfplay::{Cohorts, Episode, Trajectory};
use rand::SeedableRng;
use rayon::ThreadPool;

use crate::{DenseModel, Device, Learner, iteration::Iteration};

/// On a GPU, the games that an iteration leaves unfinished go on in the next, with its weights, so that
/// batches stay full. They are not saved. On the CPU each plays all its own, so that a resumed run repeats.
pub struct BatchedGames {
    device: Device,
    /// With the iteration whose games were the first that they started.
    cohorts: Option<(Cohorts, u64)>,
}

impl BatchedGames {
    pub fn new(device: &Device) -> Self {
        Self { device: device.clone(), cohorts: None }
    }

    fn model(&self, learner: &Learner, config: &Config) -> DenseModel {
        learner
            .batched(&self.device)
            .padded_to(config.selfplay.cohort(config.selfplay.games as usize).get())
    }

    /// A forward pass like those of its games, for a GPU to tune its kernels on.
    pub fn rehearsal(&self, learner: &Learner, config: &Config) -> impl Fn() + use<> {
        let leaf = Leaf { board: Board::START, legal: Board::START.legal_actions(config.rules) };
        let model = self.model(learner, config);
        move || drop(model.evaluate(&[leaf]))
    }

    /// As many games as an iteration has, from a thread of `pool`. Returns `None` if stopped.
    pub fn play(
        &mut self,
        now: &Iteration,
        learner: &Learner,
        pool: &ThreadPool,
    ) -> Option<Vec<Trajectory>> {
        let (config, games) = (now.config, now.config.selfplay.games as usize);
        let fresh = || (Cohorts::new(config.selfplay.cohort(games)), now.number);
        let (mut cohorts, first) = self.cohorts.take().unwrap_or_else(fresh);
        let last = if self.device.is_cpu() { now.number } else { u64::MAX };
        let (next, place) = (first + (cohorts.started() / games) as u64, cohorts.started() % games);
        let seeds =
            (next..=last).flat_map(|number| Iteration { number, ..*now }.seeds()).skip(place);
        let episodes = seeds.map(|seed| {
            Episode::new(config.variant(), now.settings(), Stream::seed_from_u64(seed))
        });
        let model = self.model(learner, config);
        let evaluate = |leaves: &[Leaf]| {
            if now.monitor.should_stop() { Err(()) } else { Ok(model.evaluate(leaves)) }
        };
        let played = cohorts.play(games, episodes, pool, evaluate).ok()?;
        self.cohorts = (!self.device.is_cpu()).then_some((cohorts, first));
        Some(played)
    }
}
