//! Exact endgame tables: what each side can force on every board with few seeds.
//!
//! ```
//! use oware_core::{Position, Rules};
//! use oware_endgame::{Build, Table};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("small.table");
//! Build::plan(&path, Rules::AwariOracle, 7)?.run(0, &|| false, &mut |_| {})?;
//!
//! let position: Position = "1-0-0-0-0-1-1-0-0-0-0-4-23-18-S".parse()?;
//! let probe = Table::open(&path)?.probe(position.board()).unwrap();
//! assert_eq!(probe.margin.result(), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
pub mod cache;
mod census;
mod error;
mod file;
pub mod index;
mod retrograde;
mod sample;
mod table;

pub use build::{Build, Progress, Size};
pub use census::{Census, LayerCensus};
pub use error::Error;
pub use file::{Clamp, FORMAT_VERSION, MAX_SEEDS, MAX_WHOLE_SEEDS};
pub use sample::Population;
pub use table::{Bounds, Probe, Table, is_exact};
