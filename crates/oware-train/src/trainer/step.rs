//! Working out the next iteration, with games played here or on a cluster.

use oware_core::SyncMonitor;
use oware_host::{Effort, Ledger};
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

type Games = (Vec<PlayedGame>, Option<Delivery>);

/// How an iteration's games went.
struct Played {
    /// `None` if stopped, or if a cluster has long sent nothing.
    games: Result<Option<Games>, Error>,
    /// What they cost this machine.
    effort: Effort,
}

impl Played {
    fn here((games, effort): (Option<Vec<PlayedGame>>, Effort)) -> Self {
        Self { games: Ok(games.map(|games| (games, None))), effort }
    }
}

impl Trainer {
    /// Returns `None` if stopped, or if a cluster has long sent nothing.
    pub(super) fn iterate(
        &mut self,
        crew: &mut Crew,
        ledger: &mut Ledger,
        stop: &SyncMonitor,
    ) -> Result<Option<Completed>, Error> {
        if self.counters.games == 0 {
            let Some(first) = self.complete(0, crew, ledger, stop)? else { return Ok(None) };
            self.remember(&first.games);
        }
        let number = self.counters.iterations + 1;
        match self.complete(number, crew, ledger, stop)? {
            Some(completed) if !completed.learned.is_sound => Err(Error::Diverged(number)),
            completed => Ok(completed),
        }
    }

    fn complete(
        &mut self,
        number: u64,
        crew: &mut Crew,
        ledger: &mut Ledger,
        stop: &SyncMonitor,
    ) -> Result<Option<Completed>, Error> {
        let (learned, played) = ledger.enter(|| {
            let (learned, played) = self.play_and_learn(number, crew, stop);
            let learning = learned.as_ref().map(|learned| learned.effort).unwrap_or_default();
            let effort = learning.beside(played.effort);
            ((learned, played), effort)
        });
        let Some((learned, (games, delivery))) = learned.zip(played.games?) else {
            return Ok(None);
        };
        // The first games have no learning beside them.
        if number > 0 {
            crew.rebalance(learned.effort, played.effort)?;
        }
        Ok(Some(Completed { learned, games, delivery }))
    }

    fn play_and_learn(
        &mut self,
        number: u64,
        crew: &Crew,
        stop: &SyncMonitor,
    ) -> (Option<Learned>, Played) {
        let iteration = Iteration { config: &self.config, number, progress: self.progress(), stop };
        let student = &self.student;
        let learn = || iteration.learn(&student.learner, &self.replay, self.counters.samples);
        if let Some(cluster) = &mut self.cluster {
            crew.learn_beside(learn, || {
                cluster.order(&iteration, &student.weights);
                let delivered = |(games, delivery)| (games, Some(delivery));
                let games = cluster.take(&iteration).map(|taken| taken.map(delivered));
                Played { games, effort: Effort::default() }
            })
        } else if self.config.selfplay().is_batched() {
            crew.learn_beside(learn, || {
                let play = || iteration.play_batched(&student.weights, &self.device, &crew.all);
                let mut played = Played::here(Effort::of(play));
                // Its tasks aren't timed, and it keeps the whole pool.
                played.effort.work *= crew.all.current_num_threads() as u32;
                played
            })
        } else {
            let fixtures = Fixtures::new(iteration, student.fast.clone());
            (crew.learn_and_play(learn, || fixtures.play()), Played::here(fixtures.finish()))
        }
    }
}
