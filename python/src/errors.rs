//! Rust errors as the exceptions of `oware/errors.py`.

use std::{fmt, io};

use oware_core::MoveError;
use oware_env::one_seat::SeatError;
use oware_net::LoadError;
use oware_search::{SearchError, batch::BadAnswer};
use pyo3::{exceptions::PyUserWarning, import_exception, prelude::*};

import_exception!(oware.errors, BusyError);
import_exception!(oware.errors, CheckpointError);
import_exception!(oware.errors, ClusterError);
import_exception!(oware.errors, EngineError);
import_exception!(oware.errors, GameOverError);
import_exception!(oware.errors, IllegalMoveError);
import_exception!(oware.errors, OwareError);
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
        let advise = |advice: &str| format!("{message}. {advice}");
        Self(match error {
            Custom(cause) => cause
                .downcast::<Raised>()
                .map_or_else(|_| EngineError::new_err(message), |raised| raised.0),
            Checkpoint(error) => return error.into(),
            Table(error) | Search(SearchError::Table(error)) => return error.into(),
            Thread(cause) => io::Error::new(cause.kind(), message).into(),
            MixedRules([(_, first), _]) => PlayerError::new_err(advise(&format!(
                "Name the rule set to play, as in rules=\"{first}\""
            ))),
            MixedSizes([(_, first), _]) => PlayerError::new_err(advise(&format!(
                "Name the game to play, as in seeds_per_pit={first}"
            ))),
            NoRules => SettingError::new_err(advise("Give `rules`, as in rules=\"oware\"")),
            UnusedSimulations => SettingError::new_err(advise("Leave out `simulations`")),
            _ if let Some((rules, seeds)) = error.wanted_table() => {
                PlayerError::new_err(advise(&format!(
                    "Make a table with oware.solve(FILE, rules=\"{rules}\", seeds={seeds}), and name it in \"perfect:table=FILE\""
                )))
            }
            BeyondTable { .. } | Undecided { .. } | Clamped { .. } => PlayerError::new_err(advise(
                "It is exact with rules=\"bantumi\", and with rules=\"awari-oracle\", seeds_per_pit=1. Here, use \"net:sims=10000\"",
            )),
            Spec { .. } | NoPython | TableRules { .. } | WrongRules { .. } | Memory { .. } => {
                PlayerError::new_err(message)
            }
            Row { .. } => PositionError::new_err(message),
            GameOver => GameOverError::new_err(message),
            IllegalMove { .. } | Forfeit(_) => IllegalMoveError::new_err(message),
            IllegalAnswer { .. } => IllegalMoveError::new_err(advise(
                "To play on, give Player.from_function on_illegal=\"forfeit\" or \"random\"",
            )),
            PolicyCount { .. } | Evaluator(_) | Search(_) => SettingError::new_err(message),
            Uci(_) => EngineError::new_err(message),
        })
    }
}

impl From<oware_arena::Error> for Error {
    fn from(error: oware_arena::Error) -> Self {
        use oware_arena::Error::*;
        Self(match error {
            Player(error) | CutShort { cause: error, .. } => return error.into(),
            Openings(error) => return error.into(),
            NoAnchor(_) => PlayerError::new_err(error.to_string()),
            NoLadder { .. } => SettingError::new_err(format!(
                "{error}. Measure it with oware.evaluate, or with oware.accuracy and a table"
            )),
            NoSolvedPositions(_) => SettingError::new_err(format!(
                "{error}. Name one of those, or give a table from oware.solve"
            )),
            TooLargeToList(_) => SettingError::new_err(format!("{error}. Give seeds_per_pit=1")),
            Setting(_) | Stopped => SettingError::new_err(error.to_string()),
        })
    }
}

impl From<oware_records::ReadError> for Error {
    fn from(error: oware_records::ReadError) -> Self {
        Self(match &error {
            oware_records::ReadError::Io { cause, .. } => {
                io::Error::new(cause.kind(), error.to_string()).into()
            }
            _ => RecordError::new_err(error.to_string()),
        })
    }
}

impl From<oware_run::ReadError> for Error {
    fn from(error: oware_run::ReadError) -> Self {
        match error {
            oware_run::ReadError::Io { ref cause, .. } => {
                Self(io::Error::new(cause.kind(), error.to_string()).into())
            }
            _ => Self(RunError::new_err(error.to_string())),
        }
    }
}

/// An exception that is passing through the library, on its way back to the caller.
#[derive(Debug)]
struct Raised(PyErr);

impl std::error::Error for Raised {}

/// As the command prints it: a fault in a user's code comes with its traceback.
impl fmt::Display for Raised {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Python::attach(|py| match self.0.traceback(py).and_then(|trace| trace.format().ok()) {
            _ if self.0.is_instance_of::<OwareError>(py) => write!(f, "{}", self.0.value(py)),
            trace => write!(f, "{}{}", trace.unwrap_or_default(), self.0),
        })
    }
}

impl From<Error> for oware_engine::Error {
    fn from(error: Error) -> Self {
        Self::custom(Raised(error.0))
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
