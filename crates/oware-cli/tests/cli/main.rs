//! The real binary, run as a user would run it.

mod basics;
mod harness;
