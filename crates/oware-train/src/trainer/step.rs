//! Working out the next iteration, with games played here or on a cluster.

use oware_host::Stop;
use oware_selfplay::PlayedGame;
use rayon::ThreadPool;

use super::Trainer;
use crate::{
    Delivery, Error,
    iteration::{Iteration, Learned},
};

/// An iteration that the run has yet to take in.
pub struct Completed {
    pub learned: Learned,
    pub games: Vec<PlayedGame>,
    pub delivery: Option<Delivery>,
}

impl Trainer {
    /// Runs on a thread of `pool`. Returns `None` if stopped, or if a cluster has long sent nothing.
    pub(super) fn iterate(
        &mut self,
        pool: &ThreadPool,
        stop: Stop,
    ) -> Result<Option<Completed>, Error> {
        if self.counters.games == 0 {
            let Some(first) = self.play_and_learn(0, pool, stop)? else { return Ok(None) };
            self.remember(&first.games);
        }
        let number = self.counters.iterations + 1;
        match self.play_and_learn(number, pool, stop)? {
            Some(completed) if !completed.learned.is_sound => Err(Error::Diverged(number)),
            completed => Ok(completed),
        }
    }

    fn play_and_learn(
        &mut self,
        number: u64,
        pool: &ThreadPool,
        stop: Stop,
    ) -> Result<Option<Completed>, Error> {
        let iteration = Iteration { config: &self.config, number, progress: self.progress(), stop };
        let weights = &self.student.weights;
        let learn = || iteration.learn(&self.student.learner, &self.replay, self.counters.samples);
        let Some(cluster) = &mut self.cluster else {
            let (learned, games) =
                rayon::join(learn, || iteration.play(weights, &self.device, pool));
            return Ok(learned.zip(games).map(|(learned, games)| Completed {
                learned,
                games,
                delivery: None,
            }));
        };
        cluster.order(&iteration, weights);
        let (learned, taken) = rayon::join(learn, || cluster.take(&iteration));
        Ok(learned.zip(taken?).map(|(learned, (games, delivery))| Completed {
            learned,
            games,
            delivery: Some(delivery),
        }))
    }
}
