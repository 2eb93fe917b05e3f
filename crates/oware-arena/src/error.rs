//! Why a measurement can't be made.

use oware_core::Variant;

use crate::accuracy::AccuracyReport;

/// Conditions that make no sense, or a player that fails.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum Error {
    #[error(transparent)]
    Player(#[from] oware_engine::Error),
    /// The player failed after it had answered some positions.
    #[error("{cause}")]
    CutShort { cause: oware_engine::Error, so_far: Box<AccuracyReport> },
    #[error(transparent)]
    Openings(#[from] oware_records::ReadError),
    #[error("{0}")]
    Setting(String),
    #[error("{player} plays {variant}, and ratings are for the usual four-seed games")]
    NoLadder { player: String, variant: Variant },
    #[error(
        "solved positions are shipped only for bantumi, awari-oracle and 3-seed awari-oracle, and not for {0}"
    )]
    NoSolvedPositions(Variant),
    #[error("{0} has billions of positions or more, which are too many to list")]
    TooLargeToList(Variant),
    #[error("the anchor {0} is not in the tournament: add it to the players")]
    NoAnchor(String),
    #[error("stopped before there was a result")]
    Stopped,
}

impl From<oware_endgame::Error> for Error {
    fn from(error: oware_endgame::Error) -> Self {
        Self::Player(error.into())
    }
}

impl From<rayon::ThreadPoolBuildError> for Error {
    fn from(error: rayon::ThreadPoolBuildError) -> Self {
        Self::Player(error.into())
    }
}
