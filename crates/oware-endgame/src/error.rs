//! Why a table can't be read or built.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::{FORMAT_VERSION, MAX_SEEDS, MAX_WHOLE_SEEDS};

/// A table, or a request for one, that can't be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum Error {
    #[error("can't use the table {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{} is not an oware endgame table", .0.display())]
    Foreign(PathBuf),
    #[error("{} has format version {version}, from a newer oware; this one reads up to {FORMAT_VERSION}, so upgrade", path.display())]
    Newer { path: PathBuf, version: u32 },
    #[error("{} is damaged at {seeds} seeds: solving it again mends it", path.display())]
    Damaged { path: PathBuf, seeds: u8 },
    #[error("{} has a damaged header: delete it, and solve it again", .0.display())]
    DamagedHeader(PathBuf),
    #[error("{} is a table for {found}: choose another file", path.display())]
    OtherRules { path: PathBuf, found: oware_core::Rules },
    #[error("another process is building {}", .0.display())]
    Locked(PathBuf),
    #[error(
        "no table has boards of {0} seeds: the most is {MAX_WHOLE_SEEDS}, or under awari-oracle 34 and {MAX_SEEDS}"
    )]
    TooManySeeds(u8),
    #[error(
        "this needs {} MB of {resource}, and only {} MB is there: ask for fewer seeds",
        needed.div_ceil(1_000_000), available / 1_000_000
    )]
    TooLarge { resource: &'static str, needed: u64, available: u64 },
    #[error(
        "the table reaches {reach} seeds, and has no such unfinished positions with {fewest} to {most}"
    )]
    NothingToSample { fewest: u8, most: u8, reach: u8 },
    #[error("can't start the threads ({0})")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }
}
