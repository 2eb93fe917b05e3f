//! The rules, against worked cases and against their plain twin.

mod tables;
mod twin;
