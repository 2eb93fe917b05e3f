//! The rating ladder: players that never change, and the Elo that each is defined to have.
//!
//! A rating must mean the same in every release, so this crate shares no network and no search with
//! the players that go on improving. Its arithmetic is integer, or floating point in a fixed order
//! with no library function but `sqrt`, so every processor gives the same moves.
//!
//! Change nothing here that changes a move or an Elo. A better ladder is a new [`VERSION`].

mod network;
mod rungs;
mod search;

pub use rungs::{Rung, depth_equal_to, depth_in_words, minimax_marks, rungs};
pub use search::Search;

/// The version of the ladder, which every rating cites.
pub const VERSION: u32 = 1;
