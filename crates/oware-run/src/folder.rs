//! The layout of a run folder: what its files are called, and which of them are there.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use oware_core::text;
use oware_net::{LATEST, Network};

/// Every setting.
pub(crate) const CONFIG: &str = "config.toml";
/// The log, as JSON lines.
pub const METRICS: &str = "metrics.jsonl";
/// The log, for TensorBoard.
pub(crate) const EVENTS: &str = "events.out.tfevents.oware";
/// The self-play games that were kept.
pub const GAMES: &str = "selfplay-games.csv";
/// The charts.
pub const REPORT: &str = "report.html";
/// The rating that the run closed with, as `oware rate --json` prints it.
pub const RATING: &str = "rating.json";
/// The folder with what a resume needs.
pub(crate) const STATE: &str = "state";

pub(crate) const CHECKPOINT_PREFIX: &str = "checkpoint-";

/// Names for a new run in `parent`: the date and time, and then that with a number, without end.
pub fn new_names(parent: &Path) -> impl Iterator<Item = PathBuf> {
    let now = jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S").to_string();
    (1..).map(move |attempt| {
        parent.join(if attempt == 1 { now.clone() } else { format!("{now}-{attempt}") })
    })
}

/// The runs directly in `folder` if it holds some and is not one, and otherwise itself.
pub fn runs_in(folder: &Path) -> Vec<PathBuf> {
    let is_run = |path: &Path| path.join(CONFIG).is_file();
    let inside = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut runs = Vec::from_iter(inside.filter(|path| is_run(path)));
    runs.sort_by(|a, b| (a.as_os_str().len(), a).cmp(&(b.as_os_str().len(), b)));
    if runs.is_empty() || is_run(folder) { vec![folder.to_owned()] } else { runs }
}

pub(crate) fn checkpoint_path(folder: &Path, iteration: u64) -> PathBuf {
    folder.join(format!("{CHECKPOINT_PREFIX}{iteration:06}.safetensors"))
}

/// The numbered checkpoints in a run folder, with their iterations, oldest first.
pub fn numbered_checkpoints(folder: &Path) -> Vec<(u64, PathBuf)> {
    numbered_files(folder, CHECKPOINT_PREFIX, ".safetensors").unwrap_or_default()
}

/// The files named `prefix`, a number and `suffix`, by rising number. A missing folder has none.
pub(crate) fn numbered_files(
    folder: &Path,
    prefix: &str,
    suffix: &str,
) -> io::Result<Vec<(u64, PathBuf)>> {
    let number = |name: &str| name.strip_prefix(prefix)?.strip_suffix(suffix)?.parse().ok();
    let entries: Vec<_> = match fs::read_dir(folder) {
        Err(error) if is_absence(&error) => Vec::new(),
        entries => entries?.collect::<io::Result<_>>()?,
    };
    let mut found: Vec<_> = entries
        .iter()
        .filter_map(|entry| Some((number(entry.file_name().to_str()?)?, entry.path())))
        .collect();
    found.sort();
    Ok(found)
}

/// Whether `error` says that a file isn't there, and not merely that it can't be reached now.
pub(crate) fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// The most checkpoints that are measured in one go. Each is held in memory.
const MAX_CHECKPOINTS: usize = 1000;

/// Reads how many of a run's checkpoints are wanted: a number, or `all`.
pub fn parse_checkpoints(typed: &str) -> Result<usize, String> {
    let count = match text::keyword(typed).as_str() {
        "all" => Some(MAX_CHECKPOINTS),
        _ => text::parse_count(typed).ok().and_then(|count| usize::try_from(count).ok()),
    };
    let known = count.filter(|count| (1..=MAX_CHECKPOINTS).contains(count));
    known.ok_or_else(|| format!("it must be `all`, or from 1 to {MAX_CHECKPOINTS}"))
}

/// Up to `count` of a run's checkpoints, evenly spread and ending with the latest.
pub fn checkpoints(folder: &Path, count: usize) -> Vec<PathBuf> {
    let latest = Network::load(folder)
        .map_or(u64::MAX, |network| network.checkpoint().provenance.iterations);
    let earlier =
        numbered_checkpoints(folder).into_iter().filter(|&(iteration, _)| iteration < latest);
    let mut left = Vec::from_iter(earlier);
    let end = if latest == u64::MAX { left.last().map_or(0, |last| last.0) } else { latest };
    let mut chosen = Vec::new();
    for step in (1..count.min(left.len() + 1)).rev() {
        let wanted = (end as f64 * step as f64 / count as f64) as u64;
        // Enough must be left for the earlier steps.
        let nearest = (step - 1..left.len()).min_by_key(|&index| left[index].0.abs_diff(wanted));
        chosen.extend(left.drain(nearest.unwrap_or_default()..).next().map(|(_, path)| path));
    }
    chosen.into_iter().rev().chain([folder.join(LATEST)]).collect()
}

/// Deletes checkpoints where they lie closest together, until `keep` are left beside those of the
/// iterations that were `measured`. The newest stays.
pub(crate) fn thin_out(folder: &Path, keep: usize, measured: &[u64]) {
    let mut kept = numbered_checkpoints(folder);
    kept.retain(|(iteration, _)| !measured.contains(iteration));
    while kept.len() > keep.max(1) {
        let gap_left = |index: usize| {
            kept[index + 1].0 - index.checked_sub(1).map_or(0, |before| kept[before].0)
        };
        let Some(crowded) = (0..kept.len() - 1).min_by_key(|&index| gap_left(index)) else { break };
        // One that can't be deleted only costs space.
        fs::remove_file(kept.remove(crowded).1).ok();
    }
}
