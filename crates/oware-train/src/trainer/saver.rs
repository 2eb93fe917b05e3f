//! Saving a run while it goes on. A save is mostly a wait for the disk.

use std::{
    panic,
    path::{Path, PathBuf},
    sync::Arc,
    thread::{self, JoinHandle},
    time::{Instant, SystemTime},
};

use oware_net::Checkpoint;
use oware_run::{
    Error, Metrics,
    store::{KeptGame, State, Store},
};
use oware_selfplay::ReplayBuffer;
use parking_lot::Mutex;

pub struct Saver {
    folder: PathBuf,
    pub store: Arc<Mutex<Store>>,
    /// It returns the seconds that it took.
    saving: Option<JoinHandle<Result<f64, Error>>>,
    /// The lines of the log that go with the next save.
    lines: Vec<(Metrics, SystemTime)>,
    /// And the games.
    pub games: Vec<KeptGame>,
    /// The seconds that the last finished save took.
    pub pace: f64,
}

impl Saver {
    pub fn new(store: Store) -> Self {
        let folder = store.folder().to_owned();
        Self {
            folder,
            store: Arc::new(store.into()),
            saving: None,
            lines: Vec::new(),
            games: Vec::new(),
            pace: 0.0,
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn log(&mut self, metrics: &Metrics) {
        self.lines.push((metrics.clone(), SystemTime::now()));
    }

    /// Starts a save, once the one before has finished. With `keep`, its checkpoint is also one of
    /// that many numbered ones.
    pub fn begin(
        &mut self,
        state: State,
        checkpoint: Checkpoint,
        keep: Option<usize>,
        replay: &ReplayBuffer,
    ) -> Result<(), Error> {
        self.finish()?;
        let (replay, store) = (replay.clone(), self.store.clone());
        let (lines, games) = (std::mem::take(&mut self.lines), std::mem::take(&mut self.games));
        let save = move || {
            let (began, mut store) = (Instant::now(), store.lock());
            lines.iter().for_each(|(line, time)| store.log(line, *time));
            games.iter().for_each(|game| store.log_game(game));
            store.save(state, replay)?;
            store.publish(&checkpoint, keep)?;
            Ok(began.elapsed().as_secs_f64())
        };
        let spawned = thread::Builder::new().name("oware-save".into()).spawn(save);
        self.saving = Some(spawned.map_err(Error::write(&self.folder))?);
        Ok(())
    }

    /// Waits for the save in hand, if there is one.
    pub fn finish(&mut self) -> Result<(), Error> {
        if let Some(saving) = self.saving.take() {
            self.pace = saving.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?;
        }
        Ok(())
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
        self.store.try_lock().map(|mut store| store.take_warnings()).unwrap_or_default()
    }
}

/// A run that ends in an error still completes its last save, and then frees its folder.
impl Drop for Saver {
    fn drop(&mut self) {
        self.saving.take().map(JoinHandle::join);
    }
}
