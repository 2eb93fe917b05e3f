//! Why a run's settings or its folder can't be used.

use std::{
    io,
    path::{Path, PathBuf},
};

/// A reason to stop. What the run folder held before is intact.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum Error {
    #[error("{}", list_problems(.0))]
    Config(Vec<String>),
    /// `weights` is what a new run with these changes could start from.
    #[error("{}", list_problems(changes))]
    Changed { changes: Vec<String>, weights: Option<PathBuf> },
    #[error("{} already holds a run", .0.display())]
    RunExists(PathBuf),
    #[error("another trainer is using {}", .0.display())]
    Locked(PathBuf),
    #[error("can't write {}: {cause}. Any earlier save is intact", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} has format version {version}, from a newer oware: upgrade to resume this run", path.display())]
    Newer { path: PathBuf, version: u32 },
    #[error(
        "can't read {}: {cause}. Nothing was changed: try again once it can be read",
        path.display()
    )]
    Read { path: PathBuf, cause: io::Error },
    /// `weights` is what a new run could start from.
    #[error("can't resume {}: {problem}", folder.display())]
    NoState { folder: PathBuf, problem: String, weights: Option<PathBuf> },
    #[error("can't read the replay buffer of {}: {problem}", folder.display())]
    NoReplay { folder: PathBuf, problem: String },
}

impl Error {
    pub(crate) fn read(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Read { path: path.to_owned(), cause }
    }

    /// Turns the cause of a failure to write `path` into an error.
    pub fn write(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Write { path: path.to_owned(), cause }
    }
}

fn list_problems(problems: &[String]) -> String {
    const SHOWN: usize = 30;
    match problems {
        [only] => only.clone(),
        _ => format!(
            "the settings have {} problems:\n  {}",
            problems.len(),
            problems[..problems.len().min(SHOWN)].join("\n  ")
        ),
    }
}
