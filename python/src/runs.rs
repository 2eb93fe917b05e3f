//! The native halves of `oware.Run` and `oware.report`.

use std::path::PathBuf;

use oware_report::{Options, UnknownAxis, WriteError};
use oware_run::{Run, folder, store};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    errors::{Result, RunError, SettingError},
    selfplay,
    values::to_json,
};

/// A run's settings and its log as JSON, its progress, its checkpoints, and its closing rating as JSON.
type RunParts = (String, String, f64, Vec<PathBuf>, Option<String>);

#[pyfunction]
pub fn read_run(py: Python, path: PathBuf) -> Result<RunParts> {
    py.detach(|| {
        let run = Run::read(&path)?;
        let mut checkpoints = folder::checkpoints(&path, usize::MAX);
        checkpoints.retain(|path| path.exists());
        let is_rated = run.closing_rating().is_ok_and(|rating| rating.is_some());
        let (config, metrics) = match &run.logged {
            Some(logged) => (to_json(&logged.config), to_json(&logged.lines)),
            None => (to_json(&run.config), to_json(&run.metrics)),
        };
        Ok((config, metrics, run.progress(), checkpoints, run.rating_file.filter(|_| is_rated)))
    })
}

/// The arrays of a run's replay buffer.
#[pyfunction]
pub fn read_replay(py: Python<'_>, path: PathBuf) -> PyResult<Bound<'_, PyDict>> {
    let samples = py.detach(|| store::read_replay(&path));
    selfplay::targets(py, &samples.map_err(|error| RunError::new_err(error.to_string()))?, false)
}

/// Returns the page's path.
#[pyfunction]
pub fn report(
    py: Python,
    runs: Vec<PathBuf>,
    out: Option<PathBuf>,
    x: Option<&str>,
    svg: Option<PathBuf>,
) -> Result<PathBuf> {
    let x = x
        .map(str::parse)
        .transpose()
        .map_err(|error: UnknownAxis| SettingError::new_err(error.to_string()))?;
    match py.detach(|| oware_report::write(&runs, &Options { out, svg, x })) {
        Ok(mut written) => Ok(written.swap_remove(0)),
        Err(WriteError::Read(error)) => Err(error.into()),
        Err(WriteError::Save(error)) => Err(PyErr::from(error).into()),
        Err(error) => Err(SettingError::new_err(error.to_string()).into()),
    }
}
