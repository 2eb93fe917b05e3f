//! What this machine has room for.

use std::{path::Path, sync::LazyLock};

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// The bytes of memory that this process may use: the machine's, or the limit of its container or
/// of its job, as Slurm and systemd set one.
pub fn memory() -> Option<u64> {
    static BYTES: LazyLock<Option<u64>> = LazyLock::new(|| {
        let mut system = System::new();
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        let own = sysinfo::get_current_pid().ok().and_then(|pid| {
            let (which, what) = (ProcessesToUpdate::Some(&[pid]), ProcessRefreshKind::nothing());
            system.refresh_processes_specifics(which, false, what.without_tasks());
            system.process(pid)?.cgroup_limits()
        });
        let limits = own.into_iter().chain(system.cgroup_limits()).map(|limit| limit.total_memory);
        limits.chain([system.total_memory()]).filter(|&bytes| bytes > 0).min()
    });
    *BYTES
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
