//! `oware perft`.

use std::time::Instant;

use oware_core::{Game, MAX_PERFT_DEPTH, Move, Position, Rules, SeedsPerPit, perft};

use crate::arguments::count;

#[derive(clap::Args)]
pub struct Arguments {
    /// The length of the sequences, in plies
    #[arg(long, value_name = "N", value_parser = count::<u32>(0, MAX_PERFT_DEPTH.into()))]
    depth: u32,
    /// The rule set
    #[arg(long, default_value_t)]
    rules: Rules,
    /// Where they start
    #[arg(long, default_value_t)]
    position: Position,
    /// Or they start a smaller game, with 1 to 3 seeds in each pit
    #[arg(long, value_name = "N", conflicts_with = "position")]
    seeds_per_pit: Option<SeedsPerPit>,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let start = arguments.seeds_per_pit.map_or(arguments.position, SeedsPerPit::start);
    let (mut game, started) = (Game::from_position(arguments.rules, start), Instant::now());
    let Some(below) = arguments.depth.checked_sub(1) else {
        return Ok(say!("{}", perft(&game, 0))?);
    };
    let mut total = 0;
    for action in game.legal_actions() {
        let first = Move { side: game.to_move(), action };
        game.play(action);
        let leaves = perft(&game, below);
        game.undo();
        note!("{first} {leaves}");
        total += leaves;
    }
    note!("{:.3} s", started.elapsed().as_secs_f64());
    Ok(say!("{total}")?)
}
