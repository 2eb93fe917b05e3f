//! `oware tournament`.

use oware_arena::{
    MAX_GAMES, Recorder, spread,
    tournament::{Schedule, Tournament, TournamentReport, find_anchor},
};
use oware_core::text;
use oware_engine::{Contender, PlayerSpec};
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
    /// The players. A run folder stands for a spread of its checkpoints
    #[arg(required = true, value_name = "PLAYER")]
    players: Vec<PlayerSpec>,
    /// Games for each pairing, rounded up to whole pairs
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = count::<usize>(1, MAX_GAMES as u64))]
    games: usize,
    /// The first player meets each of the others, who don't meet each other
    #[arg(long)]
    gauntlet: bool,
    /// The player who is rated 0 [default: the first]
    #[arg(long, value_name = "PLAYER")]
    anchor: Option<PlayerSpec>,
    /// The most checkpoints to take from each run folder, or `all`
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = parse_checkpoints)]
    checkpoints: usize,
    #[command(flatten)]
    conditions: MatchArguments,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let groups: Vec<_> =
        arguments.players.iter().map(|spec| spread(spec, arguments.checkpoints)).collect();
    let schedule = Schedule::new(arguments.gauntlet, groups[0].len());
    let (specs, conditions) = (groups.concat(), &arguments.conditions);
    let mut tournament = Tournament::new(specs.len(), schedule)?;
    let loaded = Contender::load_all(specs)?;
    let anchor = arguments.anchor.as_ref().map_or(Ok(0), |anchor| find_anchor(anchor, &loaded))?;
    let contenders = conditions.measure.terms().settle(loaded)?;
    let arena = conditions.arena(contenders[0].variant(), arguments.games, "tournament")?;

    interrupt::catch()?;
    let (mut progress, mut done) = (ProgressLine::new(), 0);
    let outcome = tournament.play(&arena, &contenders, &interrupt::requested, |played| {
        done += 2;
        progress.update(played.fraction, || format!("{done} games"));
    });
    drop(progress);

    // Games that were played are shown even if an engine then failed.
    let report = tournament.report(&arena, &contenders, anchor);
    match (conditions.measure.json, conditions.csv) {
        _ if done == 0 && outcome.is_err() => {}
        (true, _) => say_json(&report)?,
        (_, true) => print_csv(&report)?,
        _ => print(&report)?,
    }
    let saved = arena.recorder.map(Recorder::close).transpose();
    outcome?;
    Ok(saved.map(drop)?)
}

fn print(report: &TournamentReport) -> anyhow::Result<()> {
    let mut ratings = TextTable::new([
        ">",
        "Player",
        ">Elo",
        ">95% interval",
        ">Games",
        ">Wins",
        ">Draws",
        ">Losses",
        ">Score",
    ]);
    let mut cross = TextTable::new(
        [">".to_owned()]
            .into_iter()
            .chain((1..=report.players.len()).map(|rank| format!(">{rank}"))),
    );
    for (rank, player) in (1..).zip(&report.players) {
        let interval = if player.elo_interval == [0.0; 2] {
            "anchor".into()
        } else {
            results::elo_range(player.elo_interval)
        };
        let counts =
            [player.games, player.wins, player.draws, player.losses].map(|count| count.to_string());
        let cells = [
            format!("{rank}"),
            player.player.spec.clone(),
            format!("{:+.0}", player.elo),
            interval,
        ];
        ratings
            .row(cells.into_iter().chain(counts).chain([format!("{:.1}%", 100.0 * player.score)]));

        let score_against = |opponent: usize| {
            let score = report.matches.iter().find_map(|pairing| match pairing.indices {
                indices if indices == [player.index, opponent] => Some(pairing.result.score),
                indices if indices == [opponent, player.index] => Some(1.0 - pairing.result.score),
                _ => None,
            });
            score.map_or("-".into(), |score| format!("{:.1}", 100.0 * score))
        };
        cross.row(
            [format!("{rank}")]
                .into_iter()
                .chain(report.players.iter().map(|opponent| score_against(opponent.index))),
        );
    }
    say!("{ratings}\n\nEach row's score in % against each column:\n{cross}\n")?;
    let truncated: u64 = report.matches.iter().map(|pairing| pairing.result.truncated_games).sum();
    if truncated > 0 {
        say!("{truncated} games reached the ply limit.")?;
    }
    results::print_illegal_moves(
        report.players.iter().map(|one| (&one.player.spec, one.illegal_moves)),
    )?;
    say!("Elo is relative to {}.", text::printable(&report.anchor))?;
    results::print_citation(
        &report.conditions,
        report.players.iter().map(|player| player.player.clone()),
        report.interrupted,
    )
}

fn print_csv(report: &TournamentReport) -> anyhow::Result<()> {
    say_csv(report.players.iter().map(|player| {
        let mut row = vec![("player", Cell::Text(player.player.spec.clone()))];
        let counts = [player.games, player.wins, player.draws, player.losses];
        row.extend(results::csv_columns(
            counts,
            player.score,
            player.elo,
            player.elo_interval,
            &report.conditions,
        ));
        row.push(("anchor", Cell::Text(report.anchor.clone())));
        row.push((
            "weights_sha256",
            Cell::Text(player.player.weights_sha256.clone().unwrap_or_default()),
        ));
        row.push(("illegal_moves", Cell::Number(player.illegal_moves as f64)));
        row
    }))
}
