//! Searching Oware games: alpha-beta [`Minimax`], the players' Monte Carlo search in a [`Graph`],
//! an exact [`solver`] for `bantumi`, and the [`Certainty`] that an endgame table gives of a game.
//!
//! ```
//! use oware_core::{Game, Rules, Unwatched};
//! use oware_search::{Budget, Minimax};
//!
//! let game = Game::from_position(Rules::Abapa, "1-0-0-0-0-1-1-0-0-0-0-4-23-18-S".parse()?);
//! let line = Minimax::new(0).search(&game, Budget::depth(4), &Unwatched).unwrap();
//! assert_eq!(line.best().index(), 5);
//! # Ok::<(), oware_core::PositionError>(())
//! ```

pub mod batch;
mod budget;
mod certainty;
mod error;
mod evaluator;
mod graph;
mod minimax;
pub mod pattern;
mod prover;
pub mod solver;
mod stop;
mod variety;

pub use budget::{Budget, MAX_DEPTH, MAX_NODES};
pub use certainty::Certainty;
pub use error::SearchError;
pub use evaluator::{Leaf, RandomPlayout, Uniform};
pub use graph::{Candidate, Graph, GraphStyle, Strategy};
pub use minimax::{Heuristic, Minimax};
pub use variety::Variety;
