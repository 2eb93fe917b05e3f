//! Tables: their values, and their files.

mod files;
mod values;
