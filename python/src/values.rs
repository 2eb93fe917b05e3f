//! Reading Python's arguments, and writing results for it.

use std::{fmt::Display, ops::RangeInclusive};

use oware_core::{Position, Rules, SeedsPerPit, random, text};
use oware_host::workers::MAX_THREADS;
use pyo3::{prelude::*, types::PyString};

use crate::{
    errors::{PositionError, SettingError},
    rows::Rows,
};

pub fn parse_rules(name: &str) -> PyResult<Rules> {
    name.parse().map_err(|error: oware_core::UnknownRules| SettingError::new_err(error.to_string()))
}

pub fn parse_position(notation: &str) -> PyResult<Position> {
    notation
        .parse()
        .map_err(|error: oware_core::PositionError| PositionError::new_err(error.to_string()))
}

/// One position or a sequence of them, as text or as observations with South to move.
pub fn parse_positions(positions: &Bound<PyAny>) -> PyResult<Vec<Position>> {
    if let Ok(single) = positions.extract::<&str>() {
        return Ok(vec![parse_position(single)?]);
    }
    let items = positions.try_iter()?;
    if positions.get_item(0).is_ok_and(|first| !first.is_instance_of::<PyString>()) {
        return Rows::read(positions)?.positions();
    }
    let parse = |(board, item): (usize, PyResult<Bound<PyAny>>)| {
        let parsed = item?.extract::<&str>()?.parse::<Position>();
        parsed.map_err(|error| PositionError::new_err(format!("board {board}: {error}")))
    };
    items.enumerate().map(parse).collect()
}

pub fn parse_size(seeds_per_pit: Option<i128>) -> PyResult<Option<SeedsPerPit>> {
    let size = |count| Ok(SeedsPerPit::ALL[within("seeds_per_pit", count, 1..=4usize)? - 1]);
    seeds_per_pit.map(size).transpose()
}

/// A count or seed that Python gave as an `int`, with an error that names it.
pub fn unsigned<T: TryFrom<i128>>(name: &str, value: i128) -> PyResult<T> {
    let problem = if value < 0 { "can't be negative" } else { "is too large" };
    T::try_from(value).map_err(|_| SettingError::new_err(format!("{name} {problem}: {value}")))
}

/// The same, if it is in `range`.
pub fn within<T>(name: &str, value: i128, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    let value = unsigned(name, value)?;
    text::check_range(&value, range)
        .map_err(|problem| SettingError::new_err(format!("{name} {problem}")))?;
    Ok(value)
}

pub fn parse_threads(threads: i128) -> PyResult<usize> {
    within("threads", threads, 0..=MAX_THREADS)
}

/// `seed`, or a fresh one from the operating system.
pub fn seed_or_entropy(seed: Option<i128>) -> PyResult<u64> {
    seed.map_or_else(|| Ok(random::fresh_seed()), |seed| unsigned("seed", seed))
}

pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("plain data always serialises")
}
