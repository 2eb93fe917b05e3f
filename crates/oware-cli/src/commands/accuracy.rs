//! `oware accuracy`.

use std::path::{Path, PathBuf};

use oware_arena::accuracy::{
    Accuracy, Exam, MAX_POSITIONS, Summary, USUAL_POSITIONS, sample, solved,
};
use oware_core::{Rules, VERSION, text};
use oware_engine::{Contender, PlayerSpec, player_and_table};
use oware_host::workers::MAX_THREADS;

use crate::{
    arguments::{Size, count},
    console::say_json,
    interrupt, results,
    table::Table,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The player to measure
    player: PlayerSpec,
    /// The table that judges it, from `oware solve` [default: under bantumi, the shipped solved positions]
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// The most positions to ask about: with a table, from games and again drawn uniformly
    #[arg(long, value_name = "N", default_value_t = USUAL_POSITIONS, value_parser = count::<usize>(1, MAX_POSITIONS as u64))]
    positions: usize,
    /// List the costliest mistakes of each sample [default: all]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1e9", value_parser = count::<usize>(0, u32::MAX.into()))]
    mistakes: Option<usize>,
    /// The rule set [default: that of the files given]
    #[arg(long)]
    rules: Option<Rules>,
    #[command(flatten)]
    size: Size,
    /// Seeds the samples and the player
    #[arg(long, default_value_t = 0, value_parser = count::<u64>(0, u64::MAX))]
    seed: u64,
    /// Threads to use; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = count::<usize>(0, MAX_THREADS as u64))]
    threads: usize,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    interrupt::catch()?;
    match &arguments.table {
        Some(table) => on_table(table, &arguments),
        None => on_solved_positions(&arguments),
    }
}

fn on_solved_positions(arguments: &Arguments) -> anyhow::Result<()> {
    let &Arguments { positions, rules, seed, threads, .. } = arguments;
    let player =
        Contender::gather(std::slice::from_ref(&arguments.player), rules, Rules::default())?
            .remove(0);
    solved::check_size(&player, arguments.size.seeds_per_pit)?;
    let mut report = solved::measure(&player, positions, seed, threads, &interrupt::requested)?;
    report.mistakes.truncate(arguments.mistakes.unwrap_or(0));
    if interrupt::requested() {
        return Ok(());
    } else if arguments.json {
        return say_json(&report);
    }
    let row = |phase: &str, seeds: String, summary: &solved::Summary| {
        let [low, high] = summary.interval.map(|share| 100.0 * share);
        [
            phase.to_owned(),
            seeds,
            summary.positions.to_string(),
            format!("{:.1}%", 100.0 * summary.accuracy),
            format!("{low:.1} to {high:.1}"),
            format!("{:.2}", summary.mean_seeds_lost),
            format!("{:.1}%", 100.0 * summary.result_kept),
            summary.margin_error.map(|seeds| format!("{seeds:.2}")).unwrap_or_default(),
        ]
    };
    let mut table = Table::new([
        "Phase",
        ">Seeds",
        ">Positions",
        ">Best moves",
        ">95% interval",
        ">Seeds lost",
        ">Result kept",
        ">Margin error",
    ]);
    for solved::PhaseSummary { phase, seeds: [fewest, most], summary, .. } in &report.by_phase {
        table.row(row(phase, format!("{fewest} to {most}"), summary));
    }
    table.row(row("all", String::new(), &report.overall));
    say!("{}\n\n{table}", text::printable(&report.player))?;
    if !report.mistakes.is_empty() {
        let mut table = Table::new(["Mistake in", ">Margin", "Played", "Best", ">Seeds lost"]);
        for solved::Miss { position, margin, played, correct, seeds_lost, .. } in report.mistakes {
            table.row([
                position,
                format!("{margin:+}"),
                played.into(),
                correct,
                seeds_lost.to_string(),
            ]);
        }
        say!("\n{table}")?;
    }
    let weights = cite(report.weights_sha256);
    Ok(say!(
        "\noware {VERSION}, rules bantumi, the shipped solved positions, seed {seed}{weights}."
    )?)
}

fn cite(weights_sha256: Option<String>) -> String {
    weights_sha256.map_or(String::new(), |hash| format!(", weights {}", &hash[..16]))
}

fn on_table(path: &Path, arguments: &Arguments) -> anyhow::Result<()> {
    let &Arguments { positions, seed, threads, .. } = arguments;
    let (player, table) = player_and_table(path, arguments.rules, |rules| {
        Contender::new(arguments.player.clone(), rules)
    })?;
    note!("Drawing positions from minimax's games, and asking for a move in each...");
    let size = player.own_game_size(arguments.size.seeds_per_pit);
    let mut exam = Exam::new(table, positions, seed).starting_with(size);
    let mut report = exam.report(&player, threads, &interrupt::requested)?;
    if interrupt::requested() {
        return Ok(());
    }
    report.keep_mistakes(arguments.mistakes.unwrap_or(0));
    if report.positions < positions {
        note!(
            "The games reached only {} such positions; a larger table gives more.",
            report.positions
        );
    }

    if arguments.json {
        return say_json(&report);
    }
    say!("{}", text::printable(&report.player))?;
    print(
        &format!("Positions from the games of minimax:depth={}", sample::GAME_DEPTH),
        &report.games,
    )?;
    print("Positions drawn uniformly", &report.uniform)?;
    let (game, seeds) = (results::game_name(report.rules, size), report.table_seeds);
    let weights = cite(report.weights_sha256);
    Ok(say!("\noware {VERSION}, {game}, up to {seeds} seeds, seed {seed}{weights}.")?)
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
    let mut table = Table::new([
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
        let mut table = Table::new(["Mistake in", "Gave up a", "Played", "Correct", ">Seeds lost"]);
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
