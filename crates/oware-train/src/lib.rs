//! The self-play trainer: its settings, the burn model, the loop, and the run folder.
//!
//! ```no_run
//! use oware_train::{Layers, Report, Trainer};
//!
//! let mut layers = Layers::default();
//! layers.set("time=30s");
//! let mut trainer = Trainer::start("runs/first".as_ref(), &layers)?;
//! trainer.run(&|| false, &mut |report| {
//!     if let Report::Iteration(metrics) = report {
//!         println!("{} games", metrics.games);
//!     }
//! })?;
//! # Ok::<(), oware_train::Error>(())
//! ```

mod cluster;
mod config;
mod device;
mod error;
mod iteration;
mod learner;
mod report;
mod store;
mod trainer;

#[doc(hidden)]
pub use cluster::Link;
pub use config::{Config, Layers, RunBudget};
pub use device::Device;
pub use error::Error;
pub use learner::{DenseModel, Learner, Losses};
pub use report::{Delivery, Metrics, Report, Strength};
pub use store::numbered_checkpoints;
pub use trainer::{Finish, Trainer};
