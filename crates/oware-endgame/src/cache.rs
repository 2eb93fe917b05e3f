//! Tables that are built on first use, and kept in the user's cache folder.

use std::{path::PathBuf, thread};

use oware_core::{Monitor, Rules};
use oware_host::{POLL_INTERVAL, files};

use crate::{Build, Error, FORMAT_VERSION, Table};

/// Where the table with these rules and seeds is kept.
pub fn path(rules: Rules, seeds: u8) -> Result<PathBuf, Error> {
    let folder = files::cache_folder().ok_or(Error::NoCache)?;
    Ok(folder.join(format!("{rules}-{seeds}.v{FORMAT_VERSION}.table")))
}

/// The cached table, checked in full. If it or a layer of it is missing or damaged, `announce` is called and it is
/// built on all cores; or if somebody else is building it, waited for. `None` if stopped first.
pub fn table(
    rules: Rules,
    seeds: u8,
    stop: &dyn Monitor,
    announce: impl FnOnce(&std::path::Path),
) -> Result<Option<Table>, Error> {
    let path = path(rules, seeds)?;
    let whole = || {
        let table = Table::open(&path).ok()?;
        (table.rules() == rules && table.seeds() >= seeds && table.check_all().is_ok())
            .then_some(table)
    };
    if let Some(table) = whole() {
        return Ok(Some(table));
    }
    let mut build = loop {
        match Build::plan(&path, rules, seeds) {
            Err(Error::Locked(_)) if stop.should_stop() => return Ok(None),
            Err(Error::Locked(_)) => thread::sleep(POLL_INTERVAL),
            planned => break planned.map_err(|cause| Error::Cache(Box::new(cause)))?,
        }
    };
    if build.solved() < Some(seeds) {
        announce(&path);
    }
    build.run_watched(0, stop, &mut |_| {}).map_err(|cause| Error::Cache(Box::new(cause)))?;
    (build.solved() >= Some(seeds)).then(|| build.table()).transpose()
}
