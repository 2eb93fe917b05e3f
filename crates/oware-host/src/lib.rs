//! What the operating system gives: threads, stopping, files, time and memory. No game types.

pub mod cache;
mod clock;
mod effort;
pub mod files;
mod lines;
pub mod parallel;
pub mod resources;
mod slab;
pub mod team;
pub mod text_file;
pub mod workers;

use std::time::Duration;

pub use clock::WorkClock;
pub use effort::{Effort, Ledger};
pub use lines::read_lines;
pub use slab::{AtomicSlab, Slab};

/// Says whether to give up. Any thread may ask it, many times a second.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// How often a thread that is waiting asks whether to stop.
pub const POLL_INTERVAL: Duration = Duration::from_millis(20);
