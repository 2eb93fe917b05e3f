//! An exam's results as tables of text.

use std::fmt::{self, Formatter};

use oware_core::{VERSION, Variant, text};
use oware_engine::Identity;
use oware_host::TextTable;

use super::{
    Accuracy, AccuracyReport, Summary, TableReport, sample,
    solved::{self, SolvedReport, SolvedSummary},
};
use crate::report::{cite_weights, game_name, illegal_moves_note};

impl fmt::Display for AccuracyReport {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Table(report) => write_samples(f, report),
            Self::Solved(report) => write_phases(f, report),
        }
    }
}

fn write_phases(f: &mut Formatter, report: &SolvedReport) -> fmt::Result {
    let seeds_cell =
        |mean: Option<f64>| mean.map(|seeds| format!("{seeds:.2}")).unwrap_or_default();
    let row = |phase: &str, seeds: String, summary: &SolvedSummary| {
        let [low, high] = summary.interval.map(|share| 100.0 * share);
        [
            phase.to_owned(),
            seeds,
            summary.positions.to_string(),
            format!("{:.1}%", 100.0 * summary.accuracy),
            format!("{low:.1} to {high:.1}"),
            seeds_cell(summary.mean_seeds_lost),
            format!("{:.1}%", 100.0 * summary.result_kept),
            seeds_cell(summary.margin_error),
        ]
    };
    let mut table = TextTable::new([
        "Phase",
        ">Seeds",
        ">Positions",
        ">Best moves",
        ">95% interval",
        ">Seeds lost",
        ">Result kept",
        ">Margin error",
    ]);
    for solved::PhaseSummary { phase, seeds: [fewest, most], summary } in &report.by_phase {
        table.row(row(phase, format!("{fewest} to {most}"), summary));
    }
    table.row(row("all", String::new(), &report.overall));
    writeln!(f, "{}\n\n{table}", text::printable(&report.player.spec))?;
    let unmeasured = report.overall.positions - report.overall.positions_with_margins;
    if unmeasured > 0 {
        writeln!(
            f,
            "\nIn {unmeasured} positions only results are known. There a best move is any that keeps the \
             result, and no seeds are counted."
        )?;
    }
    if !report.mistakes.is_empty() {
        let mut table = TextTable::new(["Mistake in", ">Margin", "Played", "Best", ">Seeds lost"]);
        for solved::Miss { position, margin, played, correct, seeds_lost, .. } in &report.mistakes {
            table.row([
                position.clone(),
                margin.map(|margin| format!("{margin:+}")).unwrap_or_default(),
                played.to_string(),
                correct.clone(),
                seeds_lost.map_or("the result".into(), |seeds| seeds.to_string()),
            ]);
        }
        writeln!(f, "\n{table}")?;
    }
    let SolvedReport { player, variant, seed, overall, .. } = report;
    write_small_print(f, player, overall.illegal_moves, *variant, "solved positions", *seed)
}

fn write_samples(f: &mut Formatter, report: &TableReport) -> fmt::Result {
    writeln!(f, "{}", text::printable(&report.player.spec))?;
    write_sample(
        f,
        &format!("Positions from the games of minimax:depth={}", sample::GAME_DEPTH),
        &report.games,
    )?;
    write_sample(f, "Positions drawn uniformly", &report.uniform)?;
    let TableReport { player, illegal_moves, variant, seed, table_seeds, .. } = report;
    write_small_print(
        f,
        player,
        *illegal_moves,
        *variant,
        &format!("up to {table_seeds} seeds"),
        *seed,
    )
}

fn write_small_print(
    f: &mut Formatter,
    player: &Identity,
    illegal_moves: usize,
    variant: Variant,
    asked: &str,
    seed: u64,
) -> fmt::Result {
    let note = illegal_moves_note(&player.spec, illegal_moves as u64);
    note.iter().try_for_each(|note| write!(f, "\n{note}"))?;
    let (game, weights) = (game_name(variant), cite_weights(player));
    write!(f, "\noware {VERSION}, {game}, {asked}, seed {seed}{weights}.")
}

fn write_sample(f: &mut Formatter, title: &str, found: &Accuracy) -> fmt::Result {
    let row = |label: String, summary: &Summary| {
        let figure = |mean: Option<f64>| mean.map(|mean| format!("{mean:.3}")).unwrap_or_default();
        let [low, high] = summary.interval.map(|share| 100.0 * share);
        let accuracy =
            summary.accuracy.map(|share| format!("{:.1}%", 100.0 * share)).unwrap_or_default();
        [
            label,
            summary.positions.to_string(),
            accuracy,
            format!("{low:.1} to {high:.1}"),
            figure(summary.mean_seeds_lost),
            figure(summary.value_error),
        ]
    };
    let mut table = TextTable::new([
        ">Seeds",
        ">Positions",
        ">Result kept",
        ">95% interval",
        ">Seeds lost",
        ">Value error",
    ]);
    found.by_seeds.iter().for_each(|group| table.row(row(group.seeds.to_string(), &group.summary)));
    table.row(row("All".into(), &found.overall));
    writeln!(f, "\n{title}\n{table}")?;
    if !found.mistakes.is_empty() {
        let mut table =
            TextTable::new(["Mistake in", "Gave up a", "Played", "Correct", ">Seeds lost"]);
        for mistake in &found.mistakes {
            table.row([
                mistake.position.clone(),
                mistake.result.into(),
                mistake.played.into(),
                mistake.correct.clone(),
                mistake.seeds_lost.to_string(),
            ]);
        }
        writeln!(f, "\n{table}")?;
    }
    Ok(())
}
