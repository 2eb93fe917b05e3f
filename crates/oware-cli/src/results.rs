//! What the tables of `eval`, `rate` and `tournament` have in common.

use oware_arena::report::{Conditions, Stage, game_name, illegal_moves_note};
use oware_core::text;
use oware_engine::Identity;

use crate::spreadsheet::Cell;

/// An Elo interval, as a table shows it.
pub fn elo_range([low, high]: [f64; 2]) -> String {
    format!("{low:+.0} to {high:+.0}")
}

/// The small print that lets a result be cited and rerun.
pub fn print_citation(
    conditions: &Conditions,
    players: impl Iterator<Item = Identity>,
    interrupted: bool,
) -> anyhow::Result<()> {
    if interrupted {
        say!("Interrupted: these are the games finished so far.")?;
    }
    let Conditions { version, variant, seed, openings, ply_limit, .. } = conditions;
    let openings = text::printable(&openings.to_string());
    say!(
        "oware {version}, {}, seed {seed}, {openings}, each from both seats, ply limit {ply_limit}.",
        game_name(*variant)
    )?;
    print_weights(players)
}

/// The hash of each of `players` that has one.
pub fn print_weights(players: impl Iterator<Item = Identity>) -> anyhow::Result<()> {
    for Identity { spec, weights_sha256, .. } in players {
        if let Some(hash) = weights_sha256 {
            say!("Weights {} of {}", &hash[..16], text::printable(&spec))?;
        }
    }
    Ok(())
}

/// Owns up to the illegal answers of each of `players` that gave any.
pub fn print_illegal_moves<'a>(
    players: impl IntoIterator<Item = (&'a String, u64)>,
) -> anyhow::Result<()> {
    let mut notes = players.into_iter().filter_map(|(spec, count)| illegal_moves_note(spec, count));
    Ok(notes.try_for_each(|note| say!("{note}"))?)
}

/// The columns that every CSV row has: a result, and the conditions that it was found under.
pub fn csv_columns(
    [games, wins, draws, losses]: [u64; 4],
    score: f64,
    elo: f64,
    [elo_low, elo_high]: [f64; 2],
    conditions: &Conditions,
) -> Vec<(&'static str, Cell)> {
    let counts = [("games", games), ("wins", wins), ("draws", draws), ("losses", losses)];
    let numbers = [("score", score), ("elo", elo), ("elo_low", elo_low), ("elo_high", elo_high)];
    let texts = [
        ("rules", conditions.variant.rules.to_string()),
        ("seed", conditions.seed.to_string()),
        ("openings", conditions.openings.to_string()),
        ("ply_limit", conditions.ply_limit.to_string()),
        ("version", conditions.version.to_owned()),
        ("format_version", conditions.format_version.to_string()),
    ];
    let size = Some(conditions.variant.seeds_per_pit).filter(|size| !size.is_full());
    let numbers = counts.map(|(name, count)| (name, count as f64)).into_iter().chain(numbers);
    numbers
        .map(|(name, number)| (name, Cell::Number(number)))
        .chain(texts.map(|(name, text)| (name, Cell::Text(text))))
        .chain(size.map(|size| ("seeds_per_pit", Cell::Number(size.get().into()))))
        .collect()
}

pub const STAGE_HEADINGS: [&str; 3] = [">Iteration", ">Samples", ">Seconds"];

/// How far into its run a checkpoint is, as a table shows it.
pub fn stage_cells(stage: Option<Stage>) -> [String; 3] {
    let cells = |stage: Stage| {
        [
            stage.iteration.to_string(),
            text::compact(stage.samples as f64),
            format!("{:.1}", stage.seconds),
        ]
    };
    stage.map(cells).unwrap_or_default()
}

/// The same in a CSV row.
pub fn stage_columns(stage: Option<Stage>) -> [(&'static str, Cell); 3] {
    let cell = |field: fn(Stage) -> f64| {
        stage.map_or(Cell::Text(String::new()), |stage| Cell::Number(field(stage)))
    };
    [
        ("iteration", cell(|stage| stage.iteration as f64)),
        ("samples", cell(|stage| stage.samples as f64)),
        ("seconds", cell(|stage| stage.seconds)),
    ]
}
