//! The real binary, run as a user would run it.

mod basics;
mod endgames;
#[cfg(unix)]
mod faults;
mod harness;
mod lab;
mod resume;
#[cfg(unix)]
mod uci;
