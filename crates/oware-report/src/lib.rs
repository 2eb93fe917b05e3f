//! Training runs as one self-contained page of charts, each of which also stands alone as an SVG.
//!
//! ```no_run
//! use oware_report::{Options, XAxis};
//!
//! let options = Options { svg: Some("charts".into()), x: Some(XAxis::Samples), ..Options::default() };
//! let written = oware_report::write(&["runs/a", "runs/b"], &options)?;
//! println!("{}", written[0].display());
//! # Ok::<(), oware_report::WriteError>(())
//! ```
//!
//! [`Report`] gives the same page and charts in memory.

mod axis;
mod by_setting;
mod chart;
mod charts;
mod curve;
mod figure;
mod groups;
mod overlay;
mod page;
mod save;
mod seal;
mod strength;
mod summary;
mod words;
mod write;

pub use axis::{UnknownAxis, XAxis};
pub use figure::Figure;
pub use page::Report;
pub use strength::lack_of_gain;
pub use write::{Options, WriteError, write, write_after_training};
