//! `oware replay`.

use std::{
    cell::Cell,
    io::{self, Write},
    path::PathBuf,
};

use oware_core::{Game, Rules, VERSION, text};
use oware_records::Record;
use serde::{Serialize, Serializer};

use crate::console::{describe, say_json};

#[derive(clap::Args)]
pub struct Arguments {
    /// OGN, move strings, CSV or PlayStrategy's notation; or a folder of OGN
    file: PathBuf,
    /// The rule set [default: the one that each record names, else oware]
    #[arg(long)]
    rules: Option<Rules>,
    /// Show the board after every move
    #[arg(long, conflicts_with_all = ["json", "ogn"])]
    boards: bool,
    /// Print the games as OGN
    #[arg(long, conflicts_with = "json")]
    ogn: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

type Games<'a> = Cell<Option<&'a mut dyn Iterator<Item = Record>>>;

#[derive(Serialize)]
struct Json<'a> {
    format_version: u32,
    version: &'static str,
    #[serde(serialize_with = "one_by_one")]
    games: Games<'a>,
}

fn one_by_one<S: Serializer>(games: &Games, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(games.take().into_iter().flatten())
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let open = || oware_records::open(&arguments.file, arguments.rules, Rules::default());
    // So that a faulty file prints nothing. A pipe can be read only once.
    if arguments.file.is_file() || arguments.file.is_dir() {
        open()?.try_for_each(|game| game.map(drop))?;
    }
    let mut outcome = Ok(());
    let mut games = open()?.map_while(|game| game.map_err(|error| outcome = Err(error)).ok());
    if arguments.json {
        let games = Cell::new(Some(&mut games as _));
        say_json(&Json { format_version: 1, version: VERSION, games })?;
    } else if arguments.ogn {
        for (number, record) in (1..).zip(games) {
            record.notes.iter().for_each(|remark| note!("game {number}: {remark}"));
            io::stdout().write_all(format!("{record}\n").as_bytes())?;
        }
    } else {
        (1..).zip(games).try_for_each(|(number, game)| print(number, &game, arguments.boards))?;
    }
    Ok(outcome?)
}

fn print(number: usize, record: &Record, every_board: bool) -> anyhow::Result<()> {
    let (game, names) = (&record.game, record.tag("South").zip(record.tag("North")));
    let names = names.map(|(south, north)| format!("{south} (South) against {north} (North), "));
    let names = names.unwrap_or_default();
    let (rules, plies) = (game.rules(), game.moves().len());
    say!("Game {number}: {}{rules} rules, {plies} plies", text::printable(&names))?;
    say!("{}\n", game.notation())?;
    if every_board {
        let mut replayed = Game::from_position(game.rules(), game.start());
        for (ply, played) in (1..).zip(game.moves()) {
            let diagram = replayed.position().diagram();
            say!("{diagram}\n\nPly {ply}: {} plays {played}\n", played.side)?;
            replayed.play(played.action);
        }
    }
    say!("{}", describe(game))?;
    if let Some(result) = record.result().filter(|_| !game.is_over()) {
        say!("The record gives the result as {}.", text::excerpt(result))?;
    }
    for remark in &record.notes {
        say!("Note: {remark}")?;
    }
    Ok(say!("")?)
}
