//! `oware tournament`.

use anyhow::Context;
use oware_arena::{
    MAX_GAMES,
    tournament::{Schedule, Tournament, TournamentReport},
};
use oware_core::{Rules, text};
use oware_engine::{Contender, PlayerSpec};
use oware_run::folder::{find_player, parse_checkpoints, spread};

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
    let anchor = arguments.anchor.as_ref().map_or(Ok(0), |anchor| {
        find_player(anchor, &specs).with_context(|| {
            format!("the anchor {anchor} is not in the tournament: add it to the players")
        })
    })?;
    let contenders = Contender::gather(&specs, conditions.rules, Rules::default())?;
    let arena = conditions.arena(&contenders, arguments.games)?;
    let games = 2 * tournament.fixtures(&arena)?.len();
    let mut saving = Saving::open(conditions.save.as_deref(), "oware tournament")?;

    interrupt::catch()?;
    let (mut progress, mut done) = (Progress::new(), 0);
    let outcome = tournament.play(&arena, &contenders, &interrupt::requested, |played| {
        saving.add(&played);
        done += 2;
        progress.update(played.fraction, || format!("{done} of {games} games"));
    });
    drop(progress);

    // Games that were played are shown even if an engine then failed.
    let report = tournament.report(&arena, &contenders, anchor);
    match (conditions.json, conditions.csv) {
        _ if done == 0 && outcome.is_err() => {}
        (true, _) => say_json(&report)?,
        (_, true) => print_csv(&report)?,
        _ => print(&report)?,
    }
    outcome?;
    Ok(saving.close()?)
}

fn print(report: &TournamentReport) -> anyhow::Result<()> {
    let mut ratings = Table::new([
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
    let mut cross = Table::new(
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
        let cells =
            [format!("{rank}"), player.player.clone(), format!("{:+.0}", player.elo), interval];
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
    say!("Elo is relative to {}.", text::printable(&report.anchor))?;
    results::print_citation(
        &report.conditions,
        report.players.iter().map(|player| (&player.player, &player.weights_sha256)),
        report.interrupted,
    )
}

fn print_csv(report: &TournamentReport) -> anyhow::Result<()> {
    say_csv(report.players.iter().map(|player| {
        let mut row = vec![("player", Cell::Text(player.player.clone()))];
        let counts = [player.games, player.wins, player.draws, player.losses];
        row.extend(results::csv_columns(
            counts,
            player.score,
            player.elo,
            player.elo_interval,
            &report.conditions,
        ));
        row.push(("anchor", Cell::Text(report.anchor.clone())));
        row.push(("weights_sha256", Cell::Text(player.weights_sha256.clone().unwrap_or_default())));
        row
    }))
}
