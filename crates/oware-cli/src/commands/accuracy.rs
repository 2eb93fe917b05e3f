//! `oware accuracy`.

use std::path::PathBuf;

use oware_arena::accuracy::{Accuracy, Exam, MAX_POSITIONS, Summary, sample};
use oware_core::{Rules, VERSION, text};
use oware_engine::{Contender, PlayerSpec, player_and_table};
use oware_host::workers::MAX_THREADS;

use crate::{arguments::count, console::say_json, interrupt, table::Table};

#[derive(clap::Args)]
pub struct Arguments {
    /// The player to measure
    player: PlayerSpec,
    /// The table that judges it, from `oware solve`
    #[arg(long, value_name = "FILE")]
    table: PathBuf,
    /// Positions from games, and as many drawn uniformly
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = count::<usize>(1, MAX_POSITIONS as u64))]
    positions: usize,
    /// List the costliest mistakes of each sample [default: all]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1e9", value_parser = count::<usize>(0, u32::MAX.into()))]
    mistakes: Option<usize>,
    /// The table's rule set; name it to measure a checkpoint that learned another
    #[arg(long)]
    rules: Option<Rules>,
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
    let Arguments { positions, seed, threads, .. } = arguments;
    let (player, table) = player_and_table(&arguments.table, arguments.rules, |rules| {
        Contender::new(arguments.player, rules)
    })?;
    interrupt::catch()?;

    note!("Drawing positions from minimax's games, and asking for a move in each...");
    let mut report =
        Exam::new(table, positions, seed).report(&player, threads, &interrupt::requested)?;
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
    let (rules, seeds) = (report.rules, report.table_seeds);
    let weights =
        report.weights_sha256.map_or(String::new(), |hash| format!(", weights {}", &hash[..16]));
    Ok(say!("\noware {VERSION}, rules {rules}, up to {seeds} seeds, seed {seed}{weights}.")?)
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
