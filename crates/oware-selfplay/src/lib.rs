//! Self-play: games turned into training samples, and the buffer that holds them.

mod batched;
mod game;
mod order;
mod replay;
mod sample;
mod settings;
mod targets;
mod tutor;

pub use batched::{play_batched, play_in_cohorts};
pub use game::{Episode, PlayedGame, play, play_many};
pub use order::{Order, TransitError};
pub use replay::ReplayBuffer;
pub use sample::Sample;
pub use settings::{Recipe, Settings, Setup};
pub use tutor::Tutor;
