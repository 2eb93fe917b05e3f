//! Self-play: games turned into training samples, and the buffer that holds them.

mod batched;
mod game;
mod order;
mod replay;
mod rescore;
mod sample;
mod settings;
mod targets;
mod tree;

pub use batched::{Cohorts, play_batched};
pub use game::{Episode, Trajectory, play_many};
pub use order::{Order, TransitError};
pub use replay::ReplayBuffer;
pub use rescore::{Rescorer, TestSet};
pub use sample::Sample;
pub use settings::{EvaluatorKind, PolicyTarget, Settings, within};
