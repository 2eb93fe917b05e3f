//! Dividing a run's threads between its learner and its games. No result depends on it.

use oware_host::{
    Effort,
    workers::{self, Pool},
};
use oware_run::Config;
use oware_selfplay::EvaluatorKind;

use crate::{Device, Error};

pub struct Threads {
    /// A thread for each core.
    pub all: Pool,
    /// The threads that learn, in place of as many of the others, and then play too.
    learners: Pool,
    threads: usize,
    is_on_cpu: bool,
    /// The learner's part of the recent work.
    learning_share: f64,
}

impl Threads {
    pub fn new(config: &Config, device: &Device, plays_here: bool) -> Result<Self, Error> {
        let (threads, is_on_cpu) = (workers::thread_count(config.threads), device.is_cpu());
        // The batched evaluator needs a thread to wait for a GPU on.
        let waiting =
            usize::from(!is_on_cpu && config.selfplay.evaluator == EvaluatorKind::Batched);
        let learning_share = if plays_here { 0.5 } else { 1.0 };
        Ok(Self {
            all: workers::pool(threads + waiting)?,
            learners: workers::pool(if is_on_cpu {
                team_size(learning_share, threads)
            } else {
                1
            })?,
            threads,
            is_on_cpu,
            learning_share,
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

    /// Sizes the learners' team by what an iteration's two halves cost.
    pub fn rebalance(&mut self, learning: Effort, playing: Effort) -> Result<(), Error> {
        let share = learning.work.div_duration_f64(learning.work + playing.work);
        self.learning_share = self.learning_share.midpoint(share);
        let wanted = team_size(self.learning_share, self.threads);
        if self.is_on_cpu && wanted != self.displaced() {
            self.learners = workers::pool(wanted)?;
        }
        Ok(())
    }
}

/// Enough threads to finish learning about when the games do. Too many cost little, since they then
/// play, where too few leave the others idle.
fn team_size(learning_share: f64, threads: usize) -> usize {
    // A larger team loses more to waiting, so it must be clearly needed.
    let needed = (0.9 * learning_share * threads as f64).ceil() as usize;
    // Powers of two share out tiles and shards evenly.
    needed.next_power_of_two().min(threads)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_team_follows_the_learners_share_within_the_threads() {
        let sizes = |threads| [0.0, 0.2, 0.5, 1.0].map(|share| team_size(share, threads));
        assert_eq!([1, 2, 12, 16].map(sizes), [[1; 4], [1, 1, 1, 2], [1, 4, 8, 12], [1, 4, 8, 16]]);
    }
}
