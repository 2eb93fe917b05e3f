//! `oware eval`.

use oware_arena::{
    MAX_GAMES, Protocol, Recorder, minimax_ladder,
    report::{EvalReport, FORMAT_VERSION, MatchReport},
    spread,
    stats::Sprt,
};
use oware_core::text;
use oware_engine::PlayerSpec;
use oware_host::TextTable;
use oware_run::folder::parse_checkpoints;

use crate::{
    arguments::{MatchArguments, count},
    console::{ProgressLine, say_json},
    interrupt, results,
    spreadsheet::{Cell, say_csv},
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
    /// Measure this many of a run's checkpoints, evenly spread, or `all`
    #[arg(long, value_name = "N", value_parser = parse_checkpoints)]
    checkpoints: Option<usize>,
    #[command(flatten)]
    conditions: MatchArguments,
}

/// The JSON of `--checkpoints`.
#[derive(serde::Serialize)]
struct Checkpoints<'a> {
    format_version: u32,
    checkpoints: &'a [EvalReport],
}

pub fn run(
    Arguments { player, vs, games, sprt, checkpoints, conditions }: Arguments,
) -> anyhow::Result<()> {
    let players = checkpoints.map_or_else(|| vec![player.clone()], |count| spread(&player, count));
    let specs = [players.clone(), if vs.is_empty() { minimax_ladder() } else { vs }].concat();
    let contenders = conditions.measure.terms().load(specs)?;
    let (players, opponents) = contenders.split_at(players.len());
    let games = games.unwrap_or(Protocol::usual_games(sprt));
    let arena = conditions.arena(players[0].variant(), games, "eval")?;
    interrupt::catch()?;
    let mut progress = ProgressLine::new();
    let (reports, outcome) =
        arena.evaluate_each(players, opponents, sprt, &interrupt::requested, |played| {
            progress.update(played.fraction, || played.to_string());
        });
    drop(progress);
    match (conditions.measure.json, conditions.csv) {
        _ if reports[0].matches.is_empty() && outcome.is_err() => {}
        (true, _) if checkpoints.is_some() => {
            say_json(&Checkpoints { format_version: FORMAT_VERSION, checkpoints: &reports })?
        }
        (true, _) => say_json(&reports[0])?,
        (_, true) => {
            say_csv(reports.iter().flat_map(|report| csv_rows(report, checkpoints.is_some())))?
        }
        _ if checkpoints.is_some() => print_by_checkpoint(&reports)?,
        _ => print(&reports[0])?,
    }
    let saved = arena.recorder.map(Recorder::close).transpose();
    outcome?;
    Ok(saved.map(drop)?)
}

fn print(report: &EvalReport) -> anyhow::Result<()> {
    let mut table = TextTable::new([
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
    say!("{}\n\n{table}\n", text::printable(&report.player.spec))?;
    for played in &report.matches {
        let opponent = text::printable(&played.opponent);
        if let Some(test) = played.sprt {
            say!("Against {opponent}, {test}.")?;
        }
        if [&report.player.spec, &played.opponent].iter().any(|spec| is_perfect(spec)) {
            let MatchReport { pairs_won, pairs_tied, pairs_lost, .. } = played;
            say!(
                "Pairs of games against {opponent}: {pairs_won} won, {pairs_tied} tied, {pairs_lost} lost. \
                 `perfect` loses a game whose opening was lost, but never a pair: 50% is the most that anyone scores against it."
            )?;
        }
        if played.truncated_games > 0 {
            say!("{} games against {opponent} reached the ply limit.", played.truncated_games)?;
        }
    }
    print_illegal_moves(report)?;
    point_to_rate(report)?;
    let opponents = report.matches.iter().map(MatchReport::opponent);
    results::print_citation(
        &report.conditions,
        [report.player.clone()].into_iter().chain(opponents),
        report.interrupted,
    )
}

fn print_illegal_moves(report: &EvalReport) -> anyhow::Result<()> {
    let own = report.matches.iter().map(|played| played.illegal_moves).sum();
    let others =
        report.matches.iter().map(|played| (&played.opponent, played.opponent_illegal_moves));
    results::print_illegal_moves([(&report.player.spec, own)].into_iter().chain(others))
}

/// A score near 100% can't tell one strong player from another.
fn point_to_rate(report: &EvalReport) -> anyhow::Result<()> {
    let is_rout = |played: &MatchReport| played.score >= 0.95;
    let has_ladder = report.conditions.variant.seeds_per_pit.is_full();
    if has_ladder && !report.matches.is_empty() && report.matches.iter().all(is_rout) {
        let player = text::shell_word(&report.player.spec);
        let rules = report.conditions.variant.rules;
        say!("That shows little of how strong it is. For its Elo, against stronger players:")?;
        say!("  oware rate {} --rules {rules}\n", text::printable(&player))?;
    }
    Ok(())
}

fn is_perfect(spec: &str) -> bool {
    spec.parse().is_ok_and(|spec: PlayerSpec| spec.is_perfect())
}

fn print_by_checkpoint(reports: &[EvalReport]) -> anyhow::Result<()> {
    let opponents =
        reports[0].matches.iter().map(|played| format!(">{}", text::printable(&played.opponent)));
    let mut table =
        TextTable::new(results::STAGE_HEADINGS.map(String::from).into_iter().chain(opponents));
    for report in reports {
        let score = |played: &MatchReport| {
            let [low, high] = played.score_interval.map(|score| 100.0 * score);
            format!("{:.1}% ({low:.0} to {high:.0}, {} games)", 100.0 * played.score, played.games)
        };
        table.row(
            results::stage_cells(report.stage).into_iter().chain(report.matches.iter().map(score)),
        );
    }
    say!("Each checkpoint's score, with its 95% interval:\n\n{table}\n")?;
    reports.iter().try_for_each(print_illegal_moves)?;
    reports.last().map(point_to_rate).transpose()?;
    let opponents = reports[0].matches.iter().map(MatchReport::opponent);
    results::print_citation(
        &reports[0].conditions,
        reports.iter().map(|report| report.player.clone()).chain(opponents),
        reports.iter().any(|report| report.interrupted),
    )
}

fn csv_rows(
    report: &EvalReport,
    with_stage: bool,
) -> impl Iterator<Item = Vec<(&'static str, Cell)>> {
    report.matches.iter().map(move |played| {
        let mut row = vec![
            ("player", Cell::Text(report.player.spec.clone())),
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
            (
                "weights_sha256",
                Cell::Text(report.player.weights_sha256.clone().unwrap_or_default()),
            ),
            (
                "opponent_weights_sha256",
                Cell::Text(played.opponent_weights_sha256.clone().unwrap_or_default()),
            ),
        ]);
        row.push(("illegal_moves", Cell::Number(played.illegal_moves as f64)));
        row.push(("opponent_illegal_moves", Cell::Number(played.opponent_illegal_moves as f64)));
        row.extend(with_stage.then(|| results::stage_columns(report.stage)).into_iter().flatten());
        row
    })
}
