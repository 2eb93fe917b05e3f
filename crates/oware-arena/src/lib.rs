//! Measuring players: against each other, against the ladder, and against exact answers.

pub mod accuracy;
mod arena;
pub mod best_response;
mod checkpoints;
mod error;
mod evaluation;
pub mod exploit;
pub mod grade;
mod openings;
mod protocol;
pub mod rating;
mod recorder;
pub mod report;
mod results;
mod states;
pub mod stats;
pub mod tournament;
mod waves;

pub use arena::{Arena, Encounter};
pub use checkpoints::spread;
pub use error::Error;
pub use evaluation::{Progress, minimax_ladder};
pub use openings::{DEFAULT_OPENING_PLIES, MAX_GAMES, Openings};
pub use protocol::Protocol;
pub use recorder::Recorder;
pub use results::{MatchResult, PlayedGame, PlayedPair};
pub use states::States;
