//! Why a search can't start.

/// The system refused what a search needs.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// Its memory.
    #[error("can't get the search's memory: ask for a smaller hash")]
    Memory,
    /// Its threads.
    #[error("can't start the search's threads ({0}): ask for fewer")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}
