//! The threads of a pool in lockstep, on tasks of some tens of microseconds.
//!
//! At that size, waking a thread costs as much as its task, and so does moving the task's data to
//! another core. So threads wait by spinning, and nothing is stolen.

use std::{
    sync::{Arc, Mutex},
    thread,
};

use rayon::Yield;

use crate::{Effort, Ledger};

/// Does `work` on every item, on the current pool. The n-th item always goes to the same thread.
///
/// It waits for every thread of the pool, so none should be busy with anything long.
pub fn each<T: Send>(
    ledger: &mut Ledger,
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) + Sync,
) {
    let timed = |item| Effort::of(|| work(item)).1;
    let threads = rayon::current_num_threads();
    if threads == 1 {
        return ledger.enter(|| ((), items.into_iter().map(timed).sum()));
    }
    let mut shares = Vec::from_iter((0..threads).map(|_| (Vec::new(), Effort::default())));
    for (index, item) in items.into_iter().enumerate() {
        shares[index % threads].0.push(item);
    }
    ledger.enter(|| {
        let locked = Vec::from_iter(shares.iter_mut().map(Mutex::new));
        rayon::in_place_scope(|scope| {
            // Dropped once every thread has done its share, or has panicked.
            let unfinished = Arc::new(&locked);
            let watched = Arc::downgrade(&unfinished);
            scope.spawn_broadcast(move |_, thread| {
                let mut share = unfinished[thread.index()].lock().expect("it has one user");
                share.1 = share.0.drain(..).map(timed).sum();
            });
            spin_while(|| watched.strong_count() > 0);
        });
        ((), shares.iter().map(|share| share.1).sum())
    })
}

/// Runs `job`, while the other threads of the current pool stay awake for its calls of [`each`].
pub fn on_call<T>(job: impl FnOnce() -> T) -> T {
    let leader = rayon::current_thread_index();
    rayon::in_place_scope(|scope| {
        let running = Arc::new(());
        let watched = Arc::downgrade(&running);
        scope.spawn_broadcast(move |_, thread| {
            spin_while(|| Some(thread.index()) != leader && watched.strong_count() > 0);
        });
        job()
    })
}

/// Takes this thread's own tasks meanwhile. A thread outside any pool has none, and returns.
fn spin_while(condition: impl Fn() -> bool) {
    while condition() {
        match rayon::yield_local() {
            // There may be more threads than cores.
            Some(Yield::Idle) => thread::yield_now(),
            Some(Yield::Executed) => {}
            None => return,
        }
    }
}
