//! The wrapper around each resume file: a tag, a format version, the contents and a checksum.

use std::{fs, io, path::Path};

use oware_host::files;

use crate::folder::is_absence;

/// The version of the resume files that this build writes, and the newest that it reads.
pub const FORMAT_VERSION: u32 = 2;

/// Eight bytes that say what kind of file this is.
pub type Tag = [u8; 8];

/// Why a resume file can't be used.
#[derive(Debug)]
pub enum Unreadable {
    Newer(u32),
    /// It is missing, or fails its checksum. Only such a file may be passed over, and later deleted.
    Damaged(&'static str),
    /// It may well be whole.
    Failed(io::Error),
}

impl From<&str> for Unreadable {
    fn from(problem: &str) -> Self {
        Self::Failed(io::Error::new(io::ErrorKind::InvalidData, problem))
    }
}

pub fn open(tag: Tag, bytes: &[u8]) -> Result<&[u8], Unreadable> {
    let (sealed, checksum) =
        bytes.split_last_chunk().ok_or(Unreadable::Damaged("it is cut short"))?;
    // The checksum comes first, so that a damaged version number doesn't pass for a newer one.
    if crc32fast::hash(sealed) != u32::from_le_bytes(*checksum) {
        return Err(Unreadable::Damaged("its checksum doesn't match"));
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

/// Writes `contents` from where they lie, without joining them first.
pub fn write(path: &Path, tag: Tag, contents: &[&[u8]]) -> io::Result<()> {
    let (version, mut hasher) = (FORMAT_VERSION.to_le_bytes(), crc32fast::Hasher::new());
    let sealed = [&[&tag[..], &version], contents].concat();
    sealed.iter().for_each(|part| hasher.update(part));
    files::write_parts_atomically(
        path,
        &[&sealed[..], &[&hasher.finalize().to_le_bytes()]].concat(),
    )
}

/// Reads the file at `path` and hands its contents to `parse`.
pub fn read<T>(
    path: &Path,
    tag: Tag,
    parse: impl FnOnce(&[u8]) -> Result<T, Unreadable>,
) -> Result<T, Unreadable> {
    let bytes = fs::read(path).map_err(|error| {
        if is_absence(&error) {
            Unreadable::Damaged("it is missing")
        } else {
            Unreadable::Failed(error)
        }
    })?;
    parse(open(tag, &bytes)?)
}
