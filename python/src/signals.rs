//! Long calls that release the GIL and still answer Ctrl-C.

use std::{
    cell::{Cell, OnceCell},
    time::{Duration, Instant},
};

use oware_search::Monitor;
use pyo3::prelude::*;

use crate::errors::Result;

const CHECK_INTERVAL: Duration = Duration::from_millis(50);

struct Signals {
    last_check: Cell<Instant>,
    raised: OnceCell<PyErr>,
}

impl Monitor for Signals {
    fn should_stop(&self) -> bool {
        if self.raised.get().is_none() && self.last_check.get().elapsed() >= CHECK_INTERVAL {
            if let Err(error) = Python::attach(|py| py.check_signals()) {
                self.raised.get_or_init(|| error);
            }
            self.last_check.set(Instant::now());
        }
        self.raised.get().is_some()
    }
}

/// Runs `job` without the GIL. If a signal handler raises, the job is stopped and that is the result.
pub fn interruptible<T: Send>(
    py: Python,
    job: impl FnOnce(&dyn Monitor) -> Result<T> + Send,
) -> Result<T> {
    py.detach(|| {
        let signals = Signals { last_check: Cell::new(Instant::now()), raised: OnceCell::new() };
        let result = job(&signals);
        signals.raised.into_inner().map_or(result, |error| Err(error.into()))
    })
}
