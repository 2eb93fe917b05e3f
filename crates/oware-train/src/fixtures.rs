//! An iteration's games, for any thread that has time to play one.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use oware_core::SyncMonitor;
use oware_core::random::Stream;
use oware_host::Effort;
use oware_net::{FastEvaluator, FastWeights};
use oware_selfplay::{Episode, PlayedGame, Setup};
use rand::SeedableRng;

use crate::iteration::Iteration;

pub struct Fixtures<'a> {
    setup: Setup,
    weights: Arc<FastWeights>,
    stop: &'a SyncMonitor<'a>,
    seeds: Vec<u64>,
    taken: AtomicUsize,
    /// Each with its place among the seeds.
    played: Mutex<Vec<(usize, PlayedGame, Effort)>>,
}

impl<'a> Fixtures<'a> {
    pub fn new(iteration: Iteration<'a>, weights: Arc<FastWeights>) -> Self {
        Self {
            setup: iteration.config.setup_at(iteration.progress),
            weights,
            stop: iteration.stop,
            seeds: iteration.seeds().collect(),
            taken: AtomicUsize::new(0),
            played: Mutex::default(),
        }
    }

    /// Plays games until all have been taken.
    pub fn play(&self) {
        let mut evaluator = None;
        let next = || {
            let place = self.taken.fetch_add(1, Relaxed);
            let stream = Stream::seed_from_u64(*self.seeds.get(place)?);
            let (game, effort) = Effort::of(|| {
                let evaluator = evaluator
                    .get_or_insert_with(|| FastEvaluator::new(self.weights.clone()).cached());
                Episode::set_up(self.setup, stream).play_out(evaluator, self.stop)
            });
            Some((place, game?, effort))
        };
        let played = Vec::from_iter(std::iter::from_fn(next));
        self.played.lock().expect("extending doesn't panic").extend(played);
    }

    /// The games in the order of their seeds, unless they were stopped.
    pub fn finish(self) -> (Option<Vec<PlayedGame>>, Effort) {
        let mut played = self.played.into_inner().expect("extending doesn't panic");
        played.sort_unstable_by_key(|game| game.0);
        let effort = played.iter().map(|game| game.2).sum();
        let is_whole = played.len() == self.seeds.len();
        (is_whole.then(|| played.into_iter().map(|game| game.1).collect()), effort)
    }
}
