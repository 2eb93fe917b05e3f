//! The self-play trainer: the burn model, and the loop. Settings and files are [`oware_run`]'s.
//!
//! ```no_run
//! use oware_core::Unwatched;
//! use oware_run::Layers;
//! use oware_train::{Event, Trainer};
//!
//! let mut trainer = Trainer::start("runs/first".as_ref(), Layers::default().set("time=30s"))?;
//! trainer.run(&Unwatched, &mut |event| {
//!     if let Event::Iteration(metrics) = event {
//!         println!("{} games", metrics.games);
//!     }
//! })?;
//! # Ok::<(), oware_train::Error>(())
//! ```

mod batched;
mod cluster;
mod device;
mod error;
mod event;
mod iteration;
mod learner;
mod queue;
mod trainer;

pub use cluster::Link;
pub use device::Device;
pub use error::Error;
pub use event::{Event, Status};
pub use learner::{DenseModel, Learner};
pub use trainer::{Closing, Finish, Trainer};
