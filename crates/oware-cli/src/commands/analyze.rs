//! `oware analyze`.

use std::path::PathBuf;

use anyhow::Context;
use oware_core::{Game, Position, VERSION, text};
use oware_engine::{
    Contender, PlayerSpec, Terms,
    analysis::{Analysis, Assessment, Exact},
    review::{self, ReviewedMove},
};
use serde_json::{Value, json};

use crate::{
    arguments::{GameArguments, count},
    console::{ProgressLine, describe, say_json},
    interrupt,
    text_table::TextTable,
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
    /// Go through a recorded game, and mark where it turned
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves", "seeds_per_pit", "best"])]
    record: Option<PathBuf>,
    /// Which game of that file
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
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let (mut terms, loaded) =
        (arguments.variant.terms(), Contender::load(arguments.player.clone())?);
    let endgames = arguments.table.as_deref().map(|path| terms.open_table(path)).transpose()?;
    let game = arguments.read_game(&loaded, &mut terms)?;
    let contender = terms.settle(vec![loaded])?.remove(0).under(game.rules())?;
    let mut player = contender.spawn_seeded(arguments.seed)?;
    interrupt::catch()?;

    let identity = contender.identity();
    let mut report = json!({
        "format_version": 1, "version": VERSION, "player": identity.spec, "weights_sha256": identity.weights_sha256,
        "seed": arguments.seed, "rules": game.rules(), "position": game.position().to_string(),
        "final_margin": game.outcome().map(|outcome| outcome.margin.0),
    });
    let mut table = None;
    if arguments.record.is_some() {
        let mut progress = ProgressLine::new();
        let plies = review::review(&mut player, &game, &interrupt::requested, |ply| {
            progress.update(ply as f64 / game.moves().len().max(1) as f64, || format!("ply {ply}"));
        })?;
        (report["plies"], table) = (json!(plies), Some(review_table(&plies)));
    } else if !game.is_over() {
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

impl Arguments {
    fn read_game(&self, contender: &Contender, terms: &mut Terms) -> anyhow::Result<Game> {
        let variant = terms.variant(std::slice::from_ref(contender))?;
        let Some(path) = &self.record else {
            let mut game =
                Game::from_position(variant.rules, self.position.unwrap_or(variant.start()));
            game.play_moves(self.moves.as_deref().unwrap_or_default())?;
            return Ok(game);
        };
        let (number, mut found, mut games) = (self.game.unwrap_or(1), None, 0);
        for record in oware_records::open(path, terms.rules, variant.rules)? {
            games += 1;
            found = found.or(Some(record?).filter(|_| games == number));
        }
        let record = found.with_context(|| format!("{} has only {games} games", path.display()))?;
        if self.game.is_none() && games > 1 {
            note!("This is the first of {games} games; choose another with --game.");
        }
        record.notes.iter().for_each(|remark| note!("Note: {remark}"));
        terms.other_rules.push((path.display().to_string(), record.game.rules()));
        Ok(record.game)
    }
}

fn value_cell(assessment: Assessment) -> String {
    assessment
        .proven
        .map(str::to_owned)
        .or(assessment.value.map(|value| format!("{value:+.2}")))
        .unwrap_or_default()
}

fn margin_cell(assessment: Assessment) -> String {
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

fn review_table(plies: &[ReviewedMove]) -> String {
    let mut table = TextTable::new([">Ply", "Move", ">Value", ">Margin", "Best", ""]);
    for reviewed in plies {
        table.row([
            reviewed.ply.to_string(),
            format!("{}{}", reviewed.letter, if reviewed.turning_point { " ??" } else { "" }),
            value_cell(reviewed.after),
            margin_cell(reviewed.after),
            if reviewed.best == reviewed.letter {
                String::new()
            } else {
                reviewed.best.to_string()
            },
            if reviewed.turning_point { "the game turned here".into() } else { String::new() },
        ]);
    }
    let turns: Vec<_> = plies
        .iter()
        .filter(|ply| ply.turning_point)
        .map(|ply| format!("ply {} ({} for {})", ply.ply, ply.letter, ply.best))
        .collect();
    let summary = if turns.is_empty() {
        "No single move turned the game".into()
    } else {
        format!("The game turned at {}", turns.join(", "))
    };
    format!("{table}\n\nValues and margins are South's, after each move.\n{summary}.")
}
