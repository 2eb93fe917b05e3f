//! Matches and tournaments between players, and the statistics of the results.
//!
//! ```
//! use oware_arena::{Arena, Openings};
//! use oware_core::Rules;
//! use oware_engine::Contender;
//! use oware_search::Unwatched;
//!
//! let minimax = Contender::new("minimax:depth=4".parse()?, Rules::Oware)?;
//! let random = Contender::new("random".parse()?, Rules::Oware)?;
//! let arena = Arena::new(Openings::random(Rules::Oware, 10, 4, 0)?, 0);
//! let played = arena.play_match(&minimax, &random, &Unwatched)?;
//! assert!(played.tally().score() > 0.8);
//! # Ok::<(), oware_arena::Error>(())
//! ```

pub mod accuracy;
mod arena;
mod batched;
mod evaluation;
pub mod exploit;
mod openings;
mod protocol;
pub mod rating;
mod reexports;
pub mod report;
mod results;
pub mod stats;
pub mod tournament;

pub use arena::{Arena, Fixture};
pub use batched::{BatchPolicy, Entrant};
pub use evaluation::{Progress, minimax_ladder};
pub use openings::{DEFAULT_OPENING_PLIES, MAX_GAMES, Openings};
pub use protocol::Protocol;
pub use reexports::*;
pub use results::{MatchResult, PlayedGame, PlayedPair};
