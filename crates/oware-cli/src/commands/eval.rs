//! `oware eval`.

use std::ops::ControlFlow;

use oware_arena::{
    Arena, Contender, MAX_GAMES, MatchResult, PlayerSpec,
    report::{Conditions, EvalReport, MatchReport},
};
use oware_core::{Rules, text};

use crate::{
    arguments::{MatchArguments, count},
    console::{Progress, say_json},
    interrupt,
    table::Table,
};

/// The depths of minimax that a player meets unless told otherwise.
const LADDER: [u32; 5] = [2, 4, 6, 8, 10];

#[derive(clap::Args)]
pub struct Arguments {
    /// The player to measure
    player: PlayerSpec,
    /// An opponent; may be repeated [default: minimax at depths 2, 4, 6, 8 and 10]
    #[arg(long, value_name = "PLAYER")]
    vs: Vec<PlayerSpec>,
    /// Games against each opponent, rounded up to whole pairs
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = count::<usize>(1, MAX_GAMES as u64))]
    games: usize,
    #[command(flatten)]
    conditions: MatchArguments,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let opponents = if arguments.vs.is_empty() { ladder() } else { arguments.vs };
    let specs = [vec![arguments.player], opponents].concat();
    let contenders = Contender::gather(&specs, arguments.conditions.rules, Rules::default())?;
    let arena = arguments.conditions.arena(contenders[0].rules(), arguments.games)?;
    interrupt::catch()?;
    let report = play(&arena, &contenders)?;
    if arguments.json { say_json(&report) } else { print(&report) }
}

pub fn ladder() -> Vec<PlayerSpec> {
    LADDER.map(|depth| format!("minimax:depth={depth}").parse().expect("a valid spec")).into()
}

/// Plays the first contender against each of the others.
pub fn play(arena: &Arena, contenders: &[Contender]) -> anyhow::Result<EvalReport> {
    let mut report = EvalReport::new(arena, contenders[0].identity());
    let (mut progress, fixtures) = (Progress::new(), arena.match_fixtures());
    let total = 2 * fixtures.len() * (contenders.len() - 1);
    for (index, opponent) in contenders[1..].iter().enumerate() {
        let mut result = MatchResult::default();
        arena.play(
            &[contenders[0].clone(), opponent.clone()],
            &fixtures,
            &interrupt::requested,
            |_, pair| {
                result.add(&pair);
                let tally = result.tally();
                let done = 2 * fixtures.len() * index + tally.games() as usize;
                progress.update(done as f64 / total as f64, || {
                    format!(
                        "{}: +{} ={} -{}",
                        opponent.spec(),
                        tally.wins,
                        tally.draws,
                        tally.losses
                    )
                });
                ControlFlow::Continue(())
            },
        )?;
        if result.tally().games() > 0 {
            report.matches.push(MatchReport::new(opponent.identity(), &result));
        }
    }
    report.interrupted = interrupt::requested();
    Ok(report)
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
        let ([low, high], [elo_low, elo_high]) =
            (played.score_interval.map(|score| 100.0 * score), played.elo_interval);
        table.row([
            played.opponent.clone(),
            played.games.to_string(),
            played.wins.to_string(),
            played.draws.to_string(),
            played.losses.to_string(),
            format!("{:.1}%", 100.0 * played.score),
            format!("{low:.1} to {high:.1}"),
            format!("{:+.0}", played.elo),
            format!("{elo_low:+.0} to {elo_high:+.0}"),
            played.distinct_games.to_string(),
            format!("{:.2} vs {:.2}", played.ms_per_move, played.opponent_ms_per_move),
        ]);
    }
    say!("{}\n\n{table}\n", text::printable(&report.player))?;
    for played in &report.matches {
        if played.truncated_games > 0 {
            say!(
                "{} games against {} reached the ply limit.",
                played.truncated_games,
                text::printable(&played.opponent)
            )?;
        }
    }
    let opponents =
        report.matches.iter().map(|played| (&played.opponent, &played.opponent_weights_sha256));
    print_citation(
        &report.conditions,
        [(&report.player, &report.weights_sha256)].into_iter().chain(opponents),
        report.interrupted,
    )
}

/// The small print that lets a result be cited and rerun.
pub fn print_citation<'a>(
    conditions: &Conditions,
    players: impl Iterator<Item = (&'a String, &'a Option<String>)>,
    interrupted: bool,
) -> anyhow::Result<()> {
    if interrupted {
        say!("Interrupted: these are the games finished so far.")?;
    }
    let Conditions { version, rules, seed, openings, ply_limit, .. } = conditions;
    say!(
        "oware {version}, rules {rules}, seed {seed}, {openings} from both seats, ply limit {ply_limit}."
    )?;
    for (spec, hash) in players {
        if let Some(hash) = hash {
            say!("Weights {} of {}", &hash[..16], text::printable(spec))?;
        }
    }
    Ok(())
}
