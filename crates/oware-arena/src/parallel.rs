//! Sharing searches out among threads while the caller stays free to stop them.

use std::{
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    time::Duration,
};

use oware_env::workers;
use oware_search::Monitor;
use rayon::prelude::*;

use crate::Error;

/// How often a waiting thread asks its monitor whether to stop.
pub(crate) const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Does `work` on every item. Only the calling thread asks `monitor`, as Python's signals require.
pub fn for_each<T: Send>(
    items: &mut [T],
    threads: usize,
    monitor: &dyn Monitor,
    work: impl Fn(&mut T, &dyn Monitor) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let is_shared = items.len() > 1 && workers::thread_count(threads) > 1;
    let Some(Ok(pool)) = is_shared.then(|| workers::pool(threads)) else {
        return items.iter_mut().try_for_each(|item| work(item, monitor));
    };
    let stop = AtomicBool::new(false);
    let stopped = || stop.load(Ordering::Relaxed);
    let (sender, done) = mpsc::channel();
    pool.in_place_scope(|scope| {
        let work = &work;
        scope.spawn(move |_| {
            drop(sender.send(items.par_iter_mut().try_for_each(|item| work(item, &stopped))))
        });
        loop {
            match done.recv_timeout(POLL_INTERVAL) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => {
                    stop.store(stopped() || monitor.should_stop(), Ordering::Relaxed)
                }
                // The work panicked, and the scope passes that on.
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
    })
}
