//! Rust errors as the exceptions of `oware/errors.py`.

use std::io;

use oware_core::{MoveError, Position, Rules};
use oware_env::one_seat::SeatError;
use oware_net::LoadError;
use oware_search::batch::BadAnswer;
use pyo3::{import_exception, prelude::*, types::PyString};

use crate::rows::Rows;

import_exception!(oware.errors, BusyError);
import_exception!(oware.errors, CheckpointError);
import_exception!(oware.errors, ClusterError);
import_exception!(oware.errors, EngineError);
import_exception!(oware.errors, GameOverError);
import_exception!(oware.errors, IllegalMoveError);
import_exception!(oware.errors, PlayerError);
import_exception!(oware.errors, PositionError);
import_exception!(oware.errors, SettingError);
import_exception!(oware.errors, TableError);

/// Any failure of a binding. It exists so that `?` can convert errors from other crates.
pub struct Error(PyErr);

pub type Result<T> = std::result::Result<T, Error>;

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        error.0
    }
}

impl From<oware_env::Error> for Error {
    fn from(error: oware_env::Error) -> Self {
        use oware_env::Error::*;
        Self(match error {
            IllegalAction { .. } | NoSuchAction { .. } => {
                IllegalMoveError::new_err(error.to_string())
            }
            FinishedStart { .. } => PositionError::new_err(error.to_string()),
            _ => SettingError::new_err(error.to_string()),
        })
    }
}

impl From<SeatError> for Error {
    fn from(error: SeatError) -> Self {
        let message = error.to_string();
        Self(match error {
            SeatError::Refused(error) => return error.into(),
            SeatError::Opponent(cause) => match cause.downcast::<oware_engine::Error>() {
                Ok(error) => return (*error).into(),
                Err(_) => EngineError::new_err(message),
            },
            SeatError::NoFirstMove { .. } => PositionError::new_err(message),
            SeatError::IllegalReply { .. } => IllegalMoveError::new_err(message),
            _ => GameOverError::new_err(message),
        })
    }
}

impl From<BadAnswer> for Error {
    fn from(error: BadAnswer) -> Self {
        oware_engine::Error::from(error).into()
    }
}

impl From<MoveError> for Error {
    fn from(error: MoveError) -> Self {
        Self(match error {
            MoveError::Illegal { reason: oware_core::Illegal::GameOver, .. } => {
                GameOverError::new_err(error.to_string())
            }
            _ => IllegalMoveError::new_err(error.to_string()),
        })
    }
}

impl From<LoadError> for Error {
    fn from(error: LoadError) -> Self {
        Self(match &error {
            LoadError::Io { cause, .. } => io::Error::new(cause.kind(), error.to_string()).into(),
            _ => CheckpointError::new_err(error.to_string()),
        })
    }
}

impl From<oware_endgame::Error> for Error {
    fn from(error: oware_endgame::Error) -> Self {
        Self(match &error {
            oware_endgame::Error::Io { cause, .. } => {
                io::Error::new(cause.kind(), error.to_string()).into()
            }
            _ => TableError::new_err(error.to_string()),
        })
    }
}

impl From<oware_engine::Error> for Error {
    fn from(error: oware_engine::Error) -> Self {
        use oware_engine::Error::*;
        let message = error.to_string();
        Self(match error {
            Custom(cause) => {
                cause.downcast().map_or_else(|_| EngineError::new_err(message), |raised| *raised)
            }
            Checkpoint(error) => return error.into(),
            Table(error) => return error.into(),
            Read { cause, .. } | Thread(cause) => io::Error::new(cause.kind(), message).into(),
            Spec { .. } | TableRules { .. } => PlayerError::new_err(message),
            MixedRules { first_rules, .. } => {
                PlayerError::new_err(message.replace(
                    &format!("--rules {first_rules}"),
                    &format!("rules=\"{first_rules}\""),
                ))
            }
            GameOver => GameOverError::new_err(message),
            IllegalMove { .. } => IllegalMoveError::new_err(message),
            Setting(_) | Evaluator(_) => SettingError::new_err(message),
            _ => EngineError::new_err(message),
        })
    }
}

/// An exception that is passing through the library, on its way back to the caller.
impl From<Error> for oware_engine::Error {
    fn from(error: Error) -> Self {
        Self::custom(error.0)
    }
}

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

/// A count or seed that Python gave as an `int`, with an error that names it.
pub fn unsigned<T: TryFrom<i128>>(name: &str, value: i128) -> PyResult<T> {
    let problem = if value < 0 { "can't be negative" } else { "is too large" };
    T::try_from(value).map_err(|_| SettingError::new_err(format!("{name} {problem}: {value}")))
}

pub fn parse_threads(threads: i128) -> PyResult<usize> {
    let threads = unsigned("threads", threads)?;
    oware_core::text::check_range(&threads, 0..=oware_host::workers::MAX_THREADS)
        .map_err(|problem| SettingError::new_err(format!("threads {problem}")))?;
    Ok(threads)
}

/// `seed`, or a fresh one from the operating system.
pub fn seed_or_entropy(seed: Option<i128>) -> PyResult<u64> {
    use std::hash::{BuildHasher, RandomState};
    // The process id tells forked workers apart, which inherit the hasher's keys.
    seed.map_or_else(
        || Ok(RandomState::new().hash_one(std::process::id())),
        |seed| unsigned("seed", seed),
    )
}
