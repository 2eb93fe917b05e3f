//! `oware replay`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use oware_core::{Game, Rules, VERSION, text};
use oware_records::{Record, RecordFile};
use serde::{Serialize, Serializer, ser::SerializeSeq};

use crate::console::{describe, say_json};

#[derive(clap::Args)]
pub struct Arguments {
    /// OGN, bare move strings, or PlayStrategy's notation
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

#[derive(Serialize)]
struct Json<'a> {
    format_version: u32,
    version: &'static str,
    #[serde(serialize_with = "one_by_one")]
    games: &'a RecordFile,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let games = &RecordFile::open(&arguments.file, arguments.rules, Rules::default())?;
    if arguments.json {
        return say_json(&Json { format_version: 1, version: VERSION, games });
    }
    let mut number = 0;
    games.try_for_each(|record| {
        number += 1;
        if !arguments.ogn {
            return print(number, &record, arguments.boards);
        }
        record.notes.iter().for_each(|remark| note!("game {number}: {remark}"));
        Ok(io::stdout().write_all(format!("{record}\n").as_bytes())?)
    })
}

/// Never holds more than one game, however large the file.
fn one_by_one<S: Serializer>(games: &RecordFile, serializer: S) -> Result<S::Ok, S::Error> {
    let mut list = serializer.serialize_seq(Some(games.games()))?;
    games.try_for_each(|record| list.serialize_element(&record))?;
    list.end()
}

fn print(number: usize, record: &Record, every_board: bool) -> anyhow::Result<()> {
    let game = &record.game;
    let names = record
        .tag("South")
        .zip(record.tag("North"))
        .map(|(south, north)| format!("{south} (South) against {north} (North), "));
    say!(
        "Game {number}: {}{} rules, {} plies",
        text::printable(&names.unwrap_or_default()),
        game.rules(),
        game.moves().len()
    )?;
    say!("{}\n", game.notation())?;
    if every_board {
        let mut replayed = Game::from_position(game.rules(), game.start());
        for (ply, played) in (1..).zip(game.moves()) {
            say!(
                "{}\n\nPly {ply}: {} plays {played}\n",
                replayed.position().diagram(),
                played.side
            )?;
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
