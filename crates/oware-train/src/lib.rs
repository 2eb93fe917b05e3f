//! The self-play trainer: the burn model, and the loop. Settings and files are [`oware_run`]'s.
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
mod device;
mod fixtures;
mod iteration;
mod learner;
mod trainer;

pub use cluster::Link;
pub use device::Device;
pub use learner::{DenseModel, Learner};
pub use oware_run::{
    Config, Delivery, Error, Layers, Length, Losses, Metrics, Report, RunBudget, Strength,
    folder::numbered_checkpoints,
};
pub use trainer::{Finish, Trainer};
