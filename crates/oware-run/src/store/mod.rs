//! Writing a run folder, so that a crash at any moment leaves a run that resumes.
//!
//! A save appends the new samples as a segment, and then commits a state file that lists the
//! segments. The state before it is kept too, in case this one is damaged later.

mod envelope;
mod events;
mod load;
mod logger;
mod logs;
mod shared;
mod state;

use std::{
    fs::{self, File, TryLockError},
    ops::Range,
    path::{self, Path, PathBuf},
    thread,
    time::SystemTime,
};

use envelope::Tag;
pub use load::{SavedRun, holds_run, read_replay};
pub use logger::Logger;
pub use logs::KeptGame;
use logs::Logs;
use oware_host::{FileLock, POLL_INTERVAL, files};
use oware_net::{Checkpoint, LATEST};
use oware_selfplay::ReplayBuffer;
pub use state::{Counters, Files, Header, LearnerState, State};

use crate::{
    Error, Metrics,
    folder::{self, CHECKPOINT_PREFIX, CONFIG, RATING, REPORT, STATE},
};

const LOCK: &str = "lock";
const SEGMENT_TAG: Tag = *b"OWARESMP";
const STATE_PREFIXES: [&str; 2] = ["state-", "samples-"];

/// A run folder that this process alone may write to.
pub struct Store {
    folder: PathBuf,
    /// The iteration and the segments of the newest state file.
    saved: Option<(u64, Vec<Range<u64>>)>,
    logs: Logs,
    /// The iterations at which strength was measured.
    measured: Vec<u64>,
    /// Not yet taken.
    warnings: Vec<String>,
    _lock: FileLock,
}

impl Store {
    /// Takes `folder`, which must not hold a run, for a new one.
    pub fn create(folder: &Path) -> Result<Self, Error> {
        let store = Self::lock(folder)?;
        if holds_run(folder)? { Err(Error::RunExists(folder.to_owned())) } else { Ok(store) }
    }

    /// Takes `folder`, and reads its best save. There is none if no training has happened there.
    pub fn open(folder: &Path) -> Result<(Self, Option<SavedRun>), Error> {
        let mut store = Self::lock(folder)?;
        store.load().map(|loaded| (store, loaded))
    }

    fn lock(folder: &Path) -> Result<Self, Error> {
        fs::create_dir_all(folder.join(STATE)).map_err(Error::write(folder))?;
        let (path, mut attempts) = (folder.join(STATE).join(LOCK), 0..10);
        let lock = loop {
            let file = File::options().create(true).write(true).truncate(false).open(&path);
            match FileLock::acquire(file.map_err(Error::write(&path))?) {
                Some(lock) => break lock,
                // A reader holds it for an instant, in `is_taken`.
                None if attempts.next().is_some() => thread::sleep(POLL_INTERVAL),
                None => return Err(Error::Locked(folder.to_owned())),
            }
        };
        files::remove_partial(folder, &[CONFIG, LATEST, RATING, REPORT, CHECKPOINT_PREFIX]);
        files::remove_partial(&folder.join(STATE), &STATE_PREFIXES);
        let folder = path::absolute(folder).map_err(Error::write(folder))?;
        let logs = Logs::new(&folder, &Files::default());
        Ok(Self {
            folder,
            saved: None,
            logs,
            measured: Vec::new(),
            warnings: Vec::new(),
            _lock: lock,
        })
    }

    /// The run folder, as an absolute path.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// What has gone wrong since the last call, without stopping the run.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Adds the line of an iteration that ended at `time` to the logs, which the next save writes.
    pub fn log(&mut self, metrics: &Metrics, time: SystemTime) {
        self.logs.record(metrics, time);
        self.measured.extend(metrics.start.as_ref().map(|_| 0));
        self.measured.extend(metrics.is_measured().then_some(metrics.iteration));
    }

    /// The same for a self-play game.
    pub fn log_game(&mut self, game: &KeptGame) {
        self.logs.record_game(game);
    }

    fn state_path(&self, iteration: u64) -> PathBuf {
        self.folder.join(STATE).join(format!("state-{iteration:06}.bin"))
    }

    /// Writes the logs and the samples that no save has yet, and then commits `state`.
    pub fn save(&mut self, mut state: State, mut replay: ReplayBuffer) -> Result<(), Error> {
        let held = replay.len();
        self.warnings.extend(self.logs.flush());
        self.logs.measure(&mut state.header.files);
        state.header.files.measured.clone_from(&self.measured);
        state.header.files.replay_samples = held as u64;
        let Counters { iterations, samples: total, .. } = state.header.counters;
        let earlier = self.saved.as_ref().map_or(&[][..], |(_, segments)| segments);
        let is_needed = |segment: &&Range<u64>| segment.end > total - held as u64;
        state.header.files.segments = earlier.iter().filter(is_needed).cloned().collect();
        replay.keep_newest((total - earlier.last().map_or(0, |last| last.end)) as usize);
        if !replay.is_empty() {
            let segment = total - replay.len() as u64..total;
            let path = segment_path(&self.folder, &segment);
            let parts = Vec::from_iter(replay.slices().map(bytemuck::cast_slice));
            envelope::write(&path, SEGMENT_TAG, &parts).map_err(Error::write(&path))?;
            state.header.files.segments.push(segment);
        }
        let path = self.state_path(iterations);
        let parts = state.to_parts();
        envelope::write(&path, state::TAG, &Vec::from_iter(parts.iter().map(AsRef::as_ref)))
            .map_err(Error::write(&path))?;

        let previous = self.saved.replace((iterations, state.header.files.segments));
        if previous.as_ref().is_none_or(|(iteration, _)| *iteration != iterations) {
            self.delete_all_but(previous.iter().chain(&self.saved));
        }
        Ok(())
    }

    fn delete_all_but<'a>(&self, saves: impl Iterator<Item = &'a (u64, Vec<Range<u64>>)>) {
        let mut needed = Vec::new();
        for (iteration, segments) in saves {
            needed.push(self.state_path(*iteration));
            needed.extend(segments.iter().map(|segment| segment_path(&self.folder, segment)));
        }
        let folder = self.folder.join(STATE);
        // The renames must be on disk before what they replace is gone. Not every system can do this.
        File::open(&folder).and_then(|folder| folder.sync_all()).ok();
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let numbers = |prefix| name.strip_prefix(prefix)?.strip_suffix(".bin");
            let is_ours = (STATE_PREFIXES.into_iter().find_map(numbers))
                .is_some_and(|numbers| numbers.split('-').all(|part| part.parse::<u64>().is_ok()));
            if is_ours && !needed.contains(&entry.path()) {
                // One that can't be deleted only costs space.
                fs::remove_file(entry.path()).ok();
            }
        }
    }

    /// Writes the latest checkpoint, and a numbered one if `keep` of those are wanted.
    pub fn publish(&self, checkpoint: &Checkpoint, keep: Option<usize>) -> Result<(), Error> {
        let bytes = checkpoint.to_bytes();
        write(&self.folder.join(LATEST), &bytes)?;
        if let Some(keep) = keep.filter(|&keep| keep > 0) {
            write(
                &folder::checkpoint_path(&self.folder, checkpoint.provenance.iterations),
                &bytes,
            )?;
            folder::thin_out(&self.folder, keep, &self.measured);
        }
        Ok(())
    }
}

fn segment_path(folder: &Path, samples: &Range<u64>) -> PathBuf {
    folder.join(STATE).join(format!("samples-{}-{}.bin", samples.start, samples.end))
}

/// Whether a [`Store`] holds `folder` now.
pub(crate) fn is_taken(folder: &Path) -> bool {
    let path = folder.join(STATE).join(LOCK);
    let is_held = |lock: File| {
        // Closing would not release it if another thread forked meanwhile.
        matches!(lock.try_lock_shared().map(|()| lock.unlock()), Err(TryLockError::WouldBlock))
    };
    path.is_file() && File::open(path).is_ok_and(is_held)
}

fn write(path: &Path, contents: &[u8]) -> Result<(), Error> {
    files::write_atomically(path, contents).map_err(Error::write(path))
}

#[cfg(test)]
mod tests {
    use super::{envelope::Unreadable, *};

    const VERSION_1: &[u8] = include_bytes!("../../tests/data/state-v1.bin");

    #[test]
    fn any_flipped_bit_or_cut_fails_the_checksum() {
        for at in (0..VERSION_1.len()).step_by(7) {
            let mut damaged = VERSION_1.to_vec();
            damaged[at] ^= 1 << (at % 8);
            for bytes in [&damaged, &VERSION_1[..at]] {
                assert!(matches!(envelope::open(state::TAG, bytes), Err(Unreadable::Damaged(_))));
            }
        }
    }

    #[test]
    fn no_header_panics_the_parser_even_with_a_good_checksum() {
        let contents = envelope::open(state::TAG, VERSION_1).unwrap();
        let state = State::from_bytes(contents).unwrap();
        assert_eq!(State::from_bytes(&state.to_parts().concat()), Ok(state));
        for (at, byte) in (0..1500).flat_map(|at| b"09-e\",]\xff".map(|byte| (at, byte))) {
            let mut changed = contents.to_vec();
            changed[at] = byte;
            if let Ok(state) = State::from_bytes(&changed) {
                assert!(state.header.files.replay_samples <= state.header.counters.samples);
            }
        }
    }
}
