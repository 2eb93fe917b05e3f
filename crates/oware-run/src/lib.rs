//! A training run without its learner: the config, the metrics, and the folder that holds them.
//!
//! ```
//! use oware_run::Layers;
//!
//! let config = Layers::default().set("rules=abapa").set("learner.batch_size=256").resolve()?;
//! assert_eq!(config.learner.batch_size, 256);
//! # Ok::<(), oware_run::Error>(())
//! ```

pub mod config;
mod error;
pub mod folder;
mod logged;
mod metrics;
mod run;
pub mod store;

pub use config::{Config, Layers, Length};
pub use error::Error;
pub use logged::{LoggedConfig, LoggedLine};
pub use metrics::{Delivery, Losses, Metrics, Rated, Solved, Start, Strength};
pub use run::{ClosingRating, Logged, ReadError, Run};
pub use store::Logger;
