//! Tables that are built on first use, and kept in the user's cache folder.

use std::{path::Path, thread};

use oware_core::{Monitor, Rules};
use oware_host::{POLL_INTERVAL, files};
use parking_lot::Mutex;

use crate::{Build, Error, Table, file::WHOLE_VERSION};

/// The cached table, checked in full. `monitor` is told how far a build is, and gets `None` if it
/// stops it.
///
/// If any of it is missing or damaged, `announce` is told its path and it is built on all cores; or
/// if somebody else is building it, waited for. Where the cache can't be written, `announce` is told
/// no path, and it is built in memory, once for each process.
pub fn table(
    rules: Rules,
    seeds: u8,
    monitor: &dyn Monitor,
    announce: &dyn Fn(Option<&Path>),
) -> Result<Option<Table>, Error> {
    static IN_MEMORY: Mutex<Vec<Table>> = Mutex::new(Vec::new());
    let fits = |table: &Table| {
        table.rules() == rules && table.seeds() >= seeds && table.check_all().is_ok()
    };
    let name = format!("{rules}-{seeds}.v{WHOLE_VERSION}.table");
    let path = files::cache_folder().map(|folder| folder.join(name));
    loop {
        if let Some(table) = path.as_ref().and_then(|path| Table::open(path).ok()).filter(fits) {
            return Ok(Some(table));
        }
        // Held while building, so that the other threads wait for the same table.
        if let Some(mut built) = IN_MEMORY.try_lock() {
            if let Some(table) = built.iter().find(|table| fits(table)) {
                return Ok(Some(table.clone()));
            }
            let on_disk = path.as_ref().map(|path| {
                let mut build = Build::replacing(path, rules, seeds)?;
                if build.solved() < Some(seeds) {
                    announce(Some(path));
                }
                build.run(0, monitor, &mut |now| now.tell(monitor))?;
                (build.solved() >= Some(seeds)).then(|| build.table()).transpose()
            });
            match on_disk {
                Some(Ok(table)) if table.as_ref().is_none_or(fits) => return Ok(table),
                Some(Err(Error::Locked(_))) => {}
                _ => {
                    announce(None);
                    let table = Table::build(rules, seeds, 0, monitor)?;
                    built.extend(table.clone());
                    return Ok(table);
                }
            }
        }
        if monitor.should_stop() {
            return Ok(None);
        }
        thread::sleep(POLL_INTERVAL);
    }
}
