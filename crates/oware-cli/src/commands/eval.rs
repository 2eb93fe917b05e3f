//! `oware eval`.

use oware_arena::{MAX_GAMES, minimax_ladder, report::EvalReport, stats::Sprt};
use oware_core::{Rules, text};
use oware_engine::{Contender, PlayerSpec};

use crate::{
    arguments::{MatchArguments, count},
    console::{Progress, say_json},
    interrupt, results,
    saving::Saving,
    spreadsheet::{Cell, say_csv},
    table::Table,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The player to measure
    player: PlayerSpec,
    /// An opponent; may be repeated [default: minimax at depths 2, 4, 6, 8 and 10]
    #[arg(long, value_name = "PLAYER")]
    vs: Vec<PlayerSpec>,
    /// Games against each opponent, rounded up to whole pairs [default: 200, or at most 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = count::<usize>(1, MAX_GAMES as u64))]
    games: Option<usize>,
    /// Stop once it is clear whether the player is ELO1 stronger or only ELO0 [default: 0,10]
    #[arg(long, value_name = "ELO0,ELO1", num_args = 0..=1, require_equals = true, default_missing_value = "0,10", requires = "vs")]
    sprt: Option<Sprt>,
    #[command(flatten)]
    conditions: MatchArguments,
}

pub fn run(Arguments { player, vs, games, sprt, conditions }: Arguments) -> anyhow::Result<()> {
    let specs = [vec![player], if vs.is_empty() { minimax_ladder() } else { vs }].concat();
    let contenders = Contender::gather(&specs, conditions.rules, Rules::default())?;
    let arena = conditions
        .arena(contenders[0].rules(), games.unwrap_or(if sprt.is_some() { 20_000 } else { 200 }))?;
    let mut saving = Saving::open(conditions.save.as_deref(), "oware eval")?;
    interrupt::catch()?;
    let mut progress = Progress::new();
    let (report, outcome) =
        arena.evaluate(&contenders[0], &contenders[1..], sprt, &interrupt::requested, |played| {
            saving.add(&played);
            show(&mut progress, &played);
        });
    drop(progress);
    match (conditions.json, conditions.csv) {
        _ if report.matches.is_empty() && outcome.is_err() => {}
        (true, _) => say_json(&report)?,
        (_, true) => print_csv(&report)?,
        _ => print(&report)?,
    }
    outcome?;
    Ok(saving.close()?)
}

pub fn show(progress: &mut Progress, played: &oware_arena::Progress) {
    progress.update(played.fraction, || {
        let llr = played.sprt.map_or(String::new(), |test| format!(", LLR {:.2}", test.llr));
        let (opponent, tally) = (played.players[1].spec(), played.tally);
        format!("{opponent}: +{} ={} -{}{llr}", tally.wins, tally.draws, tally.losses)
    });
}

pub fn print(report: &EvalReport) -> anyhow::Result<()> {
    let mut table = Table::new([
        "Opponent",
        ">Games",
        ">Wins",
        ">Draws",
        ">Losses",
        ">Score",
        ">95% interval",
        ">Elo",
        ">95% interval",
        ">Distinct",
        ">ms/move",
    ]);
    for played in &report.matches {
        let [low, high] = played.score_interval.map(|score| 100.0 * score);
        let counts =
            [played.games, played.wins, played.draws, played.losses].map(|count| count.to_string());
        table.row([played.opponent.clone()].into_iter().chain(counts).chain([
            format!("{:.1}%", 100.0 * played.score),
            format!("{low:.1} to {high:.1}"),
            format!("{:+.0}", played.elo),
            results::elo_range(played.elo_interval),
            played.distinct_games.to_string(),
            format!("{:.2} vs {:.2}", played.ms_per_move, played.opponent_ms_per_move),
        ]));
    }
    say!("{}\n\n{table}\n", text::printable(&report.player))?;
    for played in &report.matches {
        let opponent = text::printable(&played.opponent);
        if let Some(test) = played.sprt {
            say!("Against {opponent}, {test}.")?;
        }
        if played.truncated_games > 0 {
            say!("{} games against {opponent} reached the ply limit.", played.truncated_games)?;
        }
    }
    let opponents =
        report.matches.iter().map(|played| (&played.opponent, &played.opponent_weights_sha256));
    results::print_citation(
        &report.conditions,
        [(&report.player, &report.weights_sha256)].into_iter().chain(opponents),
        report.interrupted,
    )
}

fn print_csv(report: &EvalReport) -> anyhow::Result<()> {
    say_csv(report.matches.iter().map(|played| {
        let mut row = vec![
            ("player", Cell::Text(report.player.clone())),
            ("opponent", Cell::Text(played.opponent.clone())),
        ];
        let counts = [played.games, played.wins, played.draws, played.losses];
        row.extend(results::csv_columns(
            counts,
            played.score,
            played.elo,
            played.elo_interval,
            &report.conditions,
        ));
        row.extend([
            ("score_low", Cell::Number(played.score_interval[0])),
            ("score_high", Cell::Number(played.score_interval[1])),
            ("sprt", Cell::Text(played.sprt.map(|test| test.to_string()).unwrap_or_default())),
            ("weights_sha256", Cell::Text(report.weights_sha256.clone().unwrap_or_default())),
            (
                "opponent_weights_sha256",
                Cell::Text(played.opponent_weights_sha256.clone().unwrap_or_default()),
            ),
        ]);
        row
    }))
}
