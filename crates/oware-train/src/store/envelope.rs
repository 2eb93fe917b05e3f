//! The wrapper around each resume file: a tag, a format version, the contents and a checksum.

use std::{fs, io, path::Path};

use oware_net::files;

/// The version of the resume files that this build writes, and the newest that it reads.
pub const FORMAT_VERSION: u32 = 1;

/// Eight bytes that say what kind of file this is.
pub type Tag = [u8; 8];

/// Why a resume file can't be used.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("has format version {0}")]
    Newer(u32),
    #[error("is damaged ({0})")]
    Damaged(String),
}

impl From<&str> for Unreadable {
    fn from(problem: &str) -> Self {
        Self::Damaged(problem.to_owned())
    }
}

pub fn seal(tag: Tag, contents: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(contents.len() + 16);
    bytes.extend(tag.into_iter().chain(FORMAT_VERSION.to_le_bytes()));
    bytes.extend_from_slice(contents);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub fn open(tag: Tag, bytes: &[u8]) -> Result<&[u8], Unreadable> {
    let (sealed, checksum) = bytes.split_last_chunk().ok_or("it is cut short")?;
    // The checksum comes first, so that a damaged version number doesn't pass for a newer one.
    if crc32fast::hash(sealed) != u32::from_le_bytes(*checksum) {
        return Err("its checksum doesn't match".into());
    }
    let (version, contents) = sealed
        .strip_prefix(&tag)
        .and_then(<[u8]>::split_first_chunk)
        .ok_or("it is another kind of file")?;
    match u32::from_le_bytes(*version) {
        0..=FORMAT_VERSION => Ok(contents),
        newer => Err(Unreadable::Newer(newer)),
    }
}

pub fn write(path: &Path, tag: Tag, contents: &[u8]) -> io::Result<()> {
    files::write_atomically(path, &seal(tag, contents))
}

/// Reads the file at `path` and hands its contents to `parse`.
pub fn read<T>(
    path: &Path,
    tag: Tag,
    parse: impl FnOnce(&[u8]) -> Result<T, Unreadable>,
) -> Result<T, Unreadable> {
    let bytes = fs::read(path).map_err(|error| Unreadable::Damaged(error.to_string()))?;
    parse(open(tag, &bytes)?)
}
