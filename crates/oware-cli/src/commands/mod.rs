//! One module for each command.

mod bench;
mod eval;
mod perft;
mod train;

use crate::arguments::PLAYERS_HELP;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Train a network from scratch by self-play
    Train(train::Arguments),
    /// Play a player against a ladder of minimax depths, or against chosen opponents
    #[command(after_help = PLAYERS_HELP)]
    Eval(eval::Arguments),
    /// Count the move sequences of a given length
    Perft(perft::Arguments),
    /// Measure the speed of stepping, search, inference and training on one core
    Bench(bench::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Train(arguments) => train::run(arguments),
            Self::Eval(arguments) => eval::run(arguments),
            Self::Perft(arguments) => perft::run(arguments),
            Self::Bench(arguments) => bench::run(arguments),
        }
    }
}
