//! Reading and writing whole files safely.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use tempfile::NamedTempFile;

const PARTIAL: &str = ".partial";

/// Replaces `path` so that a crash, or a second writer, leaves whole contents and never a mixture.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    write_parts_atomically(path, &[contents])
}

/// Like [`write_atomically`], for contents that would have to be copied to be joined.
pub fn write_parts_atomically(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    let mut partial = partial(path)?;
    parts.iter().try_for_each(|part| partial.as_file_mut().write_all(part))?;
    sync(partial.as_file())?;
    rename(&partial.into_temp_path(), path)
}

/// Waits until what was written to `file` is on its disk.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_data() {
        // On macOS that is `F_FULLFSYNC`, which network shares refuse.
        #[cfg(unix)]
        Err(error) if error.raw_os_error() == Some(rustix::io::Errno::NOTSUP.raw_os_error()) => {
            Ok(rustix::fs::fsync(file)?)
        }
        synced => synced,
    }
}

/// Puts `from` in the place of `to`.
///
/// Windows refuses while another program, such as a virus scanner, holds either file. So there it
/// keeps trying for four seconds.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_held = |error: &io::Error| {
        cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
    };
    for doublings in 0..12 {
        match fs::rename(from, to) {
            Err(error) if is_held(&error) => thread::sleep(Duration::from_millis(1 << doublings)),
            renamed => return renamed,
        }
    }
    fs::rename(from, to)
}

/// A new file next to `path`, to be renamed once it is whole. It is deleted if it is dropped.
pub fn partial(path: &Path) -> io::Result<NamedTempFile> {
    let mut prefix = path.file_name().unwrap_or_default().to_owned();
    prefix.push(".");
    // Made as any other file is: a temporary one would be private to this user.
    tempfile::Builder::new()
        .prefix(&prefix)
        .suffix(PARTIAL)
        .make_in(path.parent().unwrap_or(path), |name| File::create_new(name))
}

/// Where files that can be made again are kept: `$OWARE_CACHE`, or `oware` in the user's cache.
pub fn cache_folder() -> Option<PathBuf> {
    let named = std::env::var_os("OWARE_CACHE").filter(|folder| !folder.is_empty());
    named.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("oware")))
}

/// Deletes what killed writers left in `folder` of the files whose names start with a prefix.
pub fn remove_partial(folder: &Path, prefixes: &[&str]) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.ends_with(PARTIAL) && prefixes.iter().any(|prefix| name.starts_with(prefix)) {
            // One that can't be deleted only costs space.
            fs::remove_file(entry.path()).ok();
        }
    }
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

#[cfg(all(test, windows))]
mod tests {
    use std::os::windows::fs::OpenOptionsExt;

    use super::*;

    #[test]
    fn a_file_is_replaced_once_another_program_lets_it_go() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        fs::write(&path, "old").unwrap();
        let held = File::options().read(true).share_mode(0).open(&path).unwrap();
        let replacing = thread::spawn({
            let path = path.clone();
            move || write_atomically(&path, b"new")
        });
        thread::sleep(Duration::from_millis(300));
        drop(held);
        replacing.join().unwrap().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }
}
