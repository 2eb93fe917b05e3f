//! Players: the built-in kinds, their specs, analysis, and the [`Engine`] trait for your own.
//!
//! A [`PlayerSpec`] is a player's name. A [`Contender`] is that with its files loaded, and a
//! [`Player`] is one copy of it with its search state.
//!
//! ```
//! use oware_core::{Game, Rules};
//! use oware_engine::Contender;
//! use oware_search::Unwatched;
//!
//! let mut player = Contender::new("minimax:depth=4".parse()?, Rules::Oware)?.spawn()?;
//! let mut game = Game::new(Rules::Oware);
//! game.play(player.act(&game, &Unwatched)?);
//! # Ok::<(), oware_engine::Error>(())
//! ```

pub mod analysis;
mod contender;
mod crew;
mod engine;
mod error;
mod kinds;
mod levels;
mod player;
pub mod review;
mod serve;
mod spec;

pub use contender::{Contender, Identity, open_table, player_and_table};
pub use crew::{Crew, Place, Searched};
pub use engine::Engine;
pub use error::Error;
pub use kinds::model::Model;
pub use levels::LEVELS;
pub use player::Player;
pub use serve::serve;
pub use spec::PlayerSpec;
