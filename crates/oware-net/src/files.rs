//! Reading and writing whole files safely.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

/// Replaces `path` so that a crash leaves either the old contents or the new, never a mixture.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    write_parts_atomically(path, &[contents])
}

/// Like [`write_atomically`], for contents that would have to be copied to be joined.
pub fn write_parts_atomically(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    // A fixed name, so that what a killed process leaves behind is reused and doesn't pile up.
    let partial = path.with_added_extension("partial");
    let written = File::create(&partial).and_then(|mut file| {
        parts.iter().try_for_each(|part| file.write_all(part))?;
        file.sync_data()?;
        fs::rename(&partial, path)
    });
    if written.is_err() {
        // The first error is the one to report.
        fs::remove_file(&partial).ok();
    }
    written
}

/// Reads `path`, refusing more than `limit` bytes without reading them all.
pub fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let too_large = || {
        let message = format!("the file is larger than the limit of {} MB", limit >> 20);
        io::Error::new(io::ErrorKind::FileTooLarge, message)
    };
    let file = File::open(path)?;
    if file.metadata()?.len() > limit {
        return Err(too_large());
    }
    let mut contents = Vec::new();
    file.take(limit + 1).read_to_end(&mut contents)?;
    if contents.len() as u64 > limit { Err(too_large()) } else { Ok(contents) }
}
