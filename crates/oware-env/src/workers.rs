//! Thread pools that are shared within a process and survive `fork`.

use std::{
    num::NonZero,
    sync::{LazyLock, Mutex, PoisonError},
};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// The most threads that can be asked for.
pub const MAX_THREADS: usize = 1024;

/// The thread count that `requested` stands for: 0 means one for each core.
pub fn thread_count(requested: usize) -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));
    (if requested == 0 { *CORES } else { requested }).min(MAX_THREADS)
}

/// This process's pool of `threads` threads, started on first use.
///
/// A forked child inherits its parent's pools without their threads, and work sent to one would
/// hang. So pools are filed under the process id and never dropped, and rayon's global one is
/// avoided.
pub fn pool(threads: usize) -> Result<&'static ThreadPool, ThreadPoolBuildError> {
    static POOLS: Mutex<Vec<((u32, usize), &ThreadPool)>> = Mutex::new(Vec::new());
    let key = (std::process::id(), thread_count(threads));
    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&(_, pool)) = pools.iter().find(|(known, _)| *known == key) {
        return Ok(pool);
    }
    let builder = ThreadPoolBuilder::new().thread_name(|index| format!("oware-{index}"));
    let pool = Box::leak(Box::new(builder.num_threads(key.1).build()?));
    pools.push((key, pool));
    Ok(pool)
}
