//! `oware analyze --record`.

use std::path::Path;

use anyhow::ensure;
use oware_arena::grade::{Grader, PlayerSummary, Row};
use oware_core::{VERSION, text};
use oware_engine::{Contender, Terms, grade::Mark};
use oware_host::TextTable;
use oware_records::Record;
use serde_json::json;

use super::analyze::{margin_cell, value_cell};
use crate::{
    console::{ProgressLine, describe, say_json},
    interrupt,
};

/// What to grade, and how.
pub struct Request<'a> {
    pub path: &'a Path,
    /// The only game to grade.
    pub game: Option<usize>,
    pub seed: u64,
    pub threads: usize,
    pub json: bool,
}

pub fn run(
    judge: Contender,
    terms: Terms,
    Request { path, game, seed, threads, json }: Request,
) -> anyhow::Result<()> {
    let usual = terms.variant(std::slice::from_ref(&judge))?.rules;
    let records = || oware_records::open(path, terms.rules, usual);
    let is_wanted = |number: usize| game.is_none_or(|only| number == only);
    // A bad record is found before any time goes into the others.
    let (mut games, mut plies) = (0, 0);
    for record in records()? {
        games += 1;
        plies += record?.game.moves().len() * usize::from(is_wanted(games));
    }
    ensure!(games >= game.unwrap_or(1), "{} has only {games} games", path.display());

    interrupt::catch()?;
    let (mut grader, mut progress) =
        (Grader::new(judge, terms.clone(), seed, threads), ProgressLine::new());
    let (mut done, mut all, mut first) = (0, Vec::new(), None);
    for (number, record) in (1..).zip(records()?).filter(|(number, _)| is_wanted(*number)) {
        let record = record?;
        record
            .notes
            .iter()
            .for_each(|remark| progress.note(&format!("Note on game {number}: {remark}")));
        let rows = grader.grade(&record, number, &interrupt::requested, |ply| {
            progress
                .update((done + ply) as f64 / plies as f64, || format!("game {number}, ply {ply}"));
        })?;
        done += rows.len();
        if json {
            all.extend(rows);
        } else {
            progress = ProgressLine::new();
            print_game(number, &record, &rows)?;
        }
        first.get_or_insert(record.game);
        if interrupt::requested() {
            break;
        }
    }
    drop(progress);

    let first = first.expect("there is a game");
    let (judge, players) = (grader.identity(first.rules()), grader.summaries());
    if json {
        let only = Some(&first).filter(|_| games == 1 || game.is_some());
        return say_json(&json!({
            "format_version": 1, "version": VERSION, "player": judge.spec, "weights_sha256": judge.weights_sha256,
            "seed": seed, "rules": first.rules(), "position": only.map(|game| game.position().to_string()),
            "final_margin": only.and_then(|game| game.outcome()).map(|outcome| outcome.margin.0),
            "interrupted": interrupt::requested(), "plies": all, "players": players,
        }));
    }
    say!(
        "Values and margins are South's, after each move. Forced moves, and a match's random openings, are not counted below.\n"
    )?;
    if interrupt::requested() {
        say!("Interrupted: these are the moves graded so far.")?;
    }
    Ok(say!("Judged by {}:\n{}", text::printable(&judge.spec), summary_table(&players))?)
}

fn print_game(number: usize, record: &Record, rows: &[Row]) -> anyhow::Result<()> {
    let mut table = TextTable::new([
        ">Ply",
        "Move",
        ">Value",
        ">Margin",
        "Best",
        ">Seeds lost",
        ">Value lost",
        "",
    ]);
    for Row { grade, opening, .. } in rows {
        let lost = |lost: Option<f32>, digits| {
            lost.filter(|_| !grade.is_best()).map(|lost| format!("{lost:.digits$}"))
        };
        table.row([
            grade.ply.to_string(),
            format!("{} {}", grade.letter, grade.mark.map_or("", Mark::symbol)),
            value_cell(grade.after),
            margin_cell(grade.after),
            grade.best.clone(),
            lost(grade.seeds_lost, usize::from(!grade.exact)).unwrap_or_default(),
            lost(grade.value_lost, 2 * usize::from(!grade.exact)).unwrap_or_default(),
            [("exact", grade.exact), ("opening", *opening)]
                .map(|(word, is)| word.repeat(is.into()))
                .join(" "),
        ]);
    }
    let turns = rows.iter().map(|row| &row.grade).filter(|grade| grade.turning_point);
    let turns = Vec::from_iter(
        turns.map(|turn| format!("ply {} ({} for {})", turn.ply, turn.letter, turn.best)),
    );
    let verdict = match turns.is_empty() {
        true => "No single move turned the game".into(),
        false => format!("The game turned at {}", turns.join(", ")),
    };
    Ok(say!(
        "Game {number}, under {} rules\n\n{}\n\n{table}\n\n{verdict}.\n",
        record.game.rules(),
        describe(&record.game)
    )?)
}

fn summary_table(players: &[PlayerSummary]) -> TextTable {
    let mut table = TextTable::new([
        "Player",
        ">Games",
        ">Moves",
        ">Exact",
        ">Best",
        ">Seeds lost",
        ">Value lost",
        ">Turning",
    ]);
    for one in players {
        let share = |count: usize| {
            (one.moves > 0).then(|| format!("{:.1}%", 100.0 * count as f64 / one.moves as f64))
        };
        let mean =
            |mean: Option<f64>| mean.map(|mean| format!("{mean:.2}/move")).unwrap_or_default();
        table.row([
            one.player.clone(),
            one.games.to_string(),
            one.moves.to_string(),
            share(one.exact_moves).unwrap_or_default(),
            share(one.best_moves).unwrap_or_default(),
            mean(one.mean_seeds_lost),
            mean(one.mean_value_lost),
            one.turning_points.to_string(),
        ]);
    }
    table
}
