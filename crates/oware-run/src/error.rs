//! Why a run can't start or go on.

use std::{
    io,
    path::{Path, PathBuf},
};

use oware_core::text;

/// A reason to stop. What the run folder held before is intact.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum Error {
    #[error("{}", list_problems(.0))]
    Config(Vec<String>),
    #[error(transparent)]
    Arena(#[from] oware_engine::Error),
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
        "can't read {}: {cause}. Nothing was changed: try again once it can be read",
        path.display()
    )]
    Read { path: PathBuf, cause: io::Error },
    #[error(
        "can't resume {}: {problem}", folder.display()
    )]
    NoState { folder: PathBuf, problem: String },
    #[error(
        "training diverged in iteration {0}: the loss or the weights are not finite. The last good \
         weights are saved; start a new run from them with --init, another --out and a lower learner.learning_rate"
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
    pub(crate) fn read(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Read { path: path.to_owned(), cause }
    }

    /// Turns the cause of a failure to write `path` into an error.
    pub fn write(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Write { path: path.to_owned(), cause }
    }
}

/// How to start a new run, from the weights in `init` if there are any to use.
pub(crate) fn new_run_advice(init: Option<&Path>) -> String {
    match init.map(|path| text::shell_word(&path.to_string_lossy())) {
        Some(init) => {
            format!("start a new run from its weights, with `--init {init}` and another --out")
        }
        None => "start a new run from scratch, with another --out".into(),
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
