//! Why a run can't start or go on.

use std::{
    io,
    path::{Path, PathBuf},
};

/// A reason to stop. What the run folder held before is intact.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum Error {
    #[error("{}", list_problems(.0))]
    Config(Vec<String>),
    #[error(transparent)]
    Arena(#[from] oware_arena::Error),
    #[error(transparent)]
    Checkpoint(#[from] oware_net::LoadError),
    #[error("{} already holds a run: pass --resume to carry on with it, or choose another --out", .0.display())]
    RunExists(PathBuf),
    #[error("another trainer is using {}: stop it, or choose another --out", .0.display())]
    Locked(PathBuf),
    #[error(
        "can't write {}: {cause}. Any earlier save is intact: make room or fix the folder, then pass --resume",
        path.display()
    )]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} has format version {version}, from a newer oware: upgrade to resume this run", path.display())]
    Newer { path: PathBuf, version: u32 },
    #[error(
        "can't resume {run}: {problem}. To go on from its weights, start a new run with `--init {run}`",
        run = folder.display()
    )]
    NoState { folder: PathBuf, problem: String },
    #[error(
        "training diverged in iteration {0}: the loss or the weights are not finite. The last good \
         weights are saved; start a new run from them with --init and a lower learner.learning_rate"
    )]
    Diverged(u64),
    #[error(
        "this machine has no {device} device ({cause}): install {needs}, or use `--device cpu`"
    )]
    NoDevice { device: &'static str, needs: &'static str, cause: String },
    #[error(
        "training on {adapter} failed ({cause}). The last save is intact. If it ran out of memory, resume with a lower \
         selfplay.concurrent_games or with `--device cpu`, or start again with a lower learner.batch_size"
    )]
    DeviceFailed { adapter: String, cause: String },
    #[error(
        "self-play on the cluster has stopped: {0}. Any training so far is saved: pass --resume to carry on"
    )]
    Cluster(String),
    #[error("can't start the threads ({0}); ask for fewer with --threads")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

impl Error {
    pub(crate) fn write(path: &Path) -> impl FnOnce(io::Error) -> Self {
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
