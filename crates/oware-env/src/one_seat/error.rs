//! What can go wrong against an opponent.

use oware_core::{Illegal, Move, Position};

use super::Failure;

/// A call to a [`OneSeat`](super::OneSeat) that failed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum SeatError {
    /// Nothing has changed.
    #[error(transparent)]
    Refused(#[from] crate::Error),
    #[error("board {board} has no game: call reset()")]
    NoGame { board: usize },
    #[error("the game on board {board} has ended: call reset()")]
    Finished { board: usize },
    #[error(
        "board {board}: from {start} the game ends before your first move; take the other seat"
    )]
    NoFirstMove { board: usize, start: Position },
    #[error("the opponent played {played} in {position}, but {reason}")]
    IllegalReply { played: Move, position: Position, reason: Illegal },
    #[error("the opponent was stopped before it had replied: call reset()")]
    Stopped,
    /// What the opponent failed with.
    #[error(transparent)]
    Opponent(Failure),
}
