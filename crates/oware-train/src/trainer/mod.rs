//! The training loop: iterations, with strength matches and saves between them.

mod cadence;
mod clock;
mod close;
mod collapse;
mod measure;
mod open;
mod points;
mod saver;
mod step;
mod threads;
mod throughput;

use std::{path::Path, time::Duration};

use cadence::Cadence;
use clock::RunClock;
pub use close::Closing;
use collapse::CollapseDetector;
use measure::{Measured, TestSuite};
use oware_core::{SyncMonitor, VERSION};
use oware_host::{Effort, Ledger};
use oware_net::{Checkpoint, Provenance};
use oware_run::{
    Config, Metrics,
    store::{Counters, Files, Header, KeptGame, State},
};
use oware_selfplay::{ReplayBuffer, Rescorer, TestSet, Trajectory};
use saver::Saver;
use step::Completed;
use threads::Threads;
use throughput::Throughput;

use crate::{
    Device, Error, Event, Link,
    batched::BatchedGames,
    cluster::Cluster,
    iteration::{Agent, GameStatistics, held_out_loss},
};

/// The logs hold every iteration up to this one, and then about this many for each doubling.
const FULLY_LOGGED: u64 = 2000;

/// Why [`Trainer::run`] returned. Either way the run is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// The budget is spent.
    Completed,
    /// It was told to stop.
    Interrupted,
}

/// A run, in memory and in its folder.
pub struct Trainer {
    config: Config,
    device: Device,
    /// Where the games are played, if not here.
    cluster: Option<Cluster>,
    /// If the config asks for that evaluator.
    batched: Option<BatchedGames>,
    agent: Agent,
    replay: ReplayBuffer,
    counters: Counters,
    throughput: Throughput,
    tests: TestSuite,
    rescorer: Option<Rescorer>,
    test_set: TestSet,
    cadence: Cadence,
    saver: Saver,
    collapse: CollapseDetector,
    /// Whether the latest iteration is one that gets a numbered checkpoint.
    is_milestone: bool,
    sends_checkpoints: bool,
    /// Not yet reported.
    warnings: Vec<String>,
}

impl Trainer {
    /// The settings.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// From now on, the games are played at the other end of `link`.
    pub fn play_over(&mut self, link: Link) {
        if self.batched.take().is_some() {
            self.warnings
                .push("a cluster's workers use the fast evaluator, not the batched one".into());
        }
        self.cluster = Some(Cluster::new(link));
    }

    /// From now on, an [`Event::Checkpoint`] comes before each [`Event::Iteration`].
    pub fn send_checkpoints(&mut self) {
        self.sends_checkpoints = true;
    }

    /// The run folder, as an absolute path.
    pub fn folder(&self) -> &Path {
        self.saver.folder()
    }

    /// How much of the budget is spent, from 0 to 1.
    fn progress(&self) -> f64 {
        let Counters { seconds, iterations, samples, .. } = self.counters;
        self.config.length.progress(seconds, iterations, samples)
    }

    /// The network as it is now.
    pub fn checkpoint(&self) -> Checkpoint {
        let Counters { iterations, games, cluster_games, samples, seconds, .. } = self.counters;
        let (version, config) = (VERSION.into(), self.config.to_toml());
        Checkpoint {
            variant: self.config.variant(),
            weights: self.agent.weights.clone(),
            provenance: Provenance {
                version,
                iterations,
                games,
                cluster_games,
                samples,
                seconds,
                config,
            },
        }
    }

    /// Trains until the budget is spent or `monitor` stops it, which abandons the iteration in hand.
    pub fn run(
        &mut self,
        monitor: &SyncMonitor,
        listener: &mut dyn FnMut(Event),
    ) -> Result<Finish, Error> {
        let plays_here = self.cluster.as_ref().is_none_or(Cluster::is_local);
        let mut threads = Threads::new(&self.config, &self.device, plays_here)?;
        if !self.device.is_cpu() {
            self.device.guard(|| self.warm_up())?;
        }
        let mut ledger = Ledger::open();
        let clock = RunClock::start(self.counters.seconds);
        self.is_milestone |=
            self.counters.iterations == 0 && Cadence::is_on(&self.config.evaluation);
        let mut next_save = self.save(&clock, listener)?;
        self.reopen_report();
        let outcome = loop {
            if self.progress() >= 1.0 {
                break Ok(Finish::Completed);
            }
            let (stage_before, began) = (stage(self.progress(), &self.config), clock.seconds());
            let samples_before = self.counters.samples;
            let device = self.device.clone();
            // A failed device can't be saved from, so its error skips the last save.
            let completed = match device
                .guard(|| self.iterate(&mut threads, &mut ledger, monitor))?
            {
                Ok(Some(completed)) => completed,
                Ok(None) if monitor.should_stop() || self.cluster.is_none() => {
                    break Ok(Finish::Interrupted);
                }
                Ok(None) => {
                    self.counters.seconds = clock.seconds();
                    self.warnings.push("still waiting for games: `ray status` shows whether the cluster has CPUs free".into());
                    next_save = self.save(&clock, listener)?;
                    continue;
                }
                Err(error) => break Err(error),
            };

            // An iteration whose measurement is cut off is dropped, so that a resume makes both.
            let took = Duration::from_secs_f64(clock.seconds() - began);
            let mut measure =
                || self.measure(&completed, samples_before, &clock, monitor, listener);
            let Some(measured) = ledger.enter(|| (measure(), Effort::default())) else {
                break Ok(Finish::Interrupted);
            };
            self.count(std::mem::replace(&mut ledger, Ledger::open()).total(), &completed);
            let metrics = self.absorb(completed, measured, took);

            self.is_milestone =
                stage(self.progress(), &self.config) > stage_before || metrics.is_measured();
            let stride = 1 + metrics.iteration / FULLY_LOGGED;
            if metrics.iteration.is_multiple_of(stride)
                || metrics.is_measured()
                || self.progress() >= 1.0
            {
                self.saver.log(&metrics);
            }
            if self.sends_checkpoints {
                listener(Event::Checkpoint(self.checkpoint().into()));
            }
            listener(Event::Iteration(Box::new(metrics)));
            self.saver.check()?;
            self.warn(listener);
            if self.is_milestone || clock.seconds() >= next_save {
                next_save = self.save(&clock, listener)?;
            }
        };
        self.save(&clock, listener)?;
        let saved = self.saver.finish();
        self.warn(listener);
        saved?;
        outcome
    }

    fn warn(&mut self, listener: &mut dyn FnMut(Event)) {
        let all = self.saver.take_warnings().into_iter().chain(self.warnings.drain(..));
        all.for_each(|warning| listener(Event::Warning(warning)));
    }

    /// Takes in the games of iteration `number`.
    fn remember(&mut self, number: u64, games: &[Trajectory]) {
        let kept_of = |games: u64| (games as f64 * self.config.output.games) as u64;
        for (game, played) in (self.counters.games..).zip(games) {
            if kept_of(game + 1) > kept_of(game) {
                self.saver.games.push(KeptGame::new(number, game, &played.game));
            }
        }
        let evaluations: u64 = games.iter().map(|played| played.evaluations).sum();
        self.counters.evaluations = self.counters.evaluations.map(|total| total + evaluations);
        games.iter().for_each(|played| self.replay.extend(&played.samples));
        let added: usize = games.iter().map(|played| played.samples.len()).sum();
        self.counters.games += games.len() as u64;
        self.counters.cluster_games += self.cluster.as_ref().map_or(0, |_| games.len() as u64);
        self.counters.samples += added as u64;
        let window = (self.counters.samples as f64 * self.config.replay.window) as usize;
        self.replay.keep_newest(window.max(added));
    }

    fn count(&mut self, effort: Effort, completed: &Completed) {
        self.counters.work_seconds += effort.work.as_secs_f64();
        self.counters.learner_seconds += completed.learned.effort.work.as_secs_f64();
        self.counters.critical_path_seconds += effort.critical_path.as_secs_f64();
    }

    fn absorb(&mut self, completed: Completed, measured: Measured, took: Duration) -> Metrics {
        let Completed { learned, games, delivery } = completed;
        let (progress, played) = (self.progress(), GameStatistics::of(&games));
        let span = delivery.map_or(1, |_| 1 + 2 * self.config.cluster.max_staleness as usize);
        let [samples_per_second, simulations_per_second] =
            self.throughput.record(&played, took, span);
        if let Some(count) = delivery.map(|found| found.damaged_batches).filter(|&count| count > 0)
        {
            self.warnings.push(format!("damaged batches were dropped, and played again: {count}"));
        }
        self.agent = learned.agent;
        self.counters.iterations += 1;
        self.remember(self.counters.iterations, &games);
        let Agent { learner, weights, .. } = &self.agent;
        self.warnings.extend(self.collapse.check(weights, learner.steps(), &games, &self.config));

        let (board, counters) = (self.config.variant().start().board(), self.counters);
        let opening = weights.predict(&board.observation(), board.legal_actions(self.config.rules));
        let Measured { strength, rating, accuracy, solved, start } = measured;
        // A step back through the network costs two passes forward.
        let learned_passes = 3.0 * learner.steps() as f64 * self.config.learner.batch_size as f64;
        let flops = |evaluations| {
            (evaluations as f64 + learned_passes) * weights.architecture().flops() as f64
        };
        Metrics {
            format_version: Metrics::FORMAT_VERSION,
            iteration: counters.iterations,
            seconds: counters.seconds,
            progress: self.progress(),
            games: counters.games,
            samples: counters.samples,
            evaluations: counters.evaluations,
            flops: counters.evaluations.map(flops),
            learner_steps: learner.steps(),
            replay_samples: self.replay.len(),
            learning_rate: self.config.learning_rate_at(progress),
            simulations_per_move: self.config.selfplay.at(progress).simulations,
            losses: learned.losses,
            held_out_loss: held_out_loss(&self.agent, &games),
            game_length: played.length,
            draw_rate: played.draw_rate,
            south_win_rate: played.south_win_rate,
            truncation_rate: played.truncation_rate,
            samples_per_second,
            simulations_per_second,
            opening_policy: opening.policy,
            evaluation_seconds: counters.evaluation_seconds,
            saving_seconds: counters.saving_seconds,
            work_seconds: counters.work_seconds,
            learner_seconds: counters.learner_seconds,
            critical_path_seconds: counters.critical_path_seconds,
            strength,
            rating,
            accuracy,
            solved,
            cluster: delivery,
            start,
            others: Default::default(),
        }
    }

    /// Starts to save the run, and returns the time on `clock` at which to do so next.
    fn save(&mut self, clock: &RunClock, listener: &mut dyn FnMut(Event)) -> Result<f64, Error> {
        let began = clock.seconds();
        let earlier = self.saver.finish();
        self.warn(listener);
        earlier?;
        let header = Header {
            config: self.config.to_toml(),
            counters: self.counters,
            numbered: Some(self.is_milestone),
            table_seeds: self.rescorer.as_ref().map(|rescorer| rescorer.table().seeds()),
            files: Files::default(),
        };
        let learner = self.device.guard(|| self.agent.learner.state())?;
        let keep = self.is_milestone.then_some(self.config.output.keep_checkpoints);
        self.saver.begin(State { header, learner }, self.checkpoint(), keep, &self.replay)?;

        self.counters.saving_seconds += clock.seconds() - began;
        // Often while a run is young, and never so often that a slow disk is busy for over 2% of it.
        let interval = (self.counters.seconds / 50.0).clamp(2.0, 20.0).max(50.0 * self.saver.pace);
        Ok(clock.seconds() + interval.min(45.0))
    }
}

/// How many numbered checkpoints a run should have written once `progress` of it is over.
fn stage(progress: f64, config: &Config) -> usize {
    (progress * config.output.keep_checkpoints as f64 + 1e-9) as usize
}
