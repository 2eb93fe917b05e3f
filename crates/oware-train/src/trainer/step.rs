//! Working out the next iteration, with games played here or on a cluster.

use oware_host::{Effort, Ledger, Stop};
use oware_selfplay::PlayedGame;

use super::{Crew, Trainer};
use crate::{
    Delivery, Error,
    fixtures::Fixtures,
    iteration::{Iteration, Learned},
};

/// An iteration that the run has yet to take in.
pub struct Completed {
    pub learned: Learned,
    pub games: Vec<PlayedGame>,
    pub delivery: Option<Delivery>,
}

impl Trainer {
    /// Returns `None` if stopped, or if a cluster has long sent nothing.
    pub(super) fn iterate(
        &mut self,
        crew: &mut Crew,
        ledger: &mut Ledger,
        stop: Stop,
    ) -> Result<Option<Completed>, Error> {
        if self.counters.games == 0 {
            let first = ledger.enter(|| self.play_and_learn(0, crew, stop))?;
            let Some(first) = first else { return Ok(None) };
            self.remember(&first.games);
        }
        let number = self.counters.iterations + 1;
        match ledger.enter(|| self.play_and_learn(number, crew, stop))? {
            Some(completed) if !completed.learned.is_sound => Err(Error::Diverged(number)),
            completed => Ok(completed),
        }
    }

    fn play_and_learn(
        &mut self,
        number: u64,
        crew: &mut Crew,
        stop: Stop,
    ) -> (Result<Option<Completed>, Error>, Effort) {
        let iteration = Iteration { config: &self.config, number, progress: self.progress(), stop };
        let student = &self.student;
        let learn = || iteration.learn(&student.learner, &self.replay, self.counters.samples);
        let (learned, played, playing) = if let Some(cluster) = &mut self.cluster {
            let (learned, taken) = crew.learn_beside(learn, || {
                cluster.order(&iteration, &student.weights);
                cluster.take(&iteration)
            });
            let delivered = |(games, delivery)| (games, Some(delivery));
            (learned, taken.map(|taken| taken.map(delivered)), None)
        } else {
            let (learned, (games, playing)) = if self.config.selfplay().is_batched() {
                let play = || iteration.play_batched(&student.weights, &self.device, &crew.all);
                let (learned, (games, mut playing)) = crew.learn_beside(learn, || Effort::of(play));
                // Its tasks aren't timed, and it keeps the whole pool.
                playing.work *= crew.all.current_num_threads() as u32;
                (learned, (games, playing))
            } else {
                let fixtures = Fixtures::new(iteration, student.fast.clone());
                (crew.learn_and_play(learn, || fixtures.play()), fixtures.finish())
            };
            (learned, Ok(games.map(|games| (games, None))), Some(playing))
        };
        let learning = learned.as_ref().map_or_else(Effort::default, |learned| learned.effort);
        let completed = played.and_then(|played| {
            // The first games have no learning beside them.
            if let Some(playing) = playing.filter(|_| number > 0) {
                crew.rebalance(learning, playing)?;
            }
            let complete = |(learned, (games, delivery))| Completed { learned, games, delivery };
            Ok(learned.zip(played).map(complete))
        });
        (completed, learning.beside(playing.unwrap_or_default()))
    }
}
