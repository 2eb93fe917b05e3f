//! A run folder as several players.

use oware_engine::PlayerSpec;
use oware_run::folder;

/// `spec`, or for a run folder up to `count` of its checkpoints, evenly spread and ending with the latest.
pub fn spread(spec: &PlayerSpec, count: usize) -> Vec<PlayerSpec> {
    let Some(run) = spec.path().filter(|path| path.is_dir()) else { return vec![spec.clone()] };
    folder::checkpoints(run, count).iter().map(|path| spec.with_checkpoint(path)).collect()
}
