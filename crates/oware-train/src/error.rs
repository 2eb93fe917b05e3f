//! Why a run can't start or go on.

/// A reason to stop. What the run folder held before is intact.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum Error {
    #[error(transparent)]
    Run(#[from] oware_run::Error),
    #[error(transparent)]
    Player(#[from] oware_engine::Error),
    #[error(transparent)]
    Measuring(#[from] oware_arena::Error),
    #[error(transparent)]
    Checkpoint(#[from] oware_net::LoadError),
    #[error(transparent)]
    Table(#[from] oware_endgame::Error),
    #[error(
        "training diverged in iteration {0}: the loss or the weights are not finite. The last good \
         weights are saved, and a new run can start from them with a lower learner.learning_rate"
    )]
    Diverged(u64),
    #[error("this build lacks the device {0}, which is a cargo feature")]
    DeviceNotBuilt(&'static str),
    #[error("this machine has no {device} device ({cause}), which needs {needs}")]
    NoDevice { device: &'static str, needs: &'static str, cause: String },
    #[error(
        "training on {adapter} failed ({cause}). The last save is intact. If it ran out of memory, resume with a lower \
         selfplay.concurrent_games or on the CPU, or start again with a lower learner.batch_size"
    )]
    DeviceFailed { adapter: String, cause: String },
    #[error("self-play on the cluster has stopped: {0}. Any training so far is saved")]
    Cluster(String),
    #[error("can't start the threads ({0}): ask for fewer")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

impl Error {
    pub(crate) fn setting(problem: impl Into<String>) -> Self {
        oware_run::Error::Config(vec![problem.into()]).into()
    }
}
