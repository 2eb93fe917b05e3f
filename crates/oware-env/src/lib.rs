//! Thousands of Oware boards stepped at once, for reinforcement learning.
//!
//! ```
//! use oware_env::{Config, Rules, VecEnv};
//!
//! let mut env = VecEnv::new(4096, Config { rules: Rules::Abapa, seed: 7, ..Config::default() })?;
//! let mut actions = vec![0; env.len()];
//! let mut games = 0;
//! for _ in 0..200 {
//!     env.sample_actions(&mut actions);
//!     let step = env.step(&actions)?;
//!     assert_eq!(step.observation().dim(), (4096, 14));
//!     games += step.terminated().iter().filter(|&&over| over).count();
//! }
//! assert!(games > 4096);
//! # Ok::<(), oware_env::Error>(())
//! ```
//!
//! The caller plays both seats. [`Step`] describes what comes back, and [`Reset`] what happens to a
//! finished board. Board `i` behaves like a lone board seeded with `seed + i`, at any thread count.
//!
//! [`OneSeat`] gives the caller one seat against an opponent, and [`pure`] steps any boards with no
//! environment at all.
//!
//! Boards lie across vector lanes, 32 to a block, and the instruction set is picked at run time.

mod block;
mod config;
mod env;
mod error;
mod lanes;
pub mod one_seat;
mod output;
pub mod pure;
mod sampler;
mod snapshot;
mod trail;

pub use config::{Config, MAX_BOARDS, MAX_OPENING_PLIES, Reset};
pub use env::VecEnv;
pub use error::Error;
pub use ndarray;
pub use one_seat::OneSeat;
pub use output::Step;
pub use oware_core::{self, Position, Rules};
pub use snapshot::Snapshot;

/// The version of the environment's behaviour. It changes when the same seed and actions would
/// give other results, never for speed.
pub const CONTRACT_VERSION: u32 = 1;
