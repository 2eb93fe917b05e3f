//! The run folder, written so that a crash at any moment leaves a run that resumes.
//!
//! A save appends the new samples as a segment, and then commits a state file that lists the
//! segments. The state before it is kept too, in case this one is damaged later.

mod checkpoints;
mod envelope;
mod logs;
mod state;

use std::{
    fs::{self, File, TryLockError},
    ops::Range,
    path::{Path, PathBuf},
};

pub use checkpoints::numbered_checkpoints;
use envelope::{Tag, Unreadable};
pub use logs::Logs;
use oware_net::{Checkpoint, LATEST, files};
use oware_selfplay::{ReplayBuffer, Sample};
pub use state::{Counters, Header, LEARNING_INPUTS, LearnerState, State};

use crate::Error;

const CONFIG: &str = "config.toml";
const STATE_FOLDER: &str = "state";
const SEGMENT_TAG: Tag = *b"OWARESMP";

/// A run folder that this process alone may write to.
pub struct Store {
    folder: PathBuf,
    /// The iteration and the segments of the newest state file.
    saved: Option<(u64, Vec<Range<u64>>)>,
    /// The system releases it when the process ends, however that happens.
    _lock: File,
}

/// A run as it was at a save.
pub struct Loaded {
    pub state: State,
    pub samples: Vec<Sample>,
    pub warnings: Vec<String>,
}

/// Whether `folder` has anything in it that a new run would overwrite.
pub fn holds_run(folder: &Path) -> bool {
    config_path(folder).exists() || holds_training(folder)
}

fn holds_training(folder: &Path) -> bool {
    [LATEST, "metrics.jsonl"].iter().any(|name| folder.join(name).is_file())
        || !numbered_checkpoints(folder).is_empty()
        || !state_files(folder).is_empty()
}

pub fn config_path(folder: &Path) -> PathBuf {
    folder.join(CONFIG)
}

fn state_files(folder: &Path) -> Vec<(u64, PathBuf)> {
    numbered_files(&folder.join(STATE_FOLDER), "state-", ".bin")
}

/// The files named `prefix`, a number and `suffix`, by rising number.
fn numbered_files(folder: &Path, prefix: &str, suffix: &str) -> Vec<(u64, PathBuf)> {
    let number = |name: &str| name.strip_prefix(prefix)?.strip_suffix(suffix)?.parse().ok();
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut found: Vec<_> = entries
        .filter_map(|entry| Some((number(entry.file_name().to_str()?)?, entry.path())))
        .collect();
    found.sort();
    found
}

impl Store {
    /// Creates `folder` if need be, and takes its lock.
    pub fn lock(folder: &Path) -> Result<Self, Error> {
        fs::create_dir_all(folder.join(STATE_FOLDER)).map_err(Error::write(folder))?;
        let path = folder.join(STATE_FOLDER).join("lock");
        let lock = File::create(&path).map_err(Error::write(&path))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(Error::Locked(folder.to_owned())),
            // Some network file systems have no locks, and training there is better than not.
            Ok(()) | Err(TryLockError::Error(_)) => {
                Ok(Self { folder: folder.to_owned(), saved: None, _lock: lock })
            }
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn state_path(&self, iteration: u64) -> PathBuf {
        self.folder.join(STATE_FOLDER).join(format!("state-{iteration:06}.bin"))
    }

    fn segment_path(&self, samples: &Range<u64>) -> PathBuf {
        self.folder
            .join(STATE_FOLDER)
            .join(format!("samples-{}-{}.bin", samples.start, samples.end))
    }

    /// The newest save that is whole, or failing that the newest state with the samples that are.
    /// Returns `None` if no training has happened here.
    pub fn load(&mut self) -> Result<Option<Loaded>, Error> {
        let (mut damage, mut best) = (Vec::new(), None);
        for (_, path) in state_files(&self.folder).into_iter().rev() {
            let Some(state) = note_damage(
                &path,
                envelope::read(&path, state::TAG, State::from_bytes),
                &mut damage,
            )?
            else {
                continue;
            };
            let (loaded, is_whole) = self.load_samples(state, &mut damage)?;
            if is_whole || best.is_none() {
                best = Some((loaded, is_whole));
            }
            if is_whole {
                break;
            }
        }
        let Some((mut loaded, is_whole)) = best else {
            if !holds_training(&self.folder) {
                return Ok(None);
            }
            let problem = if damage.is_empty() {
                "its state files are missing".into()
            } else {
                damage.join("; ")
            };
            return Err(Error::NoState { folder: self.folder.clone(), problem });
        };
        let Header { counters, segments, .. } = &loaded.state.header;
        let outcome = if is_whole {
            "falling back to the previous state,"
        } else {
            "going on without the lost samples,"
        };
        loaded.warnings = damage
            .iter()
            .map(|file| format!("{file}: {outcome} at iteration {}", counters.iterations))
            .collect();
        self.saved = Some((counters.iterations, segments.clone()));
        Ok(Some(loaded))
    }

    /// Returns whether every segment could be read.
    fn load_samples(
        &self,
        mut state: State,
        damage: &mut Vec<String>,
    ) -> Result<(Loaded, bool), Error> {
        let (mut samples, listed) = (Vec::new(), std::mem::take(&mut state.header.segments));
        for segment in &listed {
            let path = self.segment_path(segment);
            let read = envelope::read(&path, SEGMENT_TAG, |bytes| {
                let held = bytemuck::try_cast_slice::<u8, Sample>(bytes).ok();
                let held = held.filter(|held| held.len() as u64 == segment.end - segment.start);
                samples.extend_from_slice(held.ok_or("it has the wrong length")?);
                Ok(segment.clone())
            });
            state.header.segments.extend(note_damage(&path, read, damage)?);
        }
        let is_whole = state.header.segments == listed;
        Ok((Loaded { state, samples, warnings: Vec::new() }, is_whole))
    }

    pub fn write_config(&self, toml: &str) -> Result<(), Error> {
        write(&config_path(&self.folder), toml.as_bytes())
    }

    /// Commits `state`, whose segments this fills in, with the samples of `replay`.
    pub fn save(&mut self, mut state: State, replay: &ReplayBuffer) -> Result<(), Error> {
        let Counters { iterations, samples: total, .. } = state.header.counters;
        let oldest = total - replay.len() as u64;
        let earlier = self.saved.as_ref().map_or(&[][..], |(_, segments)| segments);
        let fresh = earlier.last().map_or(0, |last| last.end).max(oldest)..total;
        state.header.segments =
            earlier.iter().filter(|segment| segment.end > oldest).cloned().collect();
        if !fresh.is_empty() {
            let samples = replay.newest((fresh.end - fresh.start) as usize);
            let path = self.segment_path(&fresh);
            envelope::write(&path, SEGMENT_TAG, &samples.map(bytemuck::cast_slice))
                .map_err(Error::write(&path))?;
            state.header.segments.push(fresh);
        }
        let path = self.state_path(iterations);
        envelope::write(&path, state::TAG, &[&state.to_bytes()]).map_err(Error::write(&path))?;

        let previous = self.saved.replace((iterations, state.header.segments));
        if previous.as_ref().is_none_or(|(iteration, _)| *iteration != iterations) {
            self.delete_all_but(previous.iter().chain(&self.saved));
        }
        Ok(())
    }

    fn delete_all_but<'a>(&self, saves: impl Iterator<Item = &'a (u64, Vec<Range<u64>>)>) {
        let mut needed = Vec::new();
        for (iteration, segments) in saves {
            needed.push(self.state_path(*iteration));
            needed.extend(segments.iter().map(|segment| self.segment_path(segment)));
        }
        let folder = self.folder.join(STATE_FOLDER);
        // The renames must be on disk before what they replace is gone. Not every system can do this.
        File::open(&folder).and_then(|folder| folder.sync_all()).ok();
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let is_ours = ["state-", "samples-"]
                .iter()
                .any(|prefix| entry.file_name().to_string_lossy().starts_with(prefix));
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
        if let Some(keep) = keep {
            write(&checkpoints::path(&self.folder, checkpoint.provenance.iterations), &bytes)?;
            checkpoints::thin_out(&self.folder, keep);
        }
        Ok(())
    }
}

fn write(path: &Path, contents: &[u8]) -> Result<(), Error> {
    files::write_atomically(path, contents).map_err(Error::write(path))
}

/// A damaged file is noted and passed over. One from a newer version stops everything.
fn note_damage<T>(
    path: &Path,
    read: Result<T, Unreadable>,
    damage: &mut Vec<String>,
) -> Result<Option<T>, Error> {
    match read {
        Ok(contents) => Ok(Some(contents)),
        Err(Unreadable::Newer(version)) => Err(Error::Newer { path: path.to_owned(), version }),
        Err(problem) => {
            let note = format!("{} {problem}", path.display());
            if !damage.contains(&note) {
                damage.push(note);
            }
            Ok(None)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &[u8] =
        include_bytes!("../../../oware-cli/tests/data/run-v1/state/state-000004.bin");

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
        assert_eq!(State::from_bytes(&state.to_bytes()), Ok(state));
        for (at, byte) in (0..1500).flat_map(|at| b"09-e\",]\xff".map(|byte| (at, byte))) {
            let mut changed = contents.to_vec();
            changed[at] = byte;
            if let Ok(state) = State::from_bytes(&changed) {
                assert!(state.header.replay_samples <= state.header.counters.samples);
            }
        }
    }
}
