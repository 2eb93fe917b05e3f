//! Players by name, matches between them, and the statistics of the results.
//!
//! ```
//! use oware_arena::{Arena, Contender, Openings};
//! use oware_core::Rules;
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
pub mod analysis;
mod arena;
mod batched;
mod contender;
mod crew;
mod error;
mod openings;
#[doc(hidden)]
pub mod parallel;
mod player;
pub mod records;
pub mod report;
mod results;
pub mod review;
mod spec;
pub mod stats;
#[doc(hidden)]
pub mod text_file;
pub mod tournament;
pub mod uci;

pub use arena::{Arena, Fixture};
pub use batched::{BatchPolicy, Entrant};
pub use contender::{Contender, open_table};
pub use crew::Crew;
pub use error::Error;
pub use openings::{DEFAULT_OPENING_PLIES, MAX_GAMES, Openings};
pub use player::Player;
pub use results::{MatchResult, PlayedGame, PlayedPair};
pub use spec::PlayerSpec;

/// Opponents for people, weakest first: each level's name and spec.
pub const LEVELS: [(&str, &str); 6] = [
    ("beginner", "random"),
    ("easy", "greedy"),
    ("medium", "minimax:depth=3"),
    ("hard", "minimax:depth=8"),
    ("expert", "net:sims=100"),
    ("master", "net:time=1s"),
];
