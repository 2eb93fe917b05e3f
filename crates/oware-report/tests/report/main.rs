//! Reports on run folders whose logs the tests write.

mod charts;
mod files;
mod groups;
mod runs;
mod studies;
mod summary;
