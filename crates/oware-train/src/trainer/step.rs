//! Working out the next iteration, with games played here or on a cluster.

use oware_core::{SyncMonitor, random};
use oware_host::{Effort, Ledger};
use oware_run::Delivery;
use oware_selfplay::Trajectory;
use rayon::prelude::*;

use super::{Threads, Trainer};
use crate::{
    Error,
    iteration::{Iteration, Learned, Purpose},
    learner::trial_samples,
    queue::GameQueue,
};

/// An iteration that the run has yet to take in.
pub struct Completed {
    pub learned: Learned,
    pub games: Vec<Trajectory>,
    pub delivery: Option<Delivery>,
}

/// `None` if stopped, or if a cluster has long sent nothing.
type Games = Result<Option<(Vec<Trajectory>, Option<Delivery>)>, Error>;

impl Trainer {
    /// Has a GPU compile and tune its kernels before the clock starts.
    pub(super) fn warm_up(&self) {
        let (learner, batch) =
            (&self.agent.learner, trial_samples(&self.config, self.config.learner.batch_size));
        // Operations fuse in other ways as steps follow each other unread, or self-play comes between them.
        let (mut copy, mut ledger) = (learner.clone(), Ledger::open());
        let play = self.batched.as_ref().map(|batched| batched.rehearsal(learner, &self.config));
        for (steps, passes) in [(1, 0), (3, 0), (3, 2)] {
            let step = |_| {
                let losses = copy.timed_step(&batch, 1e-6, &mut ledger);
                play.iter().cycle().take(passes).for_each(|pass| pass());
                losses
            };
            Vec::from_iter((0..steps).map(step)).into_iter().for_each(|losses| _ = losses.read());
            copy.weights();
        }
    }

    /// Returns `None` if stopped, or if a cluster has long sent nothing.
    pub(super) fn iterate(
        &mut self,
        threads: &mut Threads,
        ledger: &mut Ledger,
        monitor: &SyncMonitor,
    ) -> Result<Option<Completed>, Error> {
        if self.counters.games == 0 {
            let Some(first) = self.complete(0, threads, ledger, monitor)? else { return Ok(None) };
            self.remember(0, &first.games);
        }
        let number = self.counters.iterations + 1;
        match self.complete(number, threads, ledger, monitor)? {
            Some(completed) if !completed.learned.is_sound => Err(Error::Diverged(number)),
            completed => Ok(completed),
        }
    }

    fn complete(
        &mut self,
        number: u64,
        threads: &mut Threads,
        ledger: &mut Ledger,
        monitor: &SyncMonitor,
    ) -> Result<Option<Completed>, Error> {
        let (learned, games, playing) = ledger.enter(|| {
            let (learned, (games, playing)) = self.play_and_learn(number, threads, monitor);
            let learning = learned.as_ref().map(|learned| learned.effort).unwrap_or_default();
            ((learned, games, playing), learning.beside(playing))
        });
        let Some((learned, (mut games, delivery))) = learned.zip(games?) else {
            return Ok(None);
        };
        let (config, rescorer, test_set) = (&self.config, self.rescorer.as_ref(), &self.test_set);
        threads.all.install(|| {
            games.par_iter_mut().enumerate().try_for_each(|(game, Trajectory { samples, .. })| {
                if let Some(rescorer) = rescorer {
                    let path = [Purpose::Draws as u64, number, game as u64];
                    let draws = (samples.len() as f64 * config.replay.table_draws) as usize;
                    rescorer.rescore(samples, draws, &mut random::stream(config.seed, &path))?;
                }
                test_set.hold_out(samples);
                Ok::<_, Error>(())
            })
        })?;
        // The first games have no learning beside them, and a cluster's are not timed.
        if number > 0 && self.cluster.is_none() {
            threads.rebalance(learned.effort, playing)?;
        }
        Ok(Some(Completed { learned, games, delivery }))
    }

    /// The games come with what they cost this machine.
    fn play_and_learn(
        &mut self,
        number: u64,
        threads: &Threads,
        monitor: &SyncMonitor,
    ) -> (Option<Learned>, (Games, Effort)) {
        let iteration =
            Iteration { config: &self.config, number, progress: self.progress(), monitor };
        let agent = &self.agent;
        // The copy lets a stop or a divergence leave the run as the last iteration did. It is made on this
        // thread, since an allocator keeps the most that each thread has ever held.
        let learner = agent.learner.clone();
        let learn = || iteration.learn(learner, &self.replay, self.counters.samples);
        let local = |games: Option<_>| Ok(games.map(|games| (games, None)));
        if let Some(cluster) = &mut self.cluster {
            threads.learn_beside(learn, || {
                cluster.order(&iteration, &agent.weights);
                let delivered = |(games, delivery)| (games, Some(delivery));
                (cluster.take(&iteration).map(|taken| taken.map(delivered)), Effort::default())
            })
        } else if let Some(batched) = &mut self.batched {
            threads.learn_beside(learn, || {
                let play = || batched.play(&iteration, &agent.learner, &threads.all);
                let (games, mut effort) = Effort::of(play);
                // Its tasks aren't timed, and it keeps the whole pool.
                effort.work *= threads.all.current_num_threads() as u32;
                (local(games), effort)
            })
        } else {
            let queue = GameQueue::new(iteration, agent.fast.clone());
            let learned = threads.learn_and_play(learn, || queue.play());
            let (games, effort) = queue.finish();
            (learned, (local(games), effort))
        }
    }
}
