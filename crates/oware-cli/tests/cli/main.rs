//! The real binary, run as a user would run it.

mod basics;
mod endgames;
#[cfg(unix)]
mod faults;
mod harness;
mod lab;
mod perfect;
mod ratings;
#[cfg(unix)]
mod recovery;
mod releases;
mod report;
mod resume;
mod serve;
mod small_games;
mod text;
#[cfg(unix)]
mod uci;
