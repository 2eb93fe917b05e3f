//! An iteration's games, for any thread that has time to play one.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use oware_core::random::Stream;
use oware_host::Effort;
use oware_net::{FastEvaluator, FastWeights};
use oware_selfplay::{Episode, Trajectory};
use parking_lot::Mutex;
use rand::SeedableRng;

use crate::iteration::Iteration;

pub struct GameQueue<'a> {
    iteration: Iteration<'a>,
    weights: Arc<FastWeights>,
    seeds: Vec<u64>,
    taken: AtomicUsize,
    /// Each with its place among the seeds.
    played: Mutex<Vec<(usize, Trajectory, Effort)>>,
}

impl<'a> GameQueue<'a> {
    pub fn new(iteration: Iteration<'a>, weights: Arc<FastWeights>) -> Self {
        Self {
            iteration,
            weights,
            seeds: iteration.seeds().collect(),
            taken: AtomicUsize::new(0),
            played: Mutex::default(),
        }
    }

    /// Plays games until all have been taken.
    pub fn play(&self) {
        let (mut evaluator, Iteration { config, monitor, .. }) = (None, self.iteration);
        let next = || {
            let place = self.taken.fetch_add(1, Relaxed);
            let stream = Stream::seed_from_u64(*self.seeds.get(place)?);
            let (game, effort) = Effort::of(|| {
                let evaluator = evaluator
                    .get_or_insert_with(|| FastEvaluator::new(self.weights.clone()).cached());
                Episode::new(config.variant(), self.iteration.settings(), stream)
                    .play_out(evaluator, monitor)
            });
            Some((place, game?, effort))
        };
        let played = Vec::from_iter(std::iter::from_fn(next));
        self.played.lock().extend(played);
    }

    /// The games in the order of their seeds, unless they were stopped.
    pub fn finish(self) -> (Option<Vec<Trajectory>>, Effort) {
        let mut played = self.played.into_inner();
        played.sort_unstable_by_key(|game| game.0);
        let effort = played.iter().map(|game| game.2).sum();
        let is_whole = played.len() == self.seeds.len();
        (is_whole.then(|| played.into_iter().map(|game| game.1).collect()), effort)
    }
}
