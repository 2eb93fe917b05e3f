//! Records in a file.

use std::{
    io,
    path::{Path, PathBuf},
};

use oware_core::Rules;
use oware_host::text_file;

use crate::{Record, RecordError};

/// The largest file of records that is read.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// Why a file gives no games.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum ReadError {
    #[error("can't read {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{}, {cause}", path.display())]
    Record { path: PathBuf, cause: RecordError },
    #[error("{} holds no games", .0.display())]
    Empty(PathBuf),
}

/// A file whose games have all been checked. It holds only their text, so it stays small.
pub struct RecordFile {
    text: String,
    rules: Option<Rules>,
    fallback: Rules,
    games: usize,
}

impl RecordFile {
    /// Opens a file, which must hold some games. See [`parse`](crate::parse) for the rule set.
    pub fn open(path: &Path, rules: Option<Rules>, fallback: Rules) -> Result<Self, ReadError> {
        let text = text_file::read(path, MAX_FILE_BYTES)
            .map_err(|cause| ReadError::Io { path: path.to_owned(), cause })?;
        let mut games = 0;
        match crate::for_each(&text, rules, fallback, |_| games += 1) {
            Err(cause) => Err(ReadError::Record { path: path.to_owned(), cause }),
            Ok(()) if games == 0 => Err(ReadError::Empty(path.to_owned())),
            Ok(()) => Ok(Self { text, rules, fallback, games }),
        }
    }

    /// How many games it holds.
    pub fn games(&self) -> usize {
        self.games
    }

    /// Hands each game to `receive`, until that fails.
    pub fn try_for_each<E>(
        &self,
        mut receive: impl FnMut(Record) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut outcome = Ok(());
        self.for_each(|record| {
            if outcome.is_ok() {
                outcome = receive(record);
            }
        });
        outcome
    }

    /// Hands each game to `receive`.
    pub fn for_each(&self, receive: impl FnMut(Record)) {
        crate::for_each(&self.text, self.rules, self.fallback, receive)
            .expect("it was read before");
    }

    /// The game at `index`, from 0.
    pub fn get(&self, index: usize) -> Option<Record> {
        let (mut found, mut indices) = (None, 0..);
        self.for_each(|record| {
            if indices.next() == Some(index) {
                found = Some(record);
            }
        });
        found
    }
}

/// Reads all the games in a file into memory. See [`RecordFile::open`].
pub fn read(path: &Path, rules: Option<Rules>, fallback: Rules) -> Result<Vec<Record>, ReadError> {
    let mut records = Vec::new();
    RecordFile::open(path, rules, fallback)?.for_each(|record| records.push(record));
    Ok(records)
}
