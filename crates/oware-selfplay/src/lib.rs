//! Self-play: games turned into training samples, and the buffer that holds them.

mod game;
mod replay;
mod sample;
mod targets;

pub use game::{Episode, PlayedGame, Settings, play};
pub use replay::ReplayBuffer;
pub use sample::Sample;
