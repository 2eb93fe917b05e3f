//! The training loop: iterations, with strength matches and saves between them.

mod clock;
mod crew;
mod examiner;
mod open;
mod pulse;
mod schedule;
mod scribe;
mod step;
mod throughput;

use std::{path::Path, time::Duration};

use clock::RunClock;
use crew::Crew;
use examiner::{Examiner, Measured};
use oware_core::{SyncMonitor, VERSION};
use oware_host::{Effort, Ledger, WorkClock};
use oware_net::{Checkpoint, Network};
use oware_run::store::{Counters, Header, State};
use oware_selfplay::{PlayedGame, ReplayBuffer, Tutor};
use pulse::Pulse;
use schedule::{Due, Schedule};
use scribe::{Scribe, Snapshot};
use step::Completed;
use throughput::Throughput;

use crate::{
    Config, Device, Error, Link, Metrics, Report,
    cluster::Cluster,
    iteration::{GameStatistics, Student},
};

/// The logs hold every iteration up to this one, and then about this many for each doubling.
const FULLY_LOGGED: u64 = 2000;

/// Why [`Trainer::run`] returned. Either way the run is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    student: Student,
    replay: ReplayBuffer,
    counters: Counters,
    throughput: Throughput,
    examiner: Examiner,
    tutor: Option<Tutor>,
    schedule: Schedule,
    scribe: Scribe,
    pulse: Pulse,
    /// Whether the latest iteration is one that gets a numbered checkpoint.
    is_milestone: bool,
    /// Not yet reported.
    warnings: Vec<String>,
}

impl Trainer {
    /// The settings.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Where the network learns.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// From now on, the games are played at the other end of `link`.
    pub fn play_over(&mut self, link: Link) {
        if self.config.selfplay().is_batched() {
            self.warnings
                .push("a cluster's workers use the fast evaluator, not the batched one".into());
        }
        self.cluster = Some(Cluster::new(link));
    }

    /// The run folder.
    pub fn folder(&self) -> &Path {
        self.scribe.folder()
    }

    /// How much of the budget is spent, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let Counters { seconds, iterations, samples, .. } = self.counters;
        self.config.length().progress(seconds, iterations, samples)
    }

    /// The network as it is now.
    pub fn checkpoint(&self) -> Checkpoint {
        let mut checkpoint = Checkpoint::new(self.config.rules(), self.student.weights.clone());
        checkpoint.seeds_per_pit = self.config.seeds_per_pit();
        let provenance = &mut checkpoint.provenance;
        provenance.version = VERSION.into();
        provenance.iterations = self.counters.iterations;
        provenance.games = self.counters.games;
        provenance.cluster_games = self.counters.cluster_games;
        provenance.samples = self.counters.samples;
        provenance.seconds = self.counters.seconds;
        provenance.config = self.config.to_toml();
        checkpoint
    }

    /// Trains until the budget is spent or `stop` returns true, which abandons the iteration in hand.
    pub fn run(
        &mut self,
        stop: &SyncMonitor,
        listener: &mut dyn FnMut(Report),
    ) -> Result<Finish, Error> {
        let mut crew = Crew::new(&self.config, &self.device, self.cluster.is_none())?;
        let mut ledger = Ledger::open();
        let clock = RunClock::start(self.counters.seconds);
        let mut next_save = self.save(&clock, listener)?;
        let outcome = loop {
            if self.progress() >= 1.0 {
                break Ok(Finish::Completed);
            }
            let (stage_before, began) = (stage(self.progress(), &self.config), clock.seconds());
            let samples_before = self.counters.samples;
            let device = self.device.clone();
            // A failed device can't be saved from, so its error skips the last save.
            let completed = match device.guard(|| self.iterate(&mut crew, &mut ledger, stop))? {
                Ok(Some(completed)) => completed,
                Ok(None) if stop.should_stop() || self.cluster.is_none() => {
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
            let mut measure = || self.measure(&completed, samples_before, &clock, stop);
            let Some(measured) = ledger.enter(|| (measure(), Effort::default())) else {
                break Ok(Finish::Interrupted);
            };
            self.count(std::mem::replace(&mut ledger, Ledger::open()).total(), &completed);
            let mut metrics = self.absorb(completed, took);
            Measured {
                strength: metrics.strength,
                rating: metrics.rating,
                accuracy: metrics.accuracy,
                solved: metrics.solved,
            } = measured;
            (metrics.seconds, metrics.progress) = (self.counters.seconds, self.progress());

            self.is_milestone = stage(self.progress(), &self.config) > stage_before;
            let stride = 1 + metrics.iteration / FULLY_LOGGED;
            if metrics.iteration.is_multiple_of(stride)
                || metrics.strength.is_some()
                || self.progress() >= 1.0
            {
                self.scribe.log(&metrics);
            }
            listener(Report::Iteration(Box::new(metrics)));
            self.scribe.check()?;
            self.warn(listener);
            if self.is_milestone || clock.seconds() >= next_save {
                next_save = self.save(&clock, listener)?;
            }
        };
        self.save(&clock, listener)?;
        let saved = self.scribe.finish();
        self.warn(listener);
        saved.and(outcome)
    }

    fn warn(&mut self, listener: &mut dyn FnMut(Report)) {
        let all = self.scribe.take_warnings().into_iter().chain(self.warnings.drain(..));
        all.for_each(|warning| listener(Report::Warning(warning)));
    }

    fn remember(&mut self, games: &[PlayedGame]) {
        let mut added = 0;
        for played in games {
            let corrected = self.tutor.as_ref().map(|tutor| tutor.correct(&played.samples));
            let samples = corrected.as_ref().unwrap_or(&played.samples);
            self.replay.extend(samples);
            added += samples.len();
        }
        self.counters.games += games.len() as u64;
        self.counters.cluster_games += self.cluster.as_ref().map_or(0, |_| games.len() as u64);
        self.counters.samples += added as u64;
        let window = (self.counters.samples as f64 * self.config.replay().window) as usize;
        self.replay.keep_newest(window.max(added));
    }

    fn count(&mut self, effort: Effort, completed: &Completed) {
        self.counters.work_seconds += effort.work.as_secs_f64();
        self.counters.learner_seconds += completed.learned.effort.work.as_secs_f64();
        self.counters.critical_path_seconds += effort.critical_path.as_secs_f64();
    }

    fn absorb(&mut self, completed: Completed, took: Duration) -> Metrics {
        let Completed { learned, games, delivery } = completed;
        let (progress, played) = (self.progress(), GameStatistics::of(&games));
        let span = delivery.map_or(1, |_| 1 + 2 * self.config.cluster().max_staleness as usize);
        let [samples_per_second, simulations_per_second] =
            self.throughput.record(&played, took, span);
        if let Some(count) = delivery.map(|found| found.damaged_batches).filter(|&count| count > 0)
        {
            self.warnings.push(format!("damaged batches were dropped, and played again: {count}"));
        }
        self.student = learned.student;
        self.remember(&games);
        self.counters.iterations += 1;
        let Student { learner, weights, .. } = &self.student;
        self.warnings.extend(self.pulse.check(weights, learner.steps(), &games, &self.config));

        let (start, rules) = (self.config.seeds_per_pit().start().board(), self.config.rules());
        let mut metrics = Metrics::default();
        metrics.format_version = Metrics::FORMAT_VERSION;
        metrics.iteration = self.counters.iterations;
        metrics.games = self.counters.games;
        metrics.samples = self.counters.samples;
        metrics.learner_steps = learner.steps();
        metrics.replay_samples = self.replay.len();
        metrics.learning_rate = self.config.learning_rate_at(progress);
        metrics.simulations_per_move = self.config.selfplay_at(progress).simulations;
        metrics.losses = learned.losses;
        metrics.game_length = played.length;
        metrics.draw_rate = played.draw_rate;
        metrics.south_win_rate = played.south_win_rate;
        metrics.truncation_rate = played.truncation_rate;
        metrics.samples_per_second = samples_per_second;
        metrics.simulations_per_second = simulations_per_second;
        metrics.opening_policy =
            weights.predict(&start.observation(), start.legal_actions(rules)).policy;
        metrics.evaluation_seconds = self.counters.evaluation_seconds;
        metrics.saving_seconds = self.counters.saving_seconds;
        metrics.work_seconds = self.counters.work_seconds;
        metrics.learner_seconds = self.counters.learner_seconds;
        metrics.critical_path_seconds = self.counters.critical_path_seconds;
        metrics.cluster = delivery;
        metrics
    }

    /// Measures the network that `completed` leaves if that is due, and brings the run's seconds up to
    /// date. Returns `None` if stopped meanwhile. It never affects training.
    fn measure(
        &mut self,
        completed: &Completed,
        samples_before: u64,
        clock: &RunClock,
        stop: &SyncMonitor,
    ) -> Option<Measured> {
        let mut then = self.counters;
        then.iterations += 1;
        then.samples +=
            completed.games.iter().map(|played| played.samples.len() as u64).sum::<u64>();
        // A measurement that is dropped may use up the run's time, and the last point is then due.
        loop {
            (then.seconds, then.evaluation_seconds) =
                (clock.seconds(), self.counters.evaluation_seconds);
            self.counters.seconds = then.seconds;
            let is_last =
                self.config.length().progress(then.seconds, then.iterations, then.samples) >= 1.0;
            let Some(due) =
                self.schedule.due(self.config.evaluation(), &then, samples_before, is_last)
            else {
                return Some(Measured::default());
            };
            let weights = completed.learned.student.weights.clone();
            let (watch, network) =
                (WorkClock::start(), Network::new(Checkpoint::new(self.config.rules(), weights)));
            let give_up = || {
                stop.should_stop()
                    || matches!(due, Due::Within(seconds) if watch.elapsed().as_secs_f64() > seconds)
            };
            let found = self.examiner.examine(network, then.iterations, &self.config, &give_up);
            let (is_whole, took) = (!give_up(), watch.elapsed().as_secs_f64());
            self.schedule.note(took, is_whole);
            self.counters.evaluation_seconds += took;
            match due {
                Due::OffTheClock => clock.leave_out(took),
                Due::Within(_) => self.counters.seconds = clock.seconds(),
            }
            if stop.should_stop() {
                return None;
            }
            if is_whole {
                let warn = |error| self.warnings.push(format!("can't measure strength: {error}"));
                return Some(found.map_err(warn).unwrap_or_default());
            }
        }
    }

    /// Starts to save the run, and returns the time on `clock` at which to do so next.
    fn save(&mut self, clock: &RunClock, listener: &mut dyn FnMut(Report)) -> Result<f64, Error> {
        let (began, mut header) = (clock.seconds(), Header::default());
        let earlier = self.scribe.finish();
        self.warn(listener);
        earlier?;
        (header.config, header.counters) = (self.config.to_toml(), self.counters);
        header.numbered = Some(self.is_milestone);
        let learner = self.device.guard(|| self.student.learner.state())?;
        let snapshot = Snapshot {
            state: State { header, learner },
            checkpoint: self.checkpoint(),
            keep: self.is_milestone.then_some(self.config.output().keep_checkpoints),
        };
        self.scribe.begin(snapshot, &self.replay)?;

        self.counters.saving_seconds += clock.seconds() - began;
        // Often while a run is young, and never so often that a slow disk is busy for over 2% of it.
        let interval = (self.counters.seconds / 50.0).clamp(2.0, 20.0).max(50.0 * self.scribe.pace);
        Ok(clock.seconds() + interval.min(45.0))
    }
}

/// How many numbered checkpoints a run should have written once `progress` of it is over.
fn stage(progress: f64, config: &Config) -> usize {
    (progress * config.output().keep_checkpoints as f64 + 1e-9) as usize
}
