//! The numbered checkpoints of a run folder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::numbered_files;

pub fn path(folder: &Path, iteration: u64) -> PathBuf {
    folder.join(format!("checkpoint-{iteration:06}.safetensors"))
}

/// The numbered checkpoints in a run folder, with their iterations, oldest first.
pub fn numbered_checkpoints(folder: &Path) -> Vec<(u64, PathBuf)> {
    numbered_files(folder, "checkpoint-", ".safetensors")
}

/// Deletes checkpoints where they lie closest together, until `keep` are left. The newest stays.
pub fn thin_out(folder: &Path, keep: usize) {
    let mut kept = numbered_checkpoints(folder);
    while kept.len() > keep.max(1) {
        let gap_left = |index: usize| {
            kept[index + 1].0 - index.checked_sub(1).map_or(0, |before| kept[before].0)
        };
        let Some(crowded) = (0..kept.len() - 1).min_by_key(|&index| gap_left(index)) else { break };
        // One that can't be deleted only costs space.
        fs::remove_file(kept.remove(crowded).1).ok();
    }
}
