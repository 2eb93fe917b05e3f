//! Saving games as OGN. No existing file is ever overwritten.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::record::Record;

/// Where games go, finished or not. A file exists only once it holds a game.
pub struct Archive {
    path: PathBuf,
    /// Whether there is a file for each game, which is how Aualé wants them.
    is_folder: bool,
    /// The open file, and how much of it is whole games.
    file: Option<(File, u64)>,
    games: u64,
    failure: Option<io::Error>,
}

impl Archive {
    /// Checks that games can be saved: in one file if `path` has an extension, else in a folder.
    pub fn create(path: &Path) -> io::Result<Self> {
        let is_folder = path.extension().is_none() || path.is_dir();
        let path = std::path::absolute(path).map_err(naming(path))?;
        let archive = Self { path, is_folder, file: None, games: 0, failure: None };
        let first = archive.next_path();
        if is_folder && first.exists() {
            let folder = archive.path.display();
            let problem = format!("{folder} already holds games: choose another folder");
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, problem));
        }
        create_new(&first)?;
        fs::remove_file(&first).map_err(naming(&first))?;
        Ok(archive)
    }

    /// Saves a game as the next round. A failure waits for [`close`](Self::close), so that it
    /// can't cost a match.
    pub fn add(&mut self, record: Record) {
        if self.failure.is_none() {
            let text = format!("{}\n", record.with_tag("Round", self.games + 1));
            self.failure = self.write(text.as_bytes()).err();
            self.games += 1;
        }
    }

    fn write(&mut self, game: &[u8]) -> io::Result<()> {
        let (mut file, length) = match self.file.take() {
            Some(open) if !self.is_folder => open,
            _ => (create_new(&self.next_path())?, 0),
        };
        if let Err(cause) = file.write_all(game) {
            // Half a game would make the whole ones unreadable.
            _ = if length == 0 { fs::remove_file(self.next_path()) } else { file.set_len(length) };
            return Err(cause);
        }
        self.file = Some((file, length + game.len() as u64));
        Ok(())
    }

    fn next_path(&self) -> PathBuf {
        match self.is_folder {
            true => self.path.join(format!("game-{:06}.ogn", self.games + 1)),
            false => self.path.clone(),
        }
    }

    /// Says whether every game was saved.
    pub fn close(self) -> io::Result<()> {
        let Some(cause) = self.failure else { return Ok(()) };
        let path = self.path.display();
        Err(io::Error::other(format!("not every game was saved in {path}: {cause}")))
    }
}

/// Creates the file `path`, which must not exist, and any folders that lead to it.
pub fn create_new(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(naming(path))?;
    File::create_new(path).map_err(|cause| match cause.kind() {
        kind @ io::ErrorKind::AlreadyExists => {
            io::Error::new(kind, format!("{} already exists: choose another name", path.display()))
        }
        _ => naming(path)(cause),
    })
}

fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |cause| io::Error::new(cause.kind(), format!("can't write {}: {cause}", path.display()))
}
