//! One module for each command.

mod accuracy;
mod analyze;
mod bench;
mod eval;
mod exploit;
mod export;
mod grade;
mod perft;
mod play;
mod rate;
mod replay;
mod report;
mod serve;
mod solve;
mod tournament;
mod train;
mod uci;

use crate::arguments::PLAYERS_HELP;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Train a network from scratch by self-play
    Train(train::Arguments),
    /// Rate players, or the checkpoints of a run, on one fixed Elo scale
    #[command(after_help = PLAYERS_HELP)]
    Rate(rate::Arguments),
    /// Play a player against a ladder of minimax depths, or against chosen opponents
    #[command(after_help = PLAYERS_HELP)]
    Eval(eval::Arguments),
    /// Rate several players, or the checkpoints of a run, against each other
    #[command(after_help = PLAYERS_HELP)]
    Tournament(tournament::Arguments),
    /// Search for a game that beats a player from the start position
    #[command(after_help = PLAYERS_HELP)]
    Exploit(exploit::Arguments),
    /// Play a game in the terminal
    #[command(after_help = PLAYERS_HELP)]
    Play(play::Arguments),
    /// Play in a browser
    #[command(after_help = PLAYERS_HELP)]
    Serve(serve::Arguments),
    /// Draw the charts of training runs, as one HTML page
    Report(report::Arguments),
    /// Show what a player thinks of a position or a recorded game
    #[command(after_help = PLAYERS_HELP, visible_alias = "analyse")]
    Analyze(analyze::Arguments),
    /// Read game records, and check them against the rules
    Replay(replay::Arguments),
    /// Serve a player to a GUI, over UCI
    #[command(after_help = PLAYERS_HELP)]
    Uci(uci::Arguments),
    /// Write a network as an ONNX graph, to run without oware
    Export(export::Arguments),
    /// Build an exact endgame table
    Solve(solve::Arguments),
    /// Measure how close a player is to perfect play, by a table or by solved positions
    #[command(after_help = PLAYERS_HELP)]
    Accuracy(accuracy::Arguments),
    /// Count the move sequences of a given length
    Perft(perft::Arguments),
    /// Measure the speed of stepping, search, inference and training on one core
    Bench(bench::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Train(arguments) => train::run(arguments),
            Self::Rate(arguments) => rate::run(arguments),
            Self::Exploit(arguments) => exploit::run(arguments),
            Self::Eval(arguments) => eval::run(arguments),
            Self::Tournament(arguments) => tournament::run(arguments),
            Self::Play(arguments) => play::run(arguments),
            Self::Serve(arguments) => serve::run(arguments),
            Self::Report(arguments) => report::run(arguments),
            Self::Analyze(arguments) => analyze::run(arguments),
            Self::Replay(arguments) => replay::run(arguments),
            Self::Uci(arguments) => uci::run(arguments),
            Self::Export(arguments) => export::run(arguments),
            Self::Solve(arguments) => solve::run(arguments),
            Self::Accuracy(arguments) => accuracy::run(arguments),
            Self::Perft(arguments) => perft::run(arguments),
            Self::Bench(arguments) => bench::run(arguments),
        }
    }
}
