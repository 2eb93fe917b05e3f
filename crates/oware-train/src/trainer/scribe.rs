//! Saving a run while it goes on. A save is mostly a wait for the disk.

use std::{
    panic,
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
    time::Instant,
};

use oware_net::Checkpoint;
use oware_run::store::{State, Store};
use oware_selfplay::ReplayBuffer;

use crate::{Error, Metrics};

/// What a save writes, beside the samples.
pub struct Snapshot {
    pub state: State,
    pub checkpoint: Checkpoint,
    /// How many numbered checkpoints to keep, if this is one.
    pub keep: Option<usize>,
}

pub struct Scribe {
    folder: PathBuf,
    /// Either the store is here, or a save has it.
    store: Option<Store>,
    saving: Option<JoinHandle<(Store, Result<(), Error>, f64)>>,
    /// The lines of the log that go with the next save.
    lines: Vec<Metrics>,
    /// The seconds that the last finished save took.
    pub pace: f64,
}

impl Scribe {
    pub fn new(store: Store) -> Self {
        let folder = store.folder().to_owned();
        Self { folder, store: Some(store), saving: None, lines: Vec::new(), pace: 0.0 }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn log(&mut self, metrics: &Metrics) {
        self.lines.push(metrics.clone());
    }

    /// Starts a save, once the one before has finished.
    pub fn begin(&mut self, snapshot: Snapshot, replay: &ReplayBuffer) -> Result<(), Error> {
        self.finish()?;
        let Snapshot { state, checkpoint, keep } = snapshot;
        let mut store = self.store.take().expect("no save has it");
        let (held, lines) = (replay.len(), std::mem::take(&mut self.lines));
        let fresh = replay.newest(store.unsaved(state.header.counters.samples, held)).concat();
        self.saving = Some(thread::spawn(move || {
            let began = Instant::now();
            lines.iter().for_each(|line| store.log(line));
            let saved =
                store.save(state, held, &fresh).and_then(|()| store.publish(&checkpoint, keep));
            (store, saved, began.elapsed().as_secs_f64())
        }));
        Ok(())
    }

    /// Waits for the save in hand, if there is one.
    pub fn finish(&mut self) -> Result<(), Error> {
        let Some(saving) = self.saving.take() else { return Ok(()) };
        let (store, saved, took) =
            saving.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        (self.store, self.pace) = (Some(store), took);
        saved
    }

    /// The error of a save that has ended in one. It doesn't wait.
    pub fn check(&mut self) -> Result<(), Error> {
        if self.saving.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish()
        } else {
            Ok(())
        }
    }

    /// What has gone wrong in finished saves, without stopping the run.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.store.as_mut().map(Store::take_warnings).unwrap_or_default()
    }
}

/// A run that ends in an error still completes its last save, and then frees its folder.
impl Drop for Scribe {
    fn drop(&mut self) {
        self.saving.take().map(JoinHandle::join);
    }
}
