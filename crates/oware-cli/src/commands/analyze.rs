//! `oware analyze`.

use std::path::PathBuf;

use oware_core::{Game, Position, VERSION, text};
use oware_engine::{
    Contender, PlayerSpec,
    analysis::{Analysis, Assessment, Exact},
};
use oware_host::TextTable;
use oware_host::workers::MAX_THREADS;
use serde_json::{Value, json};

use super::grade;
use crate::{
    arguments::{GameArguments, count},
    console::{describe, say_json},
    interrupt,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Whose opinion to ask
    #[arg(default_value = "net")]
    player: PlayerSpec,
    /// The position [default: the start]
    #[arg(long, conflicts_with = "seeds_per_pit")]
    position: Option<Position>,
    #[command(flatten)]
    variant: GameArguments,
    /// Moves to play from it first, such as FfBe
    #[arg(long)]
    moves: Option<String>,
    /// Grade every move of every game in this file, and sum up each player
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves", "seeds_per_pit", "best"])]
    record: Option<PathBuf>,
    /// Grade only this game of that file
    #[arg(long, value_name = "N", requires = "record", value_parser = count::<usize>(1, u32::MAX.into()))]
    game: Option<usize>,
    /// Show exact values from this endgame table [default: the player's own]
    #[arg(long, value_name = "FILE", conflicts_with = "record")]
    table: Option<PathBuf>,
    /// Find only the best move and its worth, which is much quicker for `perfect`
    #[arg(long)]
    best: bool,
    /// Seeds the player
    #[arg(long, default_value_t = 0, value_parser = count::<u64>(0, u64::MAX))]
    seed: u64,
    /// The moves of a record that are graded at once; 0 is one for each core
    #[arg(long, value_name = "N", requires = "record", default_value_t = 0, value_parser = count::<usize>(0, MAX_THREADS as u64))]
    threads: usize,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let (mut terms, loaded) =
        (arguments.variant.terms(), Contender::load(arguments.player.clone())?);
    if let Some(path) = &arguments.record {
        let Arguments { game, seed, threads, json, .. } = arguments;
        return grade::run(loaded, terms, grade::Request { path, game, seed, threads, json });
    }
    let endgames = arguments.table.as_deref().map(|path| terms.open_table(path)).transpose()?;
    let contender = terms.settle(vec![loaded])?.remove(0);
    let variant = contender.variant();
    let mut game =
        Game::from_position(variant.rules, arguments.position.unwrap_or(variant.start()));
    game.play_moves(arguments.moves.as_deref().unwrap_or_default())?;
    let mut player = contender.spawn_seeded(arguments.seed)?;
    interrupt::catch()?;

    let identity = contender.identity();
    let mut report = json!({
        "format_version": 1, "version": VERSION, "player": identity.spec, "weights_sha256": identity.weights_sha256,
        "seed": arguments.seed, "rules": game.rules(), "position": game.position().to_string(),
        "final_margin": game.outcome().map(|outcome| outcome.margin.0),
    });
    let mut table = None;
    if !game.is_over() {
        let analyse = if arguments.best { Analysis::of_best } else { Analysis::new };
        let analysis = analyse(&mut player, &game, endgames.as_ref(), &interrupt::requested)?;
        if let (Value::Object(report), Value::Object(found)) = (&mut report, json!(analysis)) {
            report.extend(found);
        }
        table = Some(moves_table(&analysis));
    }
    if arguments.json {
        return say_json(&report);
    }
    say!("{}\n", describe(&game))?;
    table.iter().try_for_each(|table| say!("{table}\n"))?;
    Ok(say!("By {}, under {} rules.", text::printable(&identity.spec), game.rules())?)
}

pub fn value_cell(assessment: Assessment) -> String {
    assessment
        .proven
        .map(str::to_owned)
        .or(assessment.value.map(|value| format!("{value:+.2}")))
        .unwrap_or_default()
}

pub fn margin_cell(assessment: Assessment) -> String {
    assessment.margin.map(|margin| format!("{margin:+.1}")).unwrap_or_default()
}

fn exact_cell(Exact { lower, upper, result }: Exact) -> String {
    let margin =
        if lower == upper { format!("{lower:+}") } else { format!("{lower:+} to {upper:+}") };
    format!("{} {margin}", result.unwrap_or_default())
}

pub fn moves_table(analysis: &Analysis) -> String {
    const LINE_SHOWN: usize = 24;
    let has_exact = analysis.moves.iter().any(|found| found.exact.is_some());
    let mut table = TextTable::new([
        "Move",
        ">Prior",
        ">Visits",
        ">Value",
        ">Margin",
        if has_exact { ">Exact" } else { "" },
        "Line",
    ]);
    let mut moves: Vec<_> = analysis.moves.iter().collect();
    let worth = |assessment: Assessment| {
        assessment.value.or(assessment.margin.map(|seeds| seeds / 48.0)).unwrap_or(f32::MIN)
    };
    moves.sort_by(|a, b| worth(b.assessment).total_cmp(&worth(a.assessment)));
    moves.sort_by_key(|found| (found.illegal.is_some(), found.action != analysis.action));
    for found in moves {
        table.row([
            format!("{}{}", found.letter, if found.action == analysis.action { " *" } else { "" }),
            found.prior.map(|prior| format!("{:.1}%", 100.0 * prior)).unwrap_or_default(),
            if found.illegal.is_some() { String::new() } else { found.visits.to_string() },
            value_cell(found.assessment),
            margin_cell(found.assessment),
            found.exact.map(exact_cell).unwrap_or_default(),
            found.illegal.as_ref().map_or_else(
                || found.line.chars().take(LINE_SHOWN).collect(),
                |reason| format!("illegal: {reason}"),
            ),
        ]);
    }
    format!(
        "{table}\n\nValues run from -1 to +1 and margins are in seeds, both for the player to move."
    )
}
