//! `oware accuracy`.

use std::path::PathBuf;

use oware_arena::accuracy::{
    Accuracy, AccuracyReport, Exam, MAX_POSITIONS, Summary, TableReport, USUAL_POSITIONS, sample,
    solved::{self, SolvedReport, SolvedSummary},
};
use oware_core::{VERSION, text};
use oware_engine::PlayerSpec;

use crate::{
    arguments::{MeasureArguments, count},
    console::say_json,
    interrupt, results,
    text_table::TextTable,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The player to measure
    player: PlayerSpec,
    /// The table that judges it, from `oware solve` [default: the shipped solved positions of bantumi or awari-oracle]
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// The most positions to ask about: with a table, from games and again drawn uniformly [default: 2000, or all the solved ones]
    #[arg(long, value_name = "N", value_parser = count::<usize>(1, MAX_POSITIONS as u64))]
    positions: Option<usize>,
    /// List the costliest mistakes of each sample [default: all]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1e9", value_parser = count::<usize>(0, u32::MAX.into()))]
    mistakes: Option<usize>,
    #[command(flatten)]
    measure: MeasureArguments,
}

pub fn run(
    Arguments { player, table, positions, mistakes, measure }: Arguments,
) -> anyhow::Result<()> {
    interrupt::catch()?;
    let mut terms = measure.terms();
    let table = table.map(|path| terms.open_table(&path)).transpose()?;
    let player = terms.load_one(player)?;
    if table.is_some() {
        note!("Drawing positions from minimax's games, and asking for a move in each...");
    }
    let mut exam = Exam::new(table, positions, measure.seed);
    let report =
        exam.report(&player, mistakes.unwrap_or(0), measure.threads, &interrupt::requested)?;
    if interrupt::requested() {
        return Ok(());
    }
    if let AccuracyReport::Table(found) = &report
        && found.positions < positions.unwrap_or(USUAL_POSITIONS)
    {
        note!(
            "The games reached only {} such positions; a larger table gives more.",
            found.positions
        );
    }
    match report {
        _ if measure.json => say_json(&report),
        AccuracyReport::Table(report) => print_samples(&report),
        AccuracyReport::Solved(report) => print_phases(*report),
    }
}

fn print_phases(report: SolvedReport) -> anyhow::Result<()> {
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
    say!("{}\n\n{table}", text::printable(&report.player.spec))?;
    let unmeasured = report.overall.positions - report.overall.positions_with_margins;
    if unmeasured > 0 {
        say!(
            "\nIn {unmeasured} positions only results are known. There a best move is any that keeps the \
             result, and no seeds are counted."
        )?;
    }
    if !report.mistakes.is_empty() {
        let mut table = TextTable::new(["Mistake in", ">Margin", "Played", "Best", ">Seeds lost"]);
        for solved::Miss { position, margin, played, correct, seeds_lost, .. } in report.mistakes {
            table.row([
                position,
                margin.map(|margin| format!("{margin:+}")).unwrap_or_default(),
                played.into(),
                correct,
                seeds_lost.map_or("the result".into(), |seeds| seeds.to_string()),
            ]);
        }
        say!("\n{table}")?;
    }
    let game = results::game_name(report.variant);
    let (seed, weights) = (report.seed, results::cite_weights(&report.player));
    Ok(say!("\noware {VERSION}, {game}, the shipped solved positions, seed {seed}{weights}.")?)
}

fn print_samples(
    report @ TableReport { seed, table_seeds, .. }: &TableReport,
) -> anyhow::Result<()> {
    say!("{}", text::printable(&report.player.spec))?;
    print(
        &format!("Positions from the games of minimax:depth={}", sample::GAME_DEPTH),
        &report.games,
    )?;
    print("Positions drawn uniformly", &report.uniform)?;
    let (game, weights) =
        (results::game_name(report.variant), results::cite_weights(&report.player));
    Ok(say!("\noware {VERSION}, {game}, up to {table_seeds} seeds, seed {seed}{weights}.")?)
}

fn print(title: &str, found: &Accuracy) -> anyhow::Result<()> {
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
    say!("\n{title}\n{table}")?;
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
        say!("\n{table}")?;
    }
    Ok(())
}
