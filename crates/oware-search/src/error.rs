//! Why a search can't start, or can't answer.

/// What a search needs, and doesn't have.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages explain the variants")]
pub enum SearchError {
    #[error("can't get the search's memory")]
    Memory,
    #[error("can't start the search's threads ({0})")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error(transparent)]
    Table(#[from] oware_endgame::Error),
    #[error("the solver plays bantumi, and this table is for {0}")]
    Rules(oware_core::Rules),
}
