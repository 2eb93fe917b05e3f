//! `metrics.jsonl` and the TensorBoard events.
//!
//! Records wait in memory until the next save. A resumed run therefore has almost never logged a
//! step that it must redo, and a live TensorBoard never sees its file shrink.

use std::{
    fs::{File, OpenOptions},
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::events;
use crate::{
    Metrics,
    folder::{EVENTS, METRICS},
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

pub struct Logs {
    metrics: Log,
    events: Log,
}

impl Logs {
    /// The logs of the run in `folder`, which were `lengths` bytes long at its last save.
    pub fn new(folder: &Path, lengths: [u64; 2]) -> Self {
        let log = |name, length| Log {
            path: folder.join(name),
            length,
            pending: Vec::new(),
            file: None,
            failed: false,
        };
        let mut logs = Self { metrics: log(METRICS, lengths[0]), events: log(EVENTS, lengths[1]) };
        if logs.events.length == 0 {
            logs.events.pending = events::header(SystemTime::now());
        }
        logs
    }

    pub fn record(&mut self, metrics: &Metrics, time: SystemTime) {
        serde_json::to_writer(&mut self.metrics.pending, metrics)
            .expect("plain data always serialises");
        self.metrics.pending.push(b'\n');
        self.events.pending.extend(events::scalars(time, metrics.iteration, metrics.scalars()));
    }

    /// Writes what is pending. Returns a warning for each log that has just failed.
    pub fn flush(&mut self) -> Vec<String> {
        [self.metrics.flush(), self.events.flush()].into_iter().flatten().collect()
    }

    pub fn lengths(&self) -> [u64; 2] {
        [self.metrics.length, self.events.length]
    }
}
