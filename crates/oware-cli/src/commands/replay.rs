//! `oware replay`.

use std::path::PathBuf;

use oware_arena::records::{self, Record};
use oware_core::{Game, Rules, VERSION, text};
use serde_json::{Map, Value, json};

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

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let records = records::read(&arguments.file, arguments.rules, Rules::default())?;
    if arguments.json {
        return say_json(
            &json!({ "format_version": 1, "version": VERSION, "games": records.iter().map(to_json).collect::<Vec<_>>() }),
        );
    }
    for (number, record) in (1..).zip(&records) {
        if arguments.ogn {
            record.notes.iter().for_each(|remark| note!("game {number}: {remark}"));
            say!("{record}")?;
        } else {
            print(number, record, arguments.boards)?;
        }
    }
    Ok(())
}

fn to_json(Record { game, tags, notes, .. }: &Record) -> Value {
    json!({
        "moves": game.notation(),
        "position": game.position().to_string(),
        "margin": game.outcome().map(|outcome| outcome.margin.0),
        "ending": game.outcome().map(|outcome| outcome.ending.to_string()),
        "plies": game.moves().len(),
        "rules": game.rules(),
        "start": game.start().to_string(),
        "tags": tags.iter().map(|(name, value)| (name.clone(), value.as_str().into())).collect::<Map<_, _>>(),
        "notes": notes,
    })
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
    for remark in &record.notes {
        say!("Note: {remark}")?;
    }
    Ok(say!()?)
}
