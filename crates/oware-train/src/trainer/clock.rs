//! A run's own time.

use std::cell::Cell;

use oware_host::WorkClock;

/// The seconds that count towards a run's budget, those before a resume included.
pub struct RunClock {
    watch: WorkClock,
    offset: Cell<f64>,
}

impl RunClock {
    pub fn start(seconds_before: f64) -> Self {
        Self { watch: WorkClock::start(), offset: seconds_before.into() }
    }

    pub fn seconds(&self) -> f64 {
        self.offset.get() + self.watch.elapsed().as_secs_f64()
    }

    /// Takes back `seconds` that have just passed.
    pub fn leave_out(&self, seconds: f64) {
        self.offset.update(|offset| offset - seconds);
    }
}
