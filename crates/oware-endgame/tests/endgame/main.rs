//! Tables: their values, and their files.

mod clamped;
mod files;
mod values;
