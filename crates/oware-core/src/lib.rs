//! The rules of Oware and four of its relatives.
//!
//! ```
//! use oware_core::{Game, Rules};
//!
//! let mut game = Game::new(Rules::Abapa);
//! game.play_moves("Cc")?;
//! assert_eq!(game.position().to_string(), "5-4-0-5-5-5-5-4-0-5-5-5-0-0-S");
//! assert_eq!(game.legal_actions().len(), 5);
//! # Ok::<(), oware_core::MoveError>(())
//! ```
//!
//! A [`Board`] is what the mover sees, and is all that search and networks need. A [`Position`]
//! adds who that mover is, and a [`Game`] adds the history that decides repetition.

mod action;
mod board;
mod diagram;
mod evaluator;
mod game;
mod history;
mod line;
mod monitor;
mod perft;
mod position;
pub mod random;
pub mod reference;
mod rules;
mod sowing;
mod stretch;
pub mod text;
mod trace;
mod variant;
mod view;
mod words;

pub use action::{Action, ActionSet, Actions, Move, Side};
pub use board::{Board, Illegal, OBSERVATION_LEN, Observation, PITS, SEEDS, Transition};
pub use evaluator::{Evaluation, Evaluator};
pub use game::{DEFAULT_PLY_LIMIT, Ending, Game, MoveError, Outcome};
pub use history::{History, SHORTEST_CYCLE};
pub use line::{Line, Score, Verdict};
pub use monitor::{Monitor, SyncMonitor, Unwatched};
pub use perft::{MAX_PERFT_DEPTH, perft};
pub use position::{Position, PositionError};
pub use rules::{Rules, UnknownRules};
pub use trace::Trace;
pub use variant::{BadSeedsPerPit, SeedsPerPit, Variant};
pub use view::{ForMover, ForSouth, Turn};

/// The version of the project, which results and stored files cite.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
