//! What this machine has room for.

use std::path::Path;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// The bytes of memory that the machine, or the container, has.
pub fn memory() -> Option<u64> {
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    );
    Some(system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory))
        .filter(|&bytes| bytes > 0)
}

/// The free bytes on the disk that `path` is on, or would be created on.
#[cfg(unix)]
pub fn free_disk(path: &Path) -> Option<u64> {
    let disk = std::path::absolute(path)
        .ok()?
        .ancestors()
        .find_map(|folder| rustix::fs::statvfs(folder).ok())?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}

/// The free bytes on a disk, which are not known on this system.
#[cfg(not(unix))]
pub fn free_disk(_path: &Path) -> Option<u64> {
    None
}
