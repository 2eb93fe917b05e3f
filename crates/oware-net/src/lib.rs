//! Networks without a learning framework: their inputs, their files, and a fast forward pass.
//!
//! ```
//! use oware_core::{Board, Rules};
//! use oware_net::Network;
//!
//! let network = Network::shipped(Rules::Oware);
//! let opinion = network.predict(Board::START, Board::START.legal_actions(Rules::Oware));
//! assert!((opinion.policy.iter().sum::<f32>() - 1.0).abs() < 1e-5);
//! ```

mod architecture;
mod checkpoint;
mod fast;
pub mod features;
mod heads;
mod network;
mod outlook;
pub mod plain;
pub mod rows;
mod weights;

pub use architecture::{Architecture, ShapeError, Skip};
pub use checkpoint::{Checkpoint, CheckpointError, FORMAT_VERSION, Provenance};
pub use fast::{FastEvaluator, FastWeights};
pub use heads::{HEADS, MARGIN_HEAD, MARGIN_SCALE, Spread, VALUE_HEAD, read_heads};
pub use network::{LATEST, LoadError, Network};
pub use weights::{Layer, Weights};
