//! A checkpoint made ready to play.

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use oware_core::{ActionSet, Board, Evaluation, Rules};
use oware_host::files;

use crate::{Checkpoint, CheckpointError, FastEvaluator, FastWeights};

/// The name of the newest checkpoint in a run folder.
pub const LATEST: &str = "latest.safetensors";

/// Room for the largest architecture.
const MAX_FILE_BYTES: u64 = 1100 << 20;

/// Why a checkpoint file can't be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum LoadError {
    #[error("can't read the checkpoint {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("can't use {}: {cause}", path.display())]
    Contents { path: PathBuf, cause: CheckpointError },
}

/// A trained network. Clones share their weights.
#[derive(Clone)]
pub struct Network {
    checkpoint: Arc<Checkpoint>,
    fast: Arc<FastWeights>,
    sha256: Arc<str>,
}

impl Network {
    /// Prepares `checkpoint` for play.
    pub fn new(checkpoint: Checkpoint) -> Self {
        let fast = Arc::new(FastWeights::new(&checkpoint.weights));
        Self { fast, sha256: checkpoint.weights.sha256().into(), checkpoint: Arc::new(checkpoint) }
    }

    /// Loads a checkpoint file, or the latest one in a run folder.
    pub fn load(path: &Path) -> Result<Self, LoadError> {
        let path = if path.is_dir() { path.join(LATEST) } else { path.to_owned() };
        match files::read_at_most(&path, MAX_FILE_BYTES).map(|bytes| Checkpoint::from_bytes(&bytes))
        {
            Ok(Ok(checkpoint)) => Ok(Self::new(checkpoint)),
            Ok(Err(cause)) => Err(LoadError::Contents { path, cause }),
            Err(cause) => Err(LoadError::Io { path, cause }),
        }
    }

    /// The network for `rules` that is built into this library.
    pub fn shipped(rules: Rules) -> Self {
        static LOADED: [OnceLock<Network>; Rules::ALL.len()] = [const { OnceLock::new() }; _];
        let load = || {
            let checkpoint = Checkpoint::from_bytes(oware_checkpoints::FILES[rules as usize]);
            Self::new(checkpoint.expect("a test loads every shipped checkpoint"))
        };
        LOADED[rules as usize].get_or_init(load).clone()
    }

    /// The game, weights and provenance.
    pub fn checkpoint(&self) -> &Checkpoint {
        &self.checkpoint
    }

    /// The hash that identifies the weights.
    pub fn sha256(&self) -> &str {
        &self.sha256
    }

    /// The exact floating-point outputs for a board.
    pub fn predict(&self, board: Board, legal: ActionSet) -> Evaluation {
        self.checkpoint.weights.predict(&board.observation(), legal)
    }

    /// The fast integer forward pass, for one thread's searches.
    pub fn evaluator(&self) -> FastEvaluator {
        self.uncached_evaluator().cached()
    }

    /// The same for a search that never asks about a board twice.
    pub fn uncached_evaluator(&self) -> FastEvaluator {
        FastEvaluator::new(self.fast.clone())
    }
}
