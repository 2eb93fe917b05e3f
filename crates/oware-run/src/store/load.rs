//! Finding the best save in a run folder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use oware_net::LATEST;
use oware_selfplay::Sample;

use super::{
    Header, Logs, SEGMENT_TAG, State, Store,
    envelope::{self, Unreadable},
    segment_path, state,
};
use crate::{
    Error,
    folder::{self, CONFIG, EVENTS, METRICS, STATE},
};

/// A run as it was at a save.
pub struct SavedRun {
    /// All but its samples.
    pub state: State,
    /// Its replay buffer, oldest first.
    pub samples: Vec<Sample>,
}

/// Whether `folder` has anything in it that a new run would overwrite.
pub fn holds_run(folder: &Path) -> Result<bool, Error> {
    Ok(size(&folder.join(CONFIG))?.is_some() || holds_training(folder)?)
}

/// A first save that failed leaves empty logs, which are nothing to lose.
fn holds_training(folder: &Path) -> Result<bool, Error> {
    const MORE_THAN_A_HEADER: u64 = 64;
    Ok(size(&folder.join(METRICS))? > Some(0)
        || size(&folder.join(EVENTS))? > Some(MORE_THAN_A_HEADER)
        || newest_weights(folder)?.is_some()
        || !state_files(folder)?.is_empty())
}

/// The length of the file at `path`, if there is one.
fn size(path: &Path) -> Result<Option<u64>, Error> {
    match fs::metadata(path) {
        Ok(found) => Ok(found.is_file().then_some(found.len())),
        Err(error) if folder::is_absence(&error) => Ok(None),
        Err(error) => Err(Error::read(path)(error)),
    }
}

/// What a new run would take as `init` to go on from the folder's weights.
fn newest_weights(folder: &Path) -> Result<Option<PathBuf>, Error> {
    let latest = size(&folder.join(LATEST))?.map(|_| folder.to_owned());
    Ok(latest.or_else(|| Some(folder::numbered_checkpoints(folder).pop()?.1)))
}

fn state_files(folder: &Path) -> Result<Vec<(u64, PathBuf)>, Error> {
    let folder = folder.join(STATE);
    folder::numbered_files(&folder, "state-", ".bin").map_err(Error::read(&folder))
}

/// The replay buffer of the run in `folder` as of its last save, oldest first. The run may be training.
pub fn read_replay(folder: &Path) -> Result<Vec<Sample>, Error> {
    let mut damage = Vec::new();
    match best_save(folder, &mut damage)? {
        Some((saved, true)) => Ok(saved.samples),
        _ => Err(Error::NoReplay { folder: folder.to_owned(), problem: describe(&damage) }),
    }
}

impl Store {
    pub(super) fn load(&mut self) -> Result<Option<SavedRun>, Error> {
        let (folder, mut damage) = (&self.folder, Vec::new());
        let Some((loaded, is_whole)) = best_save(folder, &mut damage)? else {
            if !holds_training(folder)? {
                return Ok(None);
            }
            let (problem, weights) = (describe(&damage), newest_weights(folder)?);
            return Err(Error::NoState { folder: folder.clone(), problem, weights });
        };

        let Header { counters, files, .. } = &loaded.state.header;
        let outcome = if is_whole {
            "falling back to the previous state,"
        } else {
            "going on without the lost samples,"
        };
        let warn = |file| format!("{file}: {outcome} at iteration {}", counters.iterations);
        self.warnings.extend(damage.iter().map(warn));
        self.saved = Some((counters.iterations, files.segments.clone()));
        self.logs = Logs::new(&self.folder, files);
        self.measured.clone_from(&files.measured);
        Ok(Some(loaded))
    }
}

fn describe(damage: &[String]) -> String {
    if damage.is_empty() { "its state files are missing".into() } else { damage.join("; ") }
}

/// The newest save that is whole, or failing that the newest state with the samples that are. Returns
/// whether it is whole too.
fn best_save(folder: &Path, damage: &mut Vec<String>) -> Result<Option<(SavedRun, bool)>, Error> {
    let mut best = None;
    for (_, path) in state_files(folder)?.into_iter().rev() {
        let read = envelope::read(&path, state::TAG, |bytes| Ok(State::from_bytes(bytes)?));
        let Some(state) = note_damage(&path, read, damage)? else { continue };
        match load_samples(folder, state, damage)? {
            whole @ (_, true) => return Ok(Some(whole)),
            partial => best = best.or(Some(partial)),
        }
    }
    Ok(best)
}

/// Returns whether every segment could be read.
fn load_samples(
    folder: &Path,
    mut state: State,
    damage: &mut Vec<String>,
) -> Result<(SavedRun, bool), Error> {
    let (mut samples, listed) = (Vec::new(), std::mem::take(&mut state.header.files.segments));
    for segment in &listed {
        let path = segment_path(folder, segment);
        let read = envelope::read(&path, SEGMENT_TAG, |bytes| {
            let held = bytemuck::try_cast_slice::<u8, Sample>(bytes).ok();
            let held = held.filter(|held| held.len() as u64 == segment.end - segment.start);
            samples.extend_from_slice(held.ok_or("it has the wrong length")?);
            Ok(segment.clone())
        });
        state.header.files.segments.extend(note_damage(&path, read, damage)?);
    }
    samples.drain(..samples.len().saturating_sub(state.header.files.replay_samples as usize));
    let is_whole = state.header.files.segments == listed;
    Ok((SavedRun { state, samples }, is_whole))
}

/// A damaged file is noted and passed over. Any other failure stops everything.
fn note_damage<T>(
    path: &Path,
    read: Result<T, Unreadable>,
    damage: &mut Vec<String>,
) -> Result<Option<T>, Error> {
    match read {
        Ok(contents) => Ok(Some(contents)),
        Err(Unreadable::Newer(version)) => Err(Error::Newer { path: path.to_owned(), version }),
        Err(Unreadable::Failed(cause)) => Err(Error::read(path)(cause)),
        Err(Unreadable::Damaged(problem)) => {
            let note = format!("{} is damaged ({problem})", path.display());
            if !damage.contains(&note) {
                damage.push(note);
            }
            Ok(None)
        }
    }
}
