//! The native half of `oware.Table`.

use std::path::PathBuf;

use numpy::{PyArray1, PyArray2};
use oware_core::{Action, Board, OBSERVATION_LEN, SEEDS};
use oware_endgame::Bounds;
use pyo3::prelude::*;

use crate::{
    arrays,
    errors::{PositionError, Result},
};

/// For each board its lower and upper bound and then those of each move, and its best action.
type Probes<'py> = (Bound<'py, PyArray2<f32>>, Bound<'py, PyArray1<i64>>);

#[pyclass(module = "oware._native", frozen)]
pub struct Table(oware_endgame::Table);

#[pymethods]
impl Table {
    #[new]
    fn open(py: Python, path: PathBuf) -> Result<Self> {
        Ok(Self(py.detach(|| oware_endgame::Table::open(&path))?))
    }

    #[getter]
    fn rules(&self) -> &'static str {
        self.0.rules().name()
    }

    #[getter]
    fn seeds(&self) -> u8 {
        self.0.seeds()
    }

    fn probe<'py>(&self, observations: &Bound<'py, PyAny>) -> PyResult<Probes<'py>> {
        let (py, rows) = (
            observations.py(),
            arrays::rows::<OBSERVATION_LEN>(observations, "observations", SEEDS)?,
        );
        let probe = |(index, counts)| {
            let board = Board::from_observation(counts)
                .map_err(|error| PositionError::new_err(format!("row {index}: {error}")))?;
            let found = self.0.probe(board);
            let pair = |bounds: Option<Bounds>| {
                bounds.map_or([f32::NAN; 2], |bounds| [bounds.lower.into(), bounds.upper.into()])
            };
            let mut row = [pair(found.map(|found| found.margin)); 7];
            row[1..]
                .copy_from_slice(&Action::ALL.map(|action| pair(self.0.probe_move(board, action))));
            Ok((
                row,
                found.and_then(|found| found.action).map_or(-1, |action| action.index() as i64),
            ))
        };
        let (bounds, actions): (Vec<_>, Vec<_>) =
            py.detach(|| rows.into_iter().enumerate().map(probe).collect::<PyResult<_>>())?;
        Ok((arrays::matrix(py, bounds.as_flattened())?, PyArray1::from_vec(py, actions)))
    }
}
