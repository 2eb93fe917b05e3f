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
