//! A run's points of strength, and what they do to its clock. They never affect training.

use oware_core::SyncMonitor;
use oware_host::WorkClock;
use oware_net::{Checkpoint, Network};
use oware_run::Start;

use super::{
    Completed, Measured, RunClock, Trainer,
    cadence::{Cadence, Due},
};
use crate::Event;

impl Trainer {
    /// Measures the network that `completed` leaves if that is due, and after the first iteration the one
    /// that the run began with. It brings the run's seconds up to date, unless it is stopped and returns `None`.
    pub(super) fn measure(
        &mut self,
        completed: &Completed,
        samples_before: u64,
        clock: &RunClock,
        monitor: &SyncMonitor,
        listener: &mut dyn FnMut(Event),
    ) -> Option<Measured> {
        let (before, mut then) = (self.progress(), self.counters);
        let mut measured = Measured::default();
        if then.iterations == 0 && Cadence::is_on(&self.config.evaluation) {
            listener(Event::Measuring);
            let (found, took) =
                self.take_point(self.checkpoint(), 0, Due::OffTheClock, clock, monitor);
            let Measured { strength, rating, .. } = found?;
            then.evaluation_seconds += took;
            measured.start = Some(Start { strength, rating });
        }
        then.iterations += 1;
        then.samples +=
            completed.games.iter().map(|played| played.samples.len() as u64).sum::<u64>();
        // A measurement that is dropped may use up the run's time, and the last point is then due.
        loop {
            then.seconds = clock.seconds();
            let after = self.config.length.progress(then.seconds, then.iterations, then.samples);
            let Some(due) =
                self.cadence.due(&self.config.evaluation, &then, samples_before, [before, after])
            else {
                break;
            };
            listener(Event::Measuring);
            let weights = completed.learned.agent.weights.clone();
            let (found, took) = self.take_point(
                Checkpoint { weights, ..self.checkpoint() },
                then.iterations,
                due,
                clock,
                monitor,
            );
            if monitor.should_stop() {
                return None;
            }
            self.cadence.note(took, found.is_some(), before);
            then.evaluation_seconds += took;
            if let Some(found) = found {
                measured = Measured { start: measured.start, ..found };
                break;
            }
        }
        (self.counters.seconds, self.counters.evaluation_seconds) =
            (then.seconds, then.evaluation_seconds);
        Some(measured)
    }

    /// The point, unless it was stopped or ran out of time; and the seconds that it took.
    fn take_point(
        &mut self,
        checkpoint: Checkpoint,
        iteration: u64,
        due: Due,
        clock: &RunClock,
        monitor: &SyncMonitor,
    ) -> (Option<Measured>, f64) {
        let watch = WorkClock::start();
        let give_up = || {
            monitor.should_stop()
                || matches!(due, Due::Within(seconds) if watch.elapsed().as_secs_f64() > seconds)
        };
        let found = self.tests.measure(Network::new(checkpoint), iteration, &self.config, &give_up);
        let (is_whole, took) = (!give_up(), watch.elapsed().as_secs_f64());
        if due == Due::OffTheClock {
            clock.leave_out(took);
            self.cadence.leave_out(took);
        }
        let warn = |error| self.warnings.push(format!("can't measure strength: {error}"));
        (is_whole.then(|| found.map_err(warn).unwrap_or_default()), took)
    }
}
