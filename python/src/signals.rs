//! Long calls that release the GIL and still answer Ctrl-C.

use std::{
    cell::{Cell, OnceCell},
    sync::{
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use oware_core::{Monitor, SyncMonitor};
use oware_host::POLL_INTERVAL;
use pyo3::prelude::*;

use crate::errors::Result;

const CHECK_INTERVAL: Duration = Duration::from_millis(50);

struct Signals {
    last_check: Cell<Instant>,
    raised: OnceCell<PyErr>,
    show: Option<Py<PyAny>>,
    last_shown: Cell<Instant>,
}

impl Signals {
    /// Has Python do `work`, unless it has raised, or `last` did so a moment ago.
    fn now_and_then(&self, last: &Cell<Instant>, work: impl FnOnce(Python) -> PyResult<()>) {
        if self.raised.get().is_none() && last.get().elapsed() >= CHECK_INTERVAL {
            if let Err(error) = Python::attach(work) {
                self.raised.get_or_init(|| error);
            }
            last.set(Instant::now());
        }
    }
}

impl Monitor for Signals {
    fn should_stop(&self) -> bool {
        self.now_and_then(&self.last_check, |py| py.check_signals());
        self.raised.get().is_some()
    }

    fn advance(&self, fraction: f64, status: &dyn Fn() -> String) {
        if let Some(show) = &self.show {
            self.now_and_then(&self.last_shown, |py| {
                show.call1(py, (fraction, status())).map(drop)
            });
        }
    }
}

/// Runs `job` without the GIL, and has `show` told how far it is. If that or a signal handler raises,
/// the job is stopped. Returns what the job did, and what was raised.
fn watch<T: Send>(
    py: Python,
    show: Option<Py<PyAny>>,
    job: impl FnOnce(&dyn Monitor) -> T + Send,
) -> (T, Option<PyErr>) {
    py.detach(|| {
        let now = || Cell::new(Instant::now());
        let signals =
            Signals { last_check: now(), raised: OnceCell::new(), show, last_shown: now() };
        (job(&signals), signals.raised.into_inner())
    })
}

/// Runs `job` without the GIL. If a signal handler raises, the job is stopped and that is the result.
pub fn interruptible<T: Send>(
    py: Python,
    job: impl FnOnce(&dyn Monitor) -> Result<T> + Send,
) -> Result<T> {
    let (result, raised) = watch(py, None, job);
    raised.map_or(result, |error| Err(error.into()))
}

/// The same, and `show` gets the share that is done and a line, now and then.
pub fn shown<T: Send>(
    show: &Bound<PyAny>,
    job: impl FnOnce(&dyn Monitor) -> Result<T> + Send,
) -> Result<T> {
    let (result, raised) = watch(show.py(), Some(show.clone().unbind()), job);
    raised.map_or(result, |error| Err(error.into()))
}

/// A report as JSON, and the exception that cut its games short, if one did.
pub type Partial = (String, Option<PyErr>);

/// Like [`shown`], for a job that has a report whatever befalls its games.
pub fn partial(
    show: &Bound<PyAny>,
    job: impl FnOnce(&dyn Monitor) -> Result<(String, Result<()>)> + Send,
) -> Result<Partial> {
    match watch(show.py(), Some(show.clone().unbind()), job) {
        (Ok((report, outcome)), raised) => Ok((report, raised.or(outcome.err().map(PyErr::from)))),
        (Err(error), raised) => Err(raised.map_or(error, Into::into)),
    }
}

/// Runs `job` on a thread of its own, and has this one `receive` each message that it sends, while
/// it waits. The job is told to stop once that gives false, or it or a signal handler raises.
///
/// Returns what the job did, and what was raised.
pub fn relay<Message: Send, T: Send>(
    py: Python,
    job: impl FnOnce(&SyncMonitor, &mut dyn FnMut(Message)) -> T + Send,
    mut receive: impl FnMut(Message) -> PyResult<bool>,
) -> (T, PyResult<()>) {
    let (stopped, mut raised) = (&AtomicBool::new(false), Ok(()));
    let (sender, mut messages) = mpsc::channel();
    thread::scope(|scope| {
        let worker = scope.spawn(move || {
            job(&|| stopped.load(Relaxed), &mut |message| {
                let (receipt, received) = mpsc::channel::<()>();
                // It wakes when the receipt is dropped.
                sender.send((message, receipt)).ok().and_then(|()| received.recv().ok());
            })
        });
        loop {
            let messages = &mut messages;
            let (message, _receipt) = match py.detach(move || messages.recv_timeout(POLL_INTERVAL))
            {
                Ok((message, receipt)) => (Some(message), Some(receipt)),
                Err(RecvTimeoutError::Timeout) => (None, None),
                Err(RecvTimeoutError::Disconnected) => break,
            };
            if !stopped.load(Relaxed) {
                let goes_on =
                    py.check_signals().and_then(|()| message.map_or(Ok(true), &mut receive));
                stopped.store(!matches!(goes_on, Ok(true)), Relaxed);
                raised = goes_on.map(drop);
            }
        }
        (worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), raised)
    })
}
