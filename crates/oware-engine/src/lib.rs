//! Players: the built-in kinds, their specs, analysis and grading, and the [`Engine`] trait for your own.
//!
//! A [`PlayerSpec`] is a player's name. A [`Contender`] is that with its files loaded, and a
//! [`Player`] is one copy of it with its search state. A [`Crew`] moves in many games at once.

pub mod analysis;
mod contender;
mod crew;
mod engine;
mod error;
pub mod grade;
mod kinds;
pub mod label;
mod levels;
mod player;
mod serve;
mod spec;
mod terms;

pub use contender::{Contender, Identity, check_memory};
pub use crew::{Crew, Recall, Searched};
pub use engine::Engine;
pub use error::Error;
pub use kinds::{Model, OnIllegal};
pub use levels::{ADVICE_SIMULATIONS, LEVELS};
pub use player::{Player, Reply};
pub use serve::serve;
pub use spec::{CHECKPOINT_SIMULATIONS, PlayerSpec, set_importer};
pub use terms::Terms;
