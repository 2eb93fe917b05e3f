//! Self-play: games turned into training samples, and the buffer that holds them.

mod game;
mod replay;
mod sample;

pub use game::{PlayedGame, SelfPlay, Settings};
pub use replay::ReplayBuffer;
pub use sample::Sample;
