//! The native half of `oware.Table`.

use std::path::PathBuf;

use numpy::PyArray2;
use oware_core::{Action, PITS, Position};
use oware_endgame::{Bounds, MAX_SEEDS, Population};
use pyo3::prelude::*;

use crate::{
    errors::Result,
    exact,
    rows::Rows,
    signals::interruptible,
    values::{parse_threads, to_json, unsigned, within},
};

/// Their observations take 1.4 GB, and three times that on the way.
const MAX_SAMPLE: usize = 100_000_000;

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

    fn check(&self, py: Python) -> Result<()> {
        Ok(py.detach(|| self.0.check_all())?)
    }

    /// The JSON of `oware solve`.
    fn census(&self, py: Python, threads: i128) -> Result<String> {
        let (table, threads) = (&self.0, parse_threads(threads)?);
        interruptible(py, |monitor| Ok(to_json(&table.census(table.seeds(), threads, monitor)?)))
    }

    fn sample<'py>(
        &self,
        py: Python<'py>,
        count: i128,
        seeds: [i128; 2],
        held_out: Option<bool>,
        seed: i128,
    ) -> Result<Bound<'py, PyArray2<u8>>> {
        let (count, seed) = (within("n", count, 0..=MAX_SAMPLE)?, unsigned("seed", seed)?);
        let [fewest, most] = seeds.map(|seeds| within("seeds", seeds, 0..=MAX_SEEDS));
        let population = Population { seeds: fewest?..=most?, held_out };
        let boards = interruptible(py, |monitor| {
            Ok(self.0.sample(count, &population, seed, 0, monitor)?)
        })?;
        Ok(exact::observations(py, &boards)?)
    }

    /// For each board its lower and upper bound and then those of each move, and its best action.
    fn probe<'py>(&self, observations: &Bound<'py, PyAny>) -> Result<[Bound<'py, PyAny>; 2]> {
        let (py, rows) = (observations.py(), Rows::read(observations)?);
        let pair = |bounds: Option<Bounds>| {
            bounds.map_or([f32::NAN; 2], |bounds| [bounds.lower.into(), bounds.upper.into()])
        };
        let probe = |position: Position| {
            let (board, found) = (position.board(), self.0.probe(position.board()));
            let mut row = [pair(found.map(|found| found.margin)); 1 + PITS];
            row[1..]
                .copy_from_slice(&Action::ALL.map(|action| pair(self.0.probe_move(board, action))));
            (row, found.and_then(|found| found.action).map_or(-1, |action| action.index() as i64))
        };
        let positions = rows.positions()?;
        let (bounds, actions): (Vec<_>, Vec<_>) =
            py.detach(|| positions.into_iter().map(probe).unzip());
        self.0.check()?;
        let bounds = rows.shaped(py, bounds.into_flattened().into_flattened(), &[1 + PITS, 2])?;
        Ok([bounds, rows.shaped(py, actions, &[])?])
    }
}
