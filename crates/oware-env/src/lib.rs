//! Thousands of Oware boards stepped at once, for reinforcement learning.
//!
//! ```
//! use oware_core::Rules;
//! use oware_env::{Config, VecEnv};
//!
//! let config = Config { variant: Rules::Abapa.into(), seed: 7, ..Config::default() };
//! let mut env = VecEnv::new(4096, config)?;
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
//! finished board. Each board has random streams of its own, at any thread count.
//!
//! [`OneSeat`] gives the caller one seat against an opponent, and [`pure`] steps any boards with no
//! environment at all.
//!
//! Boards lie across vector lanes, 64 to a block, and the instruction set is picked at run time.

mod block;
mod config;
mod env;
mod error;
mod lanes;
pub mod one_seat;
mod output;
pub mod pure;
mod sampler;
mod seeds;
mod snapshot;
mod trail;

pub use config::{Config, MAX_BOARDS, Reset};
pub use env::VecEnv;
pub use error::Error;
pub use one_seat::OneSeat;
pub use output::Step;
pub use snapshot::Snapshot;

/// The version of the environment's behaviour. It changes when the same seed and actions would
/// give other results, never for speed.
pub const CONTRACT_VERSION: u32 = 2;
