//! What the operating system gives: threads, files, time and memory.

pub mod cache;
mod clock;
mod effort;
pub mod files;
mod lines;
mod lock;
pub mod parallel;
pub mod resources;
mod slab;
pub mod team;
pub mod text_file;
mod text_table;
pub mod workers;

use std::time::Duration;

pub use clock::WorkClock;
pub use effort::{Effort, Ledger};
pub use lines::read_lines;
pub use lock::FileLock;
pub use slab::{AtomicSlab, Slab};
pub use text_table::TextTable;

/// How often a thread that is waiting asks whether to stop.
pub const POLL_INTERVAL: Duration = Duration::from_millis(20);
