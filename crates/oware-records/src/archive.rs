//! Saving games as OGN. No existing file is ever overwritten.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::Record;

/// Where games go as they finish.
pub struct Archive {
    path: PathBuf,
    /// None for a folder with a file for each game, which is how Aualé wants them.
    file: Option<File>,
    games: u64,
    failure: Option<io::Error>,
}

impl Archive {
    /// A path with an extension is one file, and any other a folder.
    pub fn create(path: &Path) -> io::Result<Self> {
        let is_file = path.extension().is_some() && !path.is_dir();
        let file = is_file.then(|| create_new(path)).transpose()?;
        if !is_file {
            fs::create_dir_all(path).map_err(naming(path))?;
            if game_path(path, 1).exists() {
                let problem =
                    format!("{} already holds games: choose another folder", path.display());
                return Err(io::Error::new(io::ErrorKind::AlreadyExists, problem));
            }
        }
        Ok(Self { path: path.to_owned(), file, games: 0, failure: None })
    }

    /// Saves a game as the next round. A failure waits for [`close`](Self::close), so that it
    /// can't cost a match.
    pub fn add(&mut self, record: Record) {
        if self.failure.is_some() {
            return;
        }
        self.games += 1;
        let text = format!("{}\n", record.with_tag("Round", self.games));
        let written = match &mut self.file {
            Some(file) => file.write_all(text.as_bytes()),
            None => create_new(&game_path(&self.path, self.games))
                .and_then(|mut file| file.write_all(text.as_bytes())),
        };
        self.failure = written.err();
    }

    /// Says whether every game was saved.
    pub fn close(self) -> io::Result<()> {
        let Some(cause) = self.failure else { return Ok(()) };
        Err(io::Error::other(format!(
            "not every game was saved in {}: {cause}",
            self.path.display()
        )))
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

fn game_path(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("game-{number:06}.ogn"))
}
