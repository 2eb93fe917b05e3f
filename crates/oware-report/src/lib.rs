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
mod run;

pub use charts::Figure;
pub use page::Report;
pub use run::{Error, Run};
