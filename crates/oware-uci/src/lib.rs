//! The Universal Chess Interface, in the dialect of the Aualé GUI and the Aalina engine.

mod client;
mod command;
mod info;
mod level;
mod process;
mod server;

pub use client::{Client, ClientError, Launch};
pub use command::{Command, Go};
pub use info::{format_info, parse_info};
pub use level::Level;
pub use server::{Served, Server, SpinOption};
