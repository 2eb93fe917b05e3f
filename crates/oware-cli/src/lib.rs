//! The `oware` command: arguments and printing. Results go to standard output, progress to standard error.

#[macro_use]
mod console;
mod advice;
mod arguments;
mod commands;
mod driver;
mod interrupt;
mod results;
mod spreadsheet;
pub mod workloads;

use std::{ffi::OsString, io};

use clap::Parser;
use oware_core::text;

/// Train an Oware AI by self-play, and measure how strong it is.
#[derive(Parser)]
#[command(name = "oware", version, after_help = arguments::PLAYERS_HELP)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs a command line, whose first word is the program's name, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let outcome = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli.command.run(),
        Err(usage) => {
            // clap would repeat an argument as it is.
            if arguments.iter().all(|word| word.to_string_lossy().chars().all(text::is_printable)) {
                usage.print().ok();
            } else {
                note!("{}", usage.to_string().trim_end());
            }
            return usage.exit_code() as u8;
        }
    };
    match outcome {
        Ok(()) => interrupt::exit_status(),
        // Whoever was reading has seen enough.
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            0
        }
        Err(error) => {
            note!("error: {error:#}{}", advice::after(&error));
            1
        }
    }
}
