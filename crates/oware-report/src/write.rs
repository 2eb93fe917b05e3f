//! From run folders to a report's files, in one call.

use std::{
    io,
    path::{self, Path, PathBuf},
};

use oware_run::{
    ReadError, Run,
    folder::{self, REPORT},
};

use crate::{Report, XAxis};

/// The most runs in one report.
const MAX_RUNS: usize = 500;

/// Where a report goes, and what its charts run along.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The page, or a folder for it. By default `report.html`, in the run folder if there is only one.
    pub out: Option<PathBuf>,
    /// A folder to also write each chart into.
    pub svg: Option<PathBuf>,
    /// By default, samples if every run has its budget in those, and otherwise seconds.
    pub x: Option<XAxis>,
}

/// Why no report was written.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum WriteError {
    #[error("a report needs a run: name a run folder")]
    NoRuns,
    #[error("a report holds up to {MAX_RUNS} runs, not {0}: name fewer")]
    TooManyRuns(usize),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Save(#[from] io::Error),
}

/// Reports on the runs in `folders`, or one level down, and returns the paths of the page and then of any charts.
pub fn write(folders: &[impl AsRef<Path>], options: &Options) -> Result<Vec<PathBuf>, WriteError> {
    let page = match (&options.out, folders) {
        (_, []) => return Err(WriteError::NoRuns),
        (Some(out), _) if is_folder(out) || options.svg.as_ref() == Some(out) => out.join(REPORT),
        (Some(file), _) => file.clone(),
        (None, [only]) => only.as_ref().join(REPORT),
        (None, _) => REPORT.into(),
    };
    let folders = Vec::from_iter(folders.iter().flat_map(|given| folder::runs_in(given.as_ref())));
    if folders.len() > MAX_RUNS {
        return Err(WriteError::TooManyRuns(folders.len()));
    }
    let runs = folders.iter().map(|folder| Run::read(folder));
    let runs = runs.collect::<Result<Vec<_>, _>>()?;
    let report = Report::new(runs, options.x);
    let charts = match &options.svg {
        Some(folder) => report.export(&page, folder)?,
        None => report.save(&page).map(|()| Vec::new())?,
    };
    Ok([vec![page], charts].concat())
}

/// Writes a run's own `report.html`, and returns its path.
///
/// The caller's trainer has stopped, so the run isn't shown as live though it still holds the folder.
pub fn write_after_training(folder: &Path) -> Result<PathBuf, WriteError> {
    let page = folder.join(REPORT);
    Report::new(vec![Run { is_training: false, ..Run::read(folder)? }], None).save(&page)?;
    Ok(page)
}

fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(path::is_separator)
}
