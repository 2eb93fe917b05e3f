//! Reading observations and masks of any leading shape.

use numpy::{Element, PyArrayDyn, PyUntypedArray, dtype, prelude::*};
use oware_core::{
    ActionSet, Game, OBSERVATION_LEN, Observation, PITS, Position, Rules, SEEDS, Side,
};
use oware_env::pure::{self, Problem, RowError};
use oware_net::features::{BUCKETS, INPUTS};
use pyo3::{exceptions::PyTypeError, prelude::*};

use crate::{
    arrays,
    errors::{GameOverError, IllegalMoveError, PositionError, SettingError},
    inputs::{as_array, byte, elements, spell},
};

/// A batch of observations, and the shape that they came in.
pub struct Rows {
    pub observations: Vec<Observation>,
    /// Without the last axis.
    pub shape: Vec<usize>,
}

impl Rows {
    /// Reads `(..., 14)` counts or `(..., 364)` flags, of any numeric type.
    pub fn read(value: &Bound<PyAny>) -> PyResult<Self> {
        let array = as_array(value)?;
        let Some((&width @ (OBSERVATION_LEN | INPUTS), shape)) = array.shape().split_last() else {
            return Err(SettingError::new_err(format!(
                "observations must have shape (N, {OBSERVATION_LEN}), or one-hot (N, {INPUTS}), not {}",
                spell(array.shape())
            )));
        };
        let mut rows = Self { observations: Vec::new(), shape: shape.to_vec() };
        if width == OBSERVATION_LEN {
            rows.observations = bytemuck::cast_vec(rows.bytes(&array, "observations", SEEDS)?);
            return Ok(rows);
        }
        let decode = |(row, flags)| {
            let problem = "a one-hot count has more than one flag set";
            from_one_hot(flags).ok_or_else(|| PositionError::new_err(rows.about(row, problem)))
        };
        let flags = rows.bytes(&array, "one-hot observations", 1)?;
        let observations =
            flags.as_chunks().0.iter().enumerate().map(decode).collect::<PyResult<_>>()?;
        Ok(Self { observations, ..rows })
    }

    /// Reads the masks that go with these observations.
    pub fn read_masks(&self, value: &Bound<PyAny>) -> PyResult<Vec<ActionSet>> {
        let (array, wanted) = (as_array(value)?, [&self.shape[..], &[PITS]].concat());
        if array.shape() != wanted {
            let [wanted, given] = [&wanted, array.shape()].map(spell);
            return Err(SettingError::new_err(format!(
                "masks must have shape {wanted}, not {given}"
            )));
        }
        let read = |flags: &[u8; PITS]| ActionSet::from_mask(flags.map(|flag| flag != 0));
        Ok(self.bytes(&array, "masks", 1)?.as_chunks().0.iter().map(read).collect())
    }

    /// The elements of `array`, which must be whole numbers up to `max`.
    fn bytes(&self, array: &Bound<PyUntypedArray>, what: &str, max: u8) -> PyResult<Vec<u8>> {
        let bytes = match array.dtype().kind() {
            b'i' | b'u' | b'b' => elements(array, byte)?,
            b'f' => {
                let widened = array.call_method1("astype", (dtype::<f64>(array.py()), "C"))?;
                let whole = |&value: &f64| {
                    if f64::from(value as u8) == value { value as u8 } else { u8::MAX }
                };
                let values = widened.cast::<PyArrayDyn<f64>>()?.readonly();
                values.as_slice()?.iter().map(whole).collect()
            }
            _ => {
                let problem = format!("{what} must be numbers, not {}", array.dtype());
                return Err(PyTypeError::new_err(problem));
            }
        };
        // Unlike a search, a maximum is vectorised.
        if bytes.iter().fold(0, |most, &byte| byte.max(most)) <= max {
            return Ok(bytes);
        }
        let index = bytes.iter().take_while(|&&byte| byte <= max).count();
        let (row, value) =
            (index / array.shape()[self.shape.len()], array.call_method1("item", (index,))?);
        let problem = format!("{what} hold {value}, which is not a whole number from 0 to {max}");
        Err(PositionError::new_err(self.about(row, problem)))
    }

    /// `problem`, after the place of flat `row` in the caller's array.
    pub fn about(&self, mut row: usize, problem: impl std::fmt::Display) -> String {
        let mut place = self.shape.clone();
        for axis in place.iter_mut().rev() {
            (row, *axis) = (row / *axis, row % *axis);
        }
        match place[..] {
            [] => problem.to_string(),
            [row] => format!("row {row}: {problem}"),
            _ => format!("row {}: {problem}", spell(&place)),
        }
    }

    pub fn refuse(&self, RowError { row, problem }: RowError) -> PyErr {
        let message = self.about(row, &problem);
        match problem {
            Problem::Board(_) => PositionError::new_err(message),
            Problem::Illegal { reason: oware_core::Illegal::GameOver, .. } => {
                GameOverError::new_err(message)
            }
            _ => IllegalMoveError::new_err(message),
        }
    }

    /// Each board, with South as its mover.
    pub fn positions(&self) -> PyResult<Vec<Position>> {
        let boards = pure::boards(&self.observations).map_err(|error| self.refuse(error))?;
        Ok(boards.into_iter().map(|board| Position::new(board, Side::South)).collect())
    }

    /// An unfinished game from each board.
    pub fn games(&self, rules: Rules) -> PyResult<Vec<Game>> {
        let games = Vec::from_iter(
            self.positions()?.into_iter().map(|start| Game::from_position(rules, start)),
        );
        match games.iter().position(Game::is_over) {
            Some(row) => {
                Err(GameOverError::new_err(self.about(row, oware_engine::Error::GameOver)))
            }
            None => Ok(games),
        }
    }

    /// `values` in the caller's shape, followed by the axes `trailing`.
    pub fn shaped<'py, T: Element>(
        &self,
        py: Python<'py>,
        values: Vec<T>,
        trailing: &[usize],
    ) -> PyResult<Bound<'py, PyAny>> {
        arrays::shaped(py, values, &[&self.shape, trailing].concat())
    }
}

/// A count with no flag is 0, as in the `final_observation` of a game that goes on.
fn from_one_hot(flags: &[u8; INPUTS]) -> Option<Observation> {
    let mut counts = [0; OBSERVATION_LEN];
    for (count, flags) in counts.iter_mut().zip(flags.as_chunks::<BUCKETS>().0) {
        if flags.iter().sum::<u8>() > 1 {
            return None;
        }
        *count = flags.iter().zip(0..).map(|(flag, seeds)| flag * seeds).sum();
    }
    // The last flag stands for 25 or more, which only one count can be.
    let missing =
        SEEDS.saturating_sub(counts.iter().fold(0, |sum, &count| count.saturating_add(sum)));
    counts
        .iter_mut()
        .filter(|count| usize::from(**count) == BUCKETS - 1)
        .for_each(|count| *count += missing);
    Some(counts)
}
