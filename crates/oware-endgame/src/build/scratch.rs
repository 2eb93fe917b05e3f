//! A half-solved layer on disk, so that a killed build needn't start it again.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use oware_core::Rules;
use oware_host::files;

use crate::retrograde::Layer;

const TAG: &[u8; 8] = b"OWARELAY";
const VERSION: u8 = 1;

pub fn path(table: &Path) -> PathBuf {
    table.with_added_extension("unfinished-layer")
}

/// What the file starts with, if it holds `layer` after `work`.
fn head(rules: Rules, seeds: u8, layer: &Layer, work: u64) -> Vec<u8> {
    let mut head =
        [&TAG[..], &[VERSION, rules as u8, seeds, layer.steps], &work.to_le_bytes()].concat();
    let mut checksum = crc32fast::Hasher::new();
    [&head[..], &layer.secured, &layer.conceded].into_iter().for_each(|part| checksum.update(part));
    head.extend(checksum.finalize().to_le_bytes());
    head
}

pub fn save(table: &Path, rules: Rules, seeds: u8, layer: &Layer, work: u64) -> io::Result<()> {
    let head = head(rules, seeds, layer, work);
    files::write_parts_atomically(&path(table), &[&head, &layer.secured, &layer.conceded])
}

/// Fills a new `layer` from the save of that very layer, if there is a whole one, and returns its work.
pub fn restore(table: &Path, rules: Rules, seeds: u8, layer: &mut Layer) -> Option<u64> {
    let (mut file, mut found) = (File::open(path(table)).ok()?, [0; 24]);
    for part in [&mut found[..], &mut layer.secured, &mut layer.conceded] {
        file.read_exact(part).ok()?;
    }
    let work = u64::from_le_bytes(*found[12..].first_chunk()?);
    layer.steps = found[11];
    let is_whole = head(rules, seeds, layer, work) == found;
    // The first step overwrites everything.
    layer.steps *= u8::from(is_whole);
    is_whole.then_some(work)
}

/// The size of the save, if there is one.
pub fn bytes(table: &Path) -> u64 {
    path(table).metadata().map_or(0, |found| found.len())
}

/// Deletes the save, which only costs space if that fails.
pub fn remove(table: &Path) {
    fs::remove_file(path(table)).ok();
}

/// Deletes what a killed build was writing.
pub fn remove_partial(table: &Path) {
    let scratch = path(table);
    if let Some((folder, name)) = scratch.parent().zip(scratch.file_name()) {
        files::remove_partial(folder, &[&name.to_string_lossy()]);
    }
}
