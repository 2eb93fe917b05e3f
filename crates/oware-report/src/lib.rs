//! Training runs as one self-contained page of charts.
//!
//! ```no_run
//! use oware_report::{Report, Run};
//!
//! let report = Report::new(vec![Run::read("runs/first".as_ref())?]);
//! std::fs::write("report.html", report.html())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chart;
mod charts;
mod page;
mod save;

pub use charts::Figure;
pub use oware_run::{ReadError as Error, Run};
pub use page::Report;
