//! NumPy arrays in and out.

use numpy::{
    Element, PyArray1, PyArray2, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods, dtype,
    prelude::*,
};
use oware_core::{Action, Game, OBSERVATION_LEN, Observation};
use oware_net::features::{INPUTS, active_inputs};
use pyo3::{exceptions::PyTypeError, intern, prelude::*};

use crate::errors::{PositionError, Result, SettingError};

/// A fresh `(rows, WIDTH)` array.
pub fn matrix<'py, T: Element, const WIDTH: usize>(
    py: Python<'py>,
    rows: &[[T; WIDTH]],
) -> PyResult<Bound<'py, PyArray2<T>>> {
    PyArray1::from_slice(py, rows.as_flattened()).reshape([rows.len(), WIDTH])
}

/// Writes each observation as a row of zeros and ones.
pub fn write_one_hot(observations: &[Observation], rows: &mut [u8]) {
    for (row, observation) in rows.as_chunks_mut::<INPUTS>().0.iter_mut().zip(observations) {
        row.fill(0);
        active_inputs(observation).into_iter().for_each(|input| row[input] = 1);
    }
}

/// A fresh array of observations, as counts or one-hot.
pub fn observations<'py>(
    py: Python<'py>,
    rows: &[Observation],
    one_hot: bool,
) -> PyResult<Bound<'py, PyArray2<u8>>> {
    if !one_hot {
        return matrix(py, rows);
    }
    let array = PyArray2::zeros(py, [rows.len(), INPUTS], false);
    write_one_hot(rows, array.readwrite().as_slice_mut()?);
    Ok(array)
}

/// `value` as an array of integers, or of flags too if `what` may be those.
fn integer_array<'py>(
    value: &Bound<'py, PyAny>,
    what: &str,
    kinds: &[u8],
) -> PyResult<Bound<'py, PyUntypedArray>> {
    let array = match value.cast::<PyUntypedArray>() {
        Ok(array) => array.clone(),
        Err(_) => value.py().import("numpy")?.call_method1("asarray", (value,))?.cast_into()?,
    };
    if !array.is_empty() && !kinds.contains(&array.dtype().kind()) {
        return Err(PyTypeError::new_err(format!(
            "{what} must be integers, not {}",
            array.dtype()
        )));
    }
    Ok(array)
}

/// Applies `convert` to every element, in row-major order.
fn elements<T>(array: &Bound<PyUntypedArray>, convert: impl Fn(i64) -> T) -> PyResult<Vec<T>> {
    fn read<S: Element + Copy + Into<i64>, T>(
        array: &Bound<PyUntypedArray>,
        convert: impl Fn(i64) -> T,
    ) -> Option<Vec<T>> {
        let typed =
            array.cast::<numpy::PyArrayDyn<S>>().ok().filter(|typed| typed.is_c_contiguous())?;
        Some(
            typed
                .try_readonly()
                .ok()?
                .as_slice()
                .ok()?
                .iter()
                .map(|&value| convert(value.into()))
                .collect(),
        )
    }
    if let Some(values) = read::<u8, T>(array, &convert).or_else(|| read::<i64, T>(array, &convert))
    {
        return Ok(values);
    }
    let widened =
        array.call_method1(intern!(array.py(), "astype"), (dtype::<i64>(array.py()), "C"))?;
    read::<i64, T>(widened.cast()?, convert)
        .ok_or_else(|| PyTypeError::new_err("the array can't be read"))
}

/// A batch of actions. Those that don't fit a byte become 255, which is never legal.
pub struct Actions<'py> {
    source: Bound<'py, PyUntypedArray>,
    pub bytes: Vec<u8>,
}

impl<'py> Actions<'py> {
    pub fn read(value: &Bound<'py, PyAny>, boards: usize) -> Result<Self> {
        let source = integer_array(value, "actions", b"iu")?;
        if source.ndim() != 1 {
            return Err(SettingError::new_err(format!(
                "actions must have shape ({boards},), not {:?}",
                source.shape()
            ))
            .into());
        }
        oware_env::Error::check_length("actions", source.len(), boards)?;
        Ok(Self {
            bytes: elements(&source, |action| u8::try_from(action).unwrap_or(u8::MAX))?,
            source,
        })
    }

    /// The error for the out-of-range action on `board`, with the number as the caller gave it.
    pub fn no_such_action(&self, board: usize) -> crate::errors::Error {
        let action = self.source.get_item(board).and_then(|item| item.extract::<i128>());
        action.map_or_else(Into::into, |action| {
            oware_env::Error::NoSuchAction { board, action }.into()
        })
    }

    pub fn get(&self, board: usize) -> Result<Action> {
        Action::new(self.bytes[board].into()).ok_or_else(|| self.no_such_action(board))
    }
}

/// One flag for each board.
pub fn flags(value: &Bound<PyAny>, boards: usize) -> Result<Vec<bool>> {
    let array = integer_array(value, "the reset mask", b"b")
        .map_err(|_| PyTypeError::new_err("the reset mask must hold one bool for each board"))?;
    oware_env::Error::check_length("reset flags", array.len(), boards)?;
    Ok(elements(&array, |flag| flag != 0)?)
}

/// An `(N, WIDTH)` array of small whole numbers, as rows.
pub fn rows<const WIDTH: usize>(
    value: &Bound<PyAny>,
    what: &str,
    max: u8,
) -> PyResult<Vec<[u8; WIDTH]>> {
    let array = integer_array(value, what, b"iub")?;
    if !matches!(array.shape(), &[_, width] if width == WIDTH) {
        return Err(SettingError::new_err(format!(
            "{what} must have shape (N, {WIDTH}), not {:?}",
            array.shape()
        )));
    }
    let values = elements(&array, |value| u8::try_from(value).unwrap_or(u8::MAX))?;
    match values.iter().position(|&value| value > max) {
        Some(index) => Err(PositionError::new_err(format!(
            "row {} of {what} has a value outside 0 to {max}",
            index / WIDTH
        ))),
        None => Ok(values.as_chunks().0.to_vec()),
    }
}

/// Asks a Python `policy(observations, masks)` for a move in each game.
pub fn call_policy(policy: &Bound<PyAny>, games: &[&Game], one_hot: bool) -> Result<Vec<Action>> {
    let py = policy.py();
    let boards: Vec<_> = games.iter().map(|game| game.board().observation()).collect();
    let masks: Vec<_> = games.iter().map(|game| game.legal_actions().mask()).collect();
    let answer = policy.call1((observations(py, &boards, one_hot)?, matrix(py, &masks)?))?;
    let actions = Actions::read(&answer, games.len())?;
    (0..games.len()).map(|board| actions.get(board)).collect()
}

/// Encodes (N, 14) counts as the (N, 364) uint8 flags that our networks take: 26 for each count,
/// the last of which stands for 25 seeds or more.
#[pyfunction]
pub fn one_hot<'py>(counts: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray2<u8>>> {
    observations(
        counts.py(),
        &rows::<OBSERVATION_LEN>(counts, "observations", oware_core::SEEDS)?,
        true,
    )
}
