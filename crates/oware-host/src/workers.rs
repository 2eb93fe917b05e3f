//! Thread pools that are reused within a process and survive `fork`.

use std::{
    num::NonZero,
    ops::Deref,
    sync::{Arc, LazyLock},
};

use parking_lot::{Mutex, MutexGuard};
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// The most threads that can be asked for.
pub const MAX_THREADS: usize = 1024;

/// The thread count that `requested` stands for: 0 means one for each core.
pub fn thread_count(requested: usize) -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));
    (if requested == 0 { *CORES } else { requested }).min(MAX_THREADS)
}

/// A thread pool on loan. Dropping it hands the threads back.
#[derive(Clone)]
pub struct Pool(Arc<ThreadPool>);

impl Deref for Pool {
    type Target = ThreadPool;

    fn deref(&self) -> &ThreadPool {
        &self.0
    }
}

/// Lends a pool of `threads` threads that nobody else is using, so that one job never waits for
/// another, not even for the job that it is part of.
pub fn pool(threads: usize) -> Result<Pool, ThreadPoolBuildError> {
    let (process, threads, mut pools) = (std::process::id(), thread_count(threads), all_pools());
    let is_free = |(owner, pool): &&(u32, Pool)| {
        *owner == process
            && pool.current_num_threads() == threads
            && Arc::strong_count(&pool.0) == 1
    };
    if let Some((_, pool)) = pools.iter().find(is_free) {
        return Ok(pool.clone());
    }
    let builder = ThreadPoolBuilder::new().thread_name(|index| format!("oware-{index}"));
    let pool = Pool(Arc::new(builder.num_threads(threads).build()?));
    pools.push((process, pool.clone()));
    Ok(pool)
}

/// A forked child inherits its parent's pools without their threads, and work sent to one would
/// hang. So pools are filed under the process id and never dropped, and rayon's global one is
/// avoided.
fn all_pools() -> MutexGuard<'static, Vec<(u32, Pool)>> {
    static POOLS: Mutex<Vec<(u32, Pool)>> = Mutex::new(Vec::new());
    POOLS.lock()
}
