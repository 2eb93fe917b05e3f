//! Fanning work out to a pool, while the caller stays free to take results and to stop it.
//!
//! Only the calling thread asks the caller's monitor, as Python's signals require. Workers get their own.

use std::{
    collections::BTreeMap,
    ops::ControlFlow,
    sync::{
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError, Sender},
    },
};

use oware_core::{Monitor, SyncMonitor};
use rayon::{ThreadPoolBuildError, prelude::*};

use crate::{POLL_INTERVAL, workers};

/// Runs `job` in a pool of `threads` threads, which any rayon iterator in it then uses.
pub fn run<T: Send>(
    threads: usize,
    monitor: &dyn Monitor,
    job: impl FnOnce(&SyncMonitor) -> T + Send,
) -> Result<T, ThreadPoolBuildError> {
    let mut result = None;
    supervise(
        threads,
        monitor,
        |stop, results| drop(results.send(job(stop))),
        |sent| {
            result = Some(sent);
            ControlFlow::Break(())
        },
    )?;
    Ok(result.expect("a job that doesn't panic returns"))
}

/// Does `work` on the items, and hands each result to `receive` until that breaks.
///
/// Results arrive on the calling thread and in the order of the items, so what is received depends
/// neither on the thread count nor on which items were quick. The first error ends the work. Once
/// stopped, nothing more is received. Each thread has a `State` of its own to keep things in.
pub fn in_order<Item: Send, State: Default, T: Send, E: Send + From<ThreadPoolBuildError>>(
    threads: usize,
    monitor: &dyn Monitor,
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(&mut State, Item, &SyncMonitor) -> Result<T, E> + Sync,
    mut receive: impl FnMut(T) -> ControlFlow<()>,
) -> Result<(), E> {
    let job = |stop: &SyncMonitor, results: Sender<_>| {
        let has_panicked = AtomicBool::new(false);
        let stop = &|| stop.should_stop() || has_panicked.load(Relaxed);
        let wanted = items.enumerate().take_while(|_| !stop.should_stop());
        wanted.par_bridge().for_each_init(State::default, |state, (index, item)| {
            // The other threads would otherwise do all the other items first.
            let on_panic = RaiseOnDrop(&has_panicked);
            let result = work(state, item, stop);
            std::mem::forget(on_panic);
            if !stop.should_stop() {
                results.send((index, result)).ok();
            }
        });
    };
    let (mut early, mut delivered, mut failure) = (BTreeMap::new(), 0, None);
    supervise(threads, monitor, job, |(index, result)| {
        match result {
            // Ctrl-C also reaches child processes, and an error from their end is then no fault.
            _ if monitor.should_stop() => return ControlFlow::Break(()),
            Ok(found) => drop(early.insert(index, found)),
            Err(error) => {
                failure = Some(error);
                return ControlFlow::Break(());
            }
        }
        while let Some(found) = early.remove(&delivered) {
            delivered += 1;
            receive(found)?;
        }
        ControlFlow::Continue(())
    })?;
    failure.map_or(Ok(()), Err)
}

/// Starts `job`, and passes what it sends to `receive`. Returns once the job has ended.
fn supervise<Message: Send>(
    threads: usize,
    monitor: &dyn Monitor,
    job: impl FnOnce(&SyncMonitor, Sender<Message>) + Send,
    mut receive: impl FnMut(Message) -> ControlFlow<()>,
) -> Result<(), ThreadPoolBuildError> {
    let stopped = AtomicBool::new(monitor.should_stop());
    let (sender, messages) = mpsc::channel();
    workers::pool(threads)?.in_place_scope(|scope| {
        let _on_return_or_panic = RaiseOnDrop(&stopped);
        scope.spawn(|_| job(&|| stopped.load(Relaxed), sender));
        loop {
            match messages.recv_timeout(POLL_INTERVAL).map(&mut receive) {
                // If the job panicked, the scope passes that on.
                Ok(ControlFlow::Break(())) | Err(RecvTimeoutError::Disconnected) => return,
                _ => {}
            }
            stopped.fetch_or(monitor.should_stop(), Relaxed);
        }
    });
    Ok(())
}

struct RaiseOnDrop<'a>(&'a AtomicBool);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
