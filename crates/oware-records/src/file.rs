//! Records in a file or a folder.

use std::{
    fs::{self, File},
    io,
    path::{self, Path, PathBuf},
};

use oware_core::Rules;

use crate::{
    reader::{Reader, RecordError},
    record::Record,
};

/// Why a file gives no games.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum ReadError {
    #[error("can't read {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{}, {cause}", path.display())]
    Record { path: PathBuf, cause: RecordError },
    #[error("{} holds no games", .0.display())]
    Empty(PathBuf),
}

/// The games of a file, or of a folder's `.ogn` files, one by one. There is at least one.
///
/// See [`Reader::new`] for the rule set.
pub fn open(
    path: &Path,
    rules: Option<Rules>,
    fallback: Rules,
) -> Result<impl Iterator<Item = Result<Record, ReadError>> + use<>, ReadError> {
    let files = if path.is_dir() { ogn_files(path) } else { Ok(vec![path.to_owned()]) };
    let files = files.map_err(|cause| ReadError::Io { path: path.to_owned(), cause })?;
    let games_in = move |path: PathBuf| {
        let (reader, failure) = match File::open(&path) {
            Ok(file) => (Some(Reader::new(file, rules, fallback)), None),
            Err(cause) => (None, Some(Err(ReadError::Io { path: path.clone(), cause }))),
        };
        let named = move |game: Result<_, _>| {
            game.map_err(|cause| ReadError::Record { path: path.clone(), cause })
        };
        reader.into_iter().flatten().map(named).chain(failure)
    };
    let mut games = files.into_iter().flat_map(games_in);
    let first = games.next().ok_or_else(|| ReadError::Empty(path.to_owned()))??;
    Ok([Ok(first)].into_iter().chain(games))
}

/// All that [`open`] gives, in memory.
pub fn read(path: &Path, rules: Option<Rules>, fallback: Rules) -> Result<Vec<Record>, ReadError> {
    open(path, rules, fallback)?.collect()
}

/// Shorter names come first, so that numbers are in order.
fn ogn_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(path::absolute(folder)?)?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("ogn")));
    files.sort_by(|a, b| (a.as_os_str().len(), a).cmp(&(b.as_os_str().len(), b)));
    Ok(files)
}
