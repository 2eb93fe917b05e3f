//! Game records: OGN, bare move strings, and PlayStrategy's notation. See `docs/records.md`.

mod lexer;
mod reader;
mod writer;

use std::path::Path;

use oware_core::{Game, Rules};
pub use reader::parse;

use crate::{Error, text_file};

/// The largest file of records that is read.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// A game and what is said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The main line, up to the end of the game.
    pub game: Game,
    /// Names and values, in the order given.
    pub tags: Vec<(String, String)>,
    /// Oddities met in reading it, such as moves after the end.
    pub notes: Vec<String>,
}

impl Record {
    /// A record of `game` with no tags.
    pub fn new(game: Game) -> Self {
        Self { game, tags: Vec::new(), notes: Vec::new() }
    }

    /// Adds a tag. Its name must be a single word.
    pub fn with_tag(mut self, name: &str, value: impl ToString) -> Self {
        self.tags.push((name.to_owned(), value.to_string()));
        self
    }

    /// The value of a tag, whatever the case of its name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        find_tag(&self.tags, name)
    }
}

fn find_tag<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
}

/// What is wrong with a record, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, line {line}: {problem}")]
pub struct RecordError {
    /// Which game of the file, from 1.
    pub game: usize,
    /// Which line, from 1.
    pub line: usize,
    /// The cause.
    pub problem: String,
}

/// Reads the games in a file, of which there must be some. See [`parse`] for the rule set.
pub fn read(path: &Path, rules: Option<Rules>, fallback: Rules) -> Result<Vec<Record>, Error> {
    match parse(&text_file::read(path, MAX_FILE_BYTES)?, rules, fallback) {
        Ok(records) if records.is_empty() => {
            Err(Error::Setting(format!("{} holds no games", path.display())))
        }
        Ok(records) => Ok(records),
        Err(cause) => Err(Error::Record { path: path.to_owned(), cause }),
    }
}
