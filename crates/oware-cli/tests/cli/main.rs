//! The real binary, run as a user would run it.

mod basics;
mod harness;
mod lab;
#[cfg(unix)]
mod uci;
