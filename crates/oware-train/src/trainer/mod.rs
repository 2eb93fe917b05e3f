//! The training loop: iterations, with strength matches and saves between them.

mod examiner;
mod open;

use std::{
    path::Path,
    time::{Duration, Instant},
};

use examiner::Examiner;
use oware_core::{Board, VERSION};
use oware_env::workers;
use oware_net::{Checkpoint, Network, Provenance};
use oware_selfplay::{PlayedGame, ReplayBuffer};

use crate::{
    Config, Error, Metrics, Report, RunBudget,
    iteration::{GameStatistics, Iteration, Learned, Stop, Student},
    store::{Counters, Header, Logs, State, Store},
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
    student: Student,
    replay: ReplayBuffer,
    counters: Counters,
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
        let Counters { iterations, games, samples, seconds, .. } = self.counters;
        let provenance = Provenance {
            version: VERSION.into(),
            iterations,
            games,
            samples,
            seconds,
            config: self.config.to_toml(),
        };
        Checkpoint { rules: self.config.rules, weights: self.student.weights.clone(), provenance }
    }

    /// Trains until the budget is spent or `stop` returns true, which abandons the iteration in hand.
    pub fn run(
        &mut self,
        stop: &(dyn Fn() -> bool + Sync),
        listener: &mut dyn FnMut(Report),
    ) -> Result<Finish, Error> {
        let pool = workers::pool(self.config.threads)?;
        let (started, seconds_before) = (Instant::now(), self.counters.seconds);
        let clock = || seconds_before + started.elapsed().as_secs_f64();
        let mut next_save = self.save(false, listener)?;
        let outcome = loop {
            if self.progress() >= 1.0 {
                break Ok(Finish::Completed);
            }
            let (stage, began) = (self.stage(), Instant::now());
            let (learned, games) = match pool.install(|| self.iterate(stop)) {
                Ok(Some(result)) => result,
                Ok(None) => break Ok(Finish::Interrupted),
                Err(error) => break Err(error),
            };
            let mut metrics = self.absorb(learned, &games, began.elapsed());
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

    /// Works out the next iteration without taking it in. Returns `None` if stopped.
    fn iterate(&mut self, stop: Stop) -> Result<Option<(Learned, Vec<PlayedGame>)>, Error> {
        let progress = self.progress();
        if self.counters.games == 0 {
            let first = Iteration { config: &self.config, number: 0, progress, stop };
            let Some(games) = first.play(&self.student.fast) else { return Ok(None) };
            self.remember(&games);
        }
        let iteration = Iteration {
            config: &self.config,
            number: self.counters.iterations + 1,
            progress,
            stop,
        };
        let (Student { learner, fast, .. }, replay, samples) =
            (&self.student, &self.replay, self.counters.samples);
        let (learned, games) =
            rayon::join(|| iteration.learn(learner, replay, samples), || iteration.play(fast));

        match learned.zip(games) {
            Some((learned, _)) if !learned.is_sound => Err(Error::Diverged(iteration.number)),
            result => Ok(result),
        }
    }

    fn remember(&mut self, games: &[PlayedGame]) {
        let mut added = 0;
        for played in games {
            self.replay.extend(&played.samples);
            added += played.samples.len();
        }
        self.counters.games += games.len() as u64;
        self.counters.samples += added as u64;
        let window = (self.counters.samples as f64 * self.config.replay.window) as usize;
        self.replay.keep_newest(window.max(added));
    }

    fn absorb(&mut self, learned: Learned, games: &[PlayedGame], took: Duration) -> Metrics {
        let (progress, played) = (self.progress(), GameStatistics::of(games));
        self.student = learned.student;
        self.remember(games);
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
            samples_per_second: played.samples as f64 / took.as_secs_f64(),
            simulations_per_second: played.simulations as f64 / took.as_secs_f64(),
            opening_policy: opening.policy,
            evaluation_seconds: self.counters.evaluation_seconds,
            saving_seconds: self.counters.saving_seconds,
            strength: None,
            accuracy: None,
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
        self.store.save(State { header, learner: self.student.learner.state() }, &self.replay)?;
        self.store
            .publish(&self.checkpoint(), numbered.then_some(self.config.output.keep_checkpoints))?;

        let took = began.elapsed().as_secs_f64();
        self.counters.saving_seconds += took;
        // Often while a run is young, and never so often that a slow disk takes over 2% of it.
        let wait = (self.counters.seconds / 50.0).clamp(2.0, 20.0).max(50.0 * took).min(45.0);
        Ok(Instant::now() + Duration::from_secs_f64(wait))
    }
}
