//! Searching Oware games: alpha-beta [`Minimax`], the players' Monte Carlo search in a [`Graph`],
//! self-play's in a [`Tree`], and an exact [`solver`] for `bantumi`.
//!
//! ```
//! use oware_core::{Game, Rules};
//! use oware_search::{Budget, Minimax, Unwatched};
//!
//! let game = Game::from_position(Rules::Abapa, "1-0-0-0-0-1-1-0-0-0-0-4-23-18-S".parse()?);
//! let line = Minimax::new(0).search(&game, Budget::depth(4), &Unwatched).unwrap();
//! assert_eq!(line.best().index(), 5);
//! # Ok::<(), oware_core::PositionError>(())
//! ```

pub mod batch;
mod budget;
mod ending;
mod error;
mod evaluator;
mod graph;
mod mcts;
mod minimax;
pub mod pattern;
pub mod solver;
mod variety;

pub use budget::{Budget, Clock, MAX_DEPTH, MAX_NODES};
pub use error::SearchError;
pub use evaluator::{RandomPlayout, Uniform};
pub use graph::{Graph, GraphStyle};
pub use mcts::{Candidate, Exploration, Leaf, Tree};
pub use minimax::{Heuristic, Minimax};
pub use oware_core::{Evaluation, Evaluator, Line, Monitor, Score, Unwatched, Verdict};
pub use variety::Variety;
