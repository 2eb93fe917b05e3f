//! What an environment refuses.

use oware_core::{Illegal, Position};

/// A call that was refused. The environment is as it was before the call.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum Error {
    #[error(
        "board {board}: action {action} is illegal in {position}: {reason}. No board was moved"
    )]
    IllegalAction { board: usize, action: u8, position: Position, reason: Illegal },
    #[error(
        "board {board}: {action} is not an action, which is a pit from 0 to 5. No board was moved"
    )]
    NoSuchAction { board: usize, action: i128 },
    #[error("got {given} {what} for {boards} boards: give one for each board")]
    WrongLength { what: &'static str, given: usize, boards: usize },
    #[error("{name} must be from {min} to {max}, not {value}")]
    OutOfRange { name: &'static str, value: usize, min: usize, max: usize },
    #[error("board {board}: the game is already over in the start position {position}")]
    FinishedStart { board: usize, position: Position },
    #[error("a league needs an opponent, and weights that are finite, not negative and not all 0")]
    League,
    #[error("this saved environment can't be restored: {0}")]
    Snapshot(String),
}

impl Error {
    /// Checks that there is one of `what` for each board.
    pub fn check_length(what: &'static str, given: usize, boards: usize) -> Result<(), Self> {
        if given == boards { Ok(()) } else { Err(Self::WrongLength { what, given, boards }) }
    }
}
