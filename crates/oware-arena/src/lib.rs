//! Matches and tournaments between players, and the statistics of the results.

pub mod accuracy;
mod arena;
mod checkpoints;
mod error;
mod evaluation;
pub mod exploit;
mod openings;
mod protocol;
pub mod rating;
mod recorder;
pub mod report;
mod results;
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
