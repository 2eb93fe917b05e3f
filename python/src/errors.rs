//! Rust errors as the exceptions of `oware/errors.py`.

use std::io;

use oware_core::MoveError;
use oware_env::one_seat::SeatError;
use oware_net::LoadError;
use oware_search::batch::BadAnswer;
use pyo3::{exceptions::PyUserWarning, import_exception, prelude::*};

import_exception!(oware.errors, BusyError);
import_exception!(oware.errors, CheckpointError);
import_exception!(oware.errors, ClusterError);
import_exception!(oware.errors, EngineError);
import_exception!(oware.errors, GameOverError);
import_exception!(oware.errors, IllegalMoveError);
import_exception!(oware.errors, PlayerError);
import_exception!(oware.errors, PositionError);
import_exception!(oware.errors, RecordError);
import_exception!(oware.errors, RunError);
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
            Spec { .. } | TableRules { .. } | Unsolved { .. } => PlayerError::new_err(message),
            MixedRules { first_rules, .. } => {
                PlayerError::new_err(message.replace(
                    &format!("--rules {first_rules}"),
                    &format!("rules=\"{first_rules}\""),
                ))
            }
            MixedSizes { .. } => {
                PlayerError::new_err(message.replace("--seeds-per-pit ", "seeds_per_pit="))
            }
            Record { .. } => RecordError::new_err(message),
            GameOver => GameOverError::new_err(message),
            IllegalMove { .. } => IllegalMoveError::new_err(message),
            Setting(_) | Evaluator(_) => SettingError::new_err(message),
            _ => EngineError::new_err(message),
        })
    }
}

impl From<oware_records::ReadError> for Error {
    fn from(error: oware_records::ReadError) -> Self {
        match error {
            oware_records::ReadError::Io { .. } => oware_engine::Error::from(error).into(),
            _ => Self(RecordError::new_err(error.to_string())),
        }
    }
}

impl From<oware_run::ReadError> for Error {
    fn from(error: oware_run::ReadError) -> Self {
        match error {
            oware_run::ReadError::Read(error) => error.into(),
            _ => Self(RunError::new_err(error.to_string())),
        }
    }
}

impl From<oware_run::Error> for Error {
    fn from(error: oware_run::Error) -> Self {
        use oware_run::Error::*;
        let keywords = [
            ("--resume", "resume=True"),
            ("another --out", "another path"),
            ("--device cpu", "device=\"cpu\""),
            ("--set ", "set: "),
            ("`--init ", "`init="),
        ];
        let message = keywords
            .into_iter()
            .fold(error.to_string(), |text, (flag, keyword)| text.replace(flag, keyword));
        Self(match error {
            Arena(error) => return error.into(),
            Checkpoint(error) => return error.into(),
            Config(_) | NoDevice { .. } => SettingError::new_err(message),
            _ => RunError::new_err(message),
        })
    }
}

/// An exception that is passing through the library, on its way back to the caller.
impl From<Error> for oware_engine::Error {
    fn from(error: Error) -> Self {
        Self::custom(error.0)
    }
}

/// Issues a Python warning, from any thread.
pub fn warn(message: &str) -> PyResult<()> {
    Python::attach(|py| {
        py.import("warnings")?
            .call_method1("warn", (message, py.get_type::<PyUserWarning>()))
            .map(drop)
    })
}
