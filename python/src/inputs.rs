//! Reading what games and environments take: starts, actions and flags.

use fearless_simd::{Level, dispatch};
use numpy::{Element, PyUntypedArray, dtype, prelude::*};
use oware_core::{Action, Position, Variant};
use pyo3::{exceptions::PyTypeError, intern, prelude::*, types::PyString};

use crate::{
    errors::{Result, SettingError},
    values::{parse_positions, parse_rules, parse_size},
};

/// The game to play, and where it starts if that is given.
pub fn starts(
    rules: Option<&str>,
    seeds_per_pit: i128,
    positions: Option<&Bound<PyAny>>,
) -> PyResult<(Variant, Option<Vec<Position>>)> {
    let seeds_per_pit = parse_size(Some(seeds_per_pit))?.unwrap_or_default();
    let starts = positions.map(parse_positions).transpose()?;
    if starts.is_some() && !seeds_per_pit.is_full() {
        return Err(SettingError::new_err("give a position or seeds_per_pit, not both"));
    }
    let first = positions.and_then(|positions| positions.get_item(0).ok());
    if rules.is_none() && first.is_some_and(|first| !first.is_instance_of::<PyString>()) {
        return Err(SettingError::new_err("observations don't say their rule set: give `rules`"));
    }
    let rules = rules.map(parse_rules).transpose()?.unwrap_or_default();
    Ok((Variant { rules, seeds_per_pit }, starts))
}

pub fn as_array<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyUntypedArray>> {
    match value.cast::<PyUntypedArray>() {
        Ok(array) => Ok(array.clone()),
        Err(_) => Ok(value.py().import("numpy")?.call_method1("asarray", (value,))?.cast_into()?),
    }
}

/// A shape as Python writes it.
pub fn spell(shape: &[usize]) -> String {
    let axes = Vec::from_iter(shape.iter().map(usize::to_string)).join(", ");
    format!("({axes}{})", if shape.len() == 1 { "," } else { "" })
}

/// `value` as an array of integers, or of flags too if `what` may be those.
pub fn integer_array<'py>(
    value: &Bound<'py, PyAny>,
    what: &str,
    kinds: &[u8],
) -> PyResult<Bound<'py, PyUntypedArray>> {
    let array = as_array(value)?;
    if !array.is_empty() && !kinds.contains(&array.dtype().kind()) {
        return Err(PyTypeError::new_err(format!(
            "{what} must be integers, not {}",
            array.dtype()
        )));
    }
    Ok(array)
}

/// Applies `convert` to every element, in row-major order.
pub fn elements<T: Clone>(
    array: &Bound<PyUntypedArray>,
    convert: impl Fn(i64) -> T,
) -> PyResult<Vec<T>> {
    fn read<S: Element + Copy + Into<i64>, T: Clone>(
        array: &Bound<PyUntypedArray>,
        convert: impl Fn(i64) -> T,
    ) -> Option<Vec<T>> {
        let typed = array.cast::<numpy::PyArrayDyn<S>>().ok();
        let values = typed.filter(|typed| typed.is_c_contiguous())?.try_readonly().ok()?;
        let values = values.as_slice().ok()?;
        let mut converted = vec![convert(0); values.len()];
        dispatch!(Level::new(), _simd => for (to, &from) in converted.iter_mut().zip(values) {
            *to = convert(from.into());
        });
        Some(converted)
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

/// `value`, or 255 if it is no byte. Without a branch, so that it is vectorised.
#[inline]
pub fn byte(value: i64) -> u8 {
    value as u8 | u8::from((value >> 8) as u32 | (value >> 32) as u32 != 0).wrapping_neg()
}

/// A batch of actions. Those that don't fit a byte become 255, which is never legal.
pub struct ActionBatch<'py> {
    source: Bound<'py, PyUntypedArray>,
    pub bytes: Vec<u8>,
}

impl<'py> ActionBatch<'py> {
    pub fn read(value: &Bound<'py, PyAny>, boards: usize) -> Result<Self> {
        let source = integer_array(value, "actions", b"iu")?;
        if source.ndim() != 1 {
            let problem =
                format!("actions must have shape ({boards},), not {}", spell(source.shape()));
            return Err(SettingError::new_err(problem).into());
        }
        oware_env::Error::check_length("actions", source.len(), boards)?;
        Ok(Self { bytes: elements(&source, byte)?, source })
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
