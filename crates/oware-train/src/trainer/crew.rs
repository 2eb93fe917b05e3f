//! Dividing a run's threads between its learner and its games. No result depends on it.

use oware_host::{
    Effort,
    workers::{self, Pool},
};

use crate::{Config, Device, Error};

pub struct Crew {
    /// A thread for each core.
    pub all: Pool,
    /// The threads that learn, in place of as many of the others, and then play too.
    learners: Pool,
    threads: usize,
    is_on_cpu: bool,
    /// The learner's part of the recent work.
    learning_share: f64,
}

impl Crew {
    pub fn new(config: &Config, device: &Device, plays_here: bool) -> Result<Self, Error> {
        let (threads, is_on_cpu) = (workers::thread_count(config.threads()), device.is_cpu());
        // The batched evaluator needs a thread to wait for a GPU on.
        let waiting = usize::from(!is_on_cpu && config.selfplay().is_batched());
        let learners = match (is_on_cpu, plays_here) {
            (false, _) => 1,
            (true, true) => threads.div_ceil(2),
            (true, false) => threads,
        };
        Ok(Self {
            all: workers::pool(threads + waiting)?,
            learners: workers::pool(learners)?,
            threads,
            is_on_cpu,
            learning_share: 0.4,
        })
    }

    /// Runs `learn` on the learners' threads, and `play` on every thread as soon as it is free.
    pub fn learn_and_play<T: Send>(
        &self,
        learn: impl FnOnce() -> T + Send,
        play: impl Fn() + Sync,
    ) -> T {
        self.all.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, thread| {
                if thread.index() >= self.displaced() {
                    play();
                }
            });
            self.learners.install(|| {
                let learned = learn();
                rayon::broadcast(|_| play());
                learned
            })
        })
    }

    /// Runs `learn` on the learners' threads, and `other` on a thread of `all`.
    pub fn learn_beside<A: Send, B: Send>(
        &self,
        learn: impl FnOnce() -> A + Send,
        other: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        let mut result = None;
        let learned = self.all.in_place_scope(|scope| {
            scope.spawn(|_| result = Some(other()));
            self.learners.install(learn)
        });
        (learned, result.expect("the scope waits for it"))
    }

    /// How many threads of `all` make way for the learners.
    fn displaced(&self) -> usize {
        if self.is_on_cpu { self.learners.current_num_threads() } else { 0 }
    }

    /// Gives the learner enough threads to finish before the games do, since those can be shared out
    /// to the last and its steps can't.
    pub fn rebalance(&mut self, learning: Effort, playing: Effort) -> Result<(), Error> {
        let share = learning.work.div_duration_f64(learning.work + playing.work);
        self.learning_share += 0.5 * (share - self.learning_share);
        // A team loses some time to waiting, which makes it worth leaving the games a little idle.
        let needed = 0.9 * self.learning_share * self.threads as f64;
        // Powers of two share out tiles and shards evenly.
        let wanted = (needed.ceil() as usize).next_power_of_two().min(self.threads);
        if self.is_on_cpu && wanted != self.displaced() {
            self.learners = workers::pool(wanted)?;
        }
        Ok(())
    }
}
