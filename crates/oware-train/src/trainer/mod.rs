//! The training loop: iterations, with strength matches and saves between them.

mod examiner;
mod open;
mod step;
mod throughput;

use std::{
    path::Path,
    time::{Duration, Instant},
};

use examiner::Examiner;
use oware_core::{Board, VERSION};
use oware_env::workers;
use oware_net::{Checkpoint, Network};
use oware_selfplay::{PlayedGame, ReplayBuffer};
use step::Completed;
use throughput::Throughput;

use crate::{
    Config, Device, Error, Link, Metrics, Report, RunBudget,
    cluster::Cluster,
    iteration::{GameStatistics, Stop, Student},
    store::{Counters, Header, Logs, State, Store},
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
    store: Store,
    logs: Logs,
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
    #[doc(hidden)]
    pub fn play_over(&mut self, link: Link) {
        if self.config.selfplay.is_batched() {
            self.warnings
                .push("a cluster's workers use the fast evaluator, not the batched one".into());
        }
        self.cluster = Some(Cluster::new(link));
    }

    /// The run folder.
    pub fn folder(&self) -> &Path {
        self.store.folder()
    }

    /// How much of the budget is spent, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let spent = match self.config.budget() {
            RunBudget::Time(time) => self.counters.seconds / time.as_secs_f64(),
            RunBudget::Iterations(total) => self.counters.iterations as f64 / total as f64,
        };
        spent.min(1.0)
    }

    /// The network as it is now.
    pub fn checkpoint(&self) -> Checkpoint {
        let mut checkpoint = Checkpoint::new(self.config.rules, self.student.weights.clone());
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
        stop: &(dyn Fn() -> bool + Sync),
        listener: &mut dyn FnMut(Report),
    ) -> Result<Finish, Error> {
        // The learner and the batched evaluator each need a thread to wait for a GPU on.
        let waiting = if self.device.is_cpu() { 0 } else { 2 };
        let pool = workers::pool(workers::thread_count(self.config.threads) + waiting)?;
        let (started, seconds_before) = (Instant::now(), self.counters.seconds);
        let clock = || seconds_before + started.elapsed().as_secs_f64();
        let mut next_save = self.save(false, listener)?;
        let outcome = loop {
            if self.progress() >= 1.0 {
                break Ok(Finish::Completed);
            }
            let (stage, began) = (self.stage(), Instant::now());
            let device = self.device.clone();
            // A failed device can't be saved from, so its error skips the last save.
            let completed = match device.guard(|| pool.install(|| self.iterate(pool, stop)))? {
                Ok(Some(completed)) => completed,
                Ok(None) if stop() || self.cluster.is_none() => break Ok(Finish::Interrupted),
                Ok(None) => {
                    self.counters.seconds = clock();
                    self.warnings.push("still waiting for games: `ray status` shows whether the cluster has CPUs free".into());
                    next_save = self.save(false, listener)?;
                    continue;
                }
                Err(error) => break Err(error),
            };
            let mut metrics = self.absorb(completed, began.elapsed());
            self.counters.seconds = clock();
            self.measure(&mut metrics, stop);
            self.counters.seconds = clock();
            (metrics.seconds, metrics.progress) = (self.counters.seconds, self.progress());

            let is_milestone = self.stage() > stage;
            let stride = 1 + metrics.iteration / FULLY_LOGGED;
            if metrics.iteration.is_multiple_of(stride)
                || metrics.strength.is_some()
                || self.progress() >= 1.0
            {
                self.logs.record(&metrics);
            }
            listener(Report::Iteration(Box::new(metrics)));
            if is_milestone || Instant::now() >= next_save {
                next_save = self.save(is_milestone, listener)?;
            }
        };
        self.save(false, listener)?;
        outcome
    }

    /// How many numbered checkpoints the run should have written by now.
    fn stage(&self) -> usize {
        (self.progress() * self.config.output.keep_checkpoints as f64 + 1e-9) as usize
    }

    fn remember(&mut self, games: &[PlayedGame]) {
        let mut added = 0;
        for played in games {
            self.replay.extend(&played.samples);
            added += played.samples.len();
        }
        self.counters.games += games.len() as u64;
        self.counters.cluster_games += self.cluster.as_ref().map_or(0, |_| games.len() as u64);
        self.counters.samples += added as u64;
        let window = (self.counters.samples as f64 * self.config.replay.window) as usize;
        self.replay.keep_newest(window.max(added));
    }

    fn absorb(&mut self, completed: Completed, took: Duration) -> Metrics {
        let Completed { learned, games, delivery } = completed;
        let (progress, played) = (self.progress(), GameStatistics::of(&games));
        let span = delivery.map_or(1, |_| 1 + 2 * self.config.cluster.max_staleness as usize);
        let [samples_per_second, simulations_per_second] =
            self.throughput.record(&played, took, span);
        if let Some(count) = delivery.map(|found| found.damaged_batches).filter(|&count| count > 0)
        {
            self.warnings.push(format!("damaged batches were dropped, and played again: {count}"));
        }
        self.student = learned.student;
        self.remember(&games);
        self.counters.iterations += 1;
        let opening = self
            .student
            .weights
            .predict(&Board::START.observation(), Board::START.legal_actions(self.config.rules));
        Metrics {
            format_version: Metrics::FORMAT_VERSION,
            iteration: self.counters.iterations,
            seconds: self.counters.seconds,
            progress,
            games: self.counters.games,
            samples: self.counters.samples,
            learner_steps: self.student.learner.steps(),
            replay_samples: self.replay.len(),
            learning_rate: self.config.learning_rate_at(progress),
            simulations_per_move: self.config.selfplay_at(progress).simulations,
            losses: learned.losses,
            game_length: played.length,
            draw_rate: played.draw_rate,
            south_win_rate: played.south_win_rate,
            truncation_rate: played.truncation_rate,
            samples_per_second,
            simulations_per_second,
            opening_policy: opening.policy,
            evaluation_seconds: self.counters.evaluation_seconds,
            saving_seconds: self.counters.saving_seconds,
            strength: None,
            accuracy: None,
            cluster: delivery,
        }
    }

    /// Measures the network at the end, and within its share of the time. It never affects training.
    fn measure(&mut self, metrics: &mut Metrics, stop: Stop) {
        let share = self.config.evaluation.share;
        let is_due = self.counters.evaluation_seconds <= share * self.counters.seconds
            || self.progress() >= 1.0;
        if share == 0.0 || !is_due {
            return;
        }
        let (began, network) = (Instant::now(), Network::new(self.checkpoint()));
        match self.examiner.examine(network, &self.config, stop) {
            Ok(_) if stop() => {}
            Ok((strength, accuracy)) => {
                (metrics.strength, metrics.accuracy) = (Some(strength), accuracy)
            }
            Err(error) => self.warnings.push(format!("can't measure strength: {error}")),
        }
        self.counters.evaluation_seconds += began.elapsed().as_secs_f64();
    }

    /// Saves the run, and returns when to do so next.
    fn save(&mut self, numbered: bool, listener: &mut dyn FnMut(Report)) -> Result<Instant, Error> {
        let began = Instant::now();
        self.warnings.extend(self.logs.flush());
        self.warnings.drain(..).for_each(|warning| listener(Report::Warning(warning)));
        let header = Header {
            config: self.config.to_toml(),
            counters: self.counters,
            replay_samples: self.replay.len() as u64,
            segments: Vec::new(),
            log_bytes: self.logs.lengths(),
        };
        let learner = self.device.guard(|| self.student.learner.state())?;
        self.store.save(State { header, learner }, &self.replay)?;
        self.store
            .publish(&self.checkpoint(), numbered.then_some(self.config.output.keep_checkpoints))?;

        let took = began.elapsed().as_secs_f64();
        self.counters.saving_seconds += took;
        // Often while a run is young, and never so often that a slow disk takes over 2% of it.
        let wait = (self.counters.seconds / 50.0).clamp(2.0, 20.0).max(50.0 * took).min(45.0);
        Ok(Instant::now() + Duration::from_secs_f64(wait))
    }
}
