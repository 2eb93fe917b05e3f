//! The environments, through their public API.

mod contract;
mod one_seat;
mod twin;
