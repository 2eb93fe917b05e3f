//! The `oware` binary: arguments and printing. Results go to standard output, progress to standard error.

#[macro_use]
mod console;
mod arguments;
mod commands;
mod driver;
mod interrupt;
mod results;
mod saving;
mod spreadsheet;
mod table;
mod workloads;

use std::{io, process::ExitCode};

use clap::Parser;

/// Train an Oware AI by self-play, and measure how strong it is.
#[derive(Parser)]
#[command(name = "oware", version, after_help = arguments::PLAYERS_HELP)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(()) => interrupt::exit_code(),
        // Whoever was reading has seen enough.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            note!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
