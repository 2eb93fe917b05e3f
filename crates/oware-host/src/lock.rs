//! Keeping other processes out of a file.

use std::{
    fs::{File, TryLockError},
    ops::Deref,
};

/// A file that this process has to itself until this is dropped.
///
/// Closing the file would not do: a forked child shares its lock, and would keep it.
#[derive(Debug)]
pub struct FileLock {
    file: File,
    owner: u32,
}

impl FileLock {
    /// Locks `file`, unless someone else has. A file system without locks lets everyone in.
    pub fn acquire(file: File) -> Option<Self> {
        let is_held = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        (!is_held).then(|| Self { file, owner: std::process::id() })
    }
}

impl Deref for FileLock {
    type Target = File;

    fn deref(&self) -> &File {
        &self.file
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        if self.owner == std::process::id() {
            self.file.unlock().ok();
        }
    }
}
