//! `metrics.jsonl`, the TensorBoard events, and the games that are kept.
//!
//! Records wait in memory until the next save. A resumed run therefore has almost never logged a
//! step that it must redo, and a live TensorBoard never sees its file shrink.

use std::{
    fs::{File, OpenOptions},
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use oware_core::{Game, Position};

use super::{Files, events};
use crate::{
    Metrics,
    folder::{EVENTS, GAMES, METRICS},
};

/// A file that is only appended to. After its first error it is left alone.
struct Log {
    path: PathBuf,
    /// The bytes known to be written.
    length: u64,
    pending: Vec<u8>,
    file: Option<File>,
    failed: bool,
}

impl Log {
    fn append_pending(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                // Not for appending: Windows would then refuse to shorten it.
                let mut file =
                    OpenOptions::new().create(true).write(true).truncate(false).open(&self.path)?;
                // Whatever was logged after the save that this run resumed from is about to be redone.
                let found = file.metadata()?.len();
                if found > self.length {
                    file.set_len(self.length)?;
                }
                self.length = self.length.min(found);
                file.seek(SeekFrom::Start(self.length))?;
                self.file.insert(file)
            }
        };
        file.write_all(&self.pending).inspect_err(|_| drop(file.set_len(self.length)))?;
        self.length += self.pending.len() as u64;
        Ok(())
    }

    fn flush(&mut self) -> Option<String> {
        let error = if self.failed { None } else { self.append_pending().err() };
        self.pending.clear();
        self.failed |= error.is_some();
        error.map(|error| {
            format!(
                "can't write {}: {error}. Training goes on without this log",
                self.path.display()
            )
        })
    }
}

/// A self-play game as a row that `oware replay` reads.
pub struct KeptGame(String);

impl KeptGame {
    const HEADER: &str = "OwareFormat,iteration,game,rules,position,moves\n";

    /// The `game` that an `iteration` played, which has this `number` among all the run's games.
    pub fn new(iteration: u64, number: u64, game: &Game) -> Self {
        let start = Some(game.start()).filter(|&start| start != Position::START);
        let start = start.map(|start| start.to_string()).unwrap_or_default();
        Self(format!("1,{iteration},{number},{},{start},{}\n", game.rules(), game.notation()))
    }
}

pub struct Logs {
    metrics: Log,
    events: Log,
    games: Log,
}

impl Logs {
    /// The logs of the run in `folder`, whose last save had these `files`.
    pub fn new(folder: &Path, files: &Files) -> Self {
        let log = |name, length| Log {
            path: folder.join(name),
            length,
            pending: Vec::new(),
            file: None,
            failed: false,
        };
        let mut logs = Self {
            metrics: log(METRICS, files.log_bytes[0]),
            events: log(EVENTS, files.log_bytes[1]),
            games: log(GAMES, files.games_bytes),
        };
        if logs.events.length == 0 {
            logs.events.pending = events::header(SystemTime::now());
        }
        logs
    }

    pub fn record(&mut self, metrics: &Metrics, time: SystemTime) {
        serde_json::to_writer(&mut self.metrics.pending, metrics)
            .expect("plain data always serialises");
        self.metrics.pending.push(b'\n');
        if let Some(rating) = metrics.start.as_ref().and_then(|start| start.rating) {
            self.events.pending.extend(events::scalars(time, 0, [("strength/rating", rating.elo)]));
        }
        self.events.pending.extend(events::scalars(time, metrics.iteration, metrics.scalars()));
    }

    pub fn record_game(&mut self, KeptGame(row): &KeptGame) {
        let Log { length, pending, .. } = &mut self.games;
        if *length == 0 && pending.is_empty() {
            pending.extend(KeptGame::HEADER.bytes());
        }
        pending.extend(row.bytes());
    }

    /// Writes what is pending. Returns a warning for each log that has just failed.
    pub fn flush(&mut self) -> Vec<String> {
        let has_games = !self.games.pending.is_empty() || self.games.path.exists();
        let logs = [&mut self.metrics, &mut self.events].into_iter();
        logs.chain(has_games.then_some(&mut self.games)).filter_map(Log::flush).collect()
    }

    /// Notes their lengths in `files`.
    pub fn measure(&self, files: &mut Files) {
        files.log_bytes = [self.metrics.length, self.events.length];
        files.games_bytes = self.games.length;
    }
}
