//! Measuring a network during its run.

use std::collections::BTreeMap;

use oware_arena::{
    Protocol,
    accuracy::{
        Exam,
        shipped::{self, SolvedPosition},
        solved,
    },
    rating::Rater,
};
use oware_core::{Game, SyncMonitor, Unwatched, random};
use oware_engine::{Contender, Terms};
use oware_net::Network;
use oware_run::{Config, Rated, Solved, Start, Strength};
use oware_search::Budget;

use crate::{Error, iteration::Purpose};

/// Whether a measured network keeps its tree between moves. The log records it.
pub const REUSE: bool = false;

/// With a large table, a game gives more than this.
const POSITIONS_PER_GAME: usize = 2;

/// The parts of a log's line that measuring fills.
#[derive(Default)]
pub struct Measured {
    pub strength: Option<Strength>,
    pub rating: Option<Rated>,
    pub accuracy: Option<f64>,
    pub solved: Option<Solved>,
    pub start: Option<Start>,
}

/// What a run's networks are measured against.
pub struct TestSuite {
    opponent: Contender,
    /// The same in every run, so that runs can be compared.
    exam: Exam,
}

impl TestSuite {
    pub fn new(config: &Config) -> Result<Self, Error> {
        let (settings, rules) = (&config.evaluation, config.rules);
        let opponent = settings.opponent.parse().map_err(|error| {
            Error::setting(format!("evaluation.opponent is not a player: {error}"))
        })?;
        let table =
            settings.table.as_ref().map(|path| Terms::from(rules).open_table(path)).transpose()?;
        let games = settings.positions.div_ceil(POSITIONS_PER_GAME).max(128);
        let opponent = Contender::new(opponent, config.variant())?;
        opponent.check_game(&Game::new(config.variant()))?;
        Ok(Self { opponent, exam: Exam::new(table, settings.positions, 0).within_games(games) })
    }

    pub fn measure(
        &mut self,
        network: Network,
        iteration: u64,
        config: &Config,
        monitor: &SyncMonitor,
    ) -> Result<Measured, Error> {
        let Config { evaluation: ref settings, seeds_per_pit, threads, .. } = *config;
        let seed = random::derive_seed(config.seed, &[Purpose::Evaluation as u64, iteration]);
        let player =
            Contender::from_network(network, Budget::nodes(settings.simulations)).with_reuse(REUSE);

        let has_match = settings.games > 0;
        let strength =
            has_match.then(|| self.play_match(&player, seed, config, monitor)).transpose()?;

        let rater = Rater { precision: 0.0, games: settings.rating_games, seed, threads };
        let is_rated = rater.games > 0 && seeds_per_pit.is_full();
        let rating = if is_rated { rater.rate(&player, monitor, |_| {})? } else { None };
        let rating = rating.map(|rating| Rated {
            elo: rating.elo,
            elo_interval: rating.elo_interval,
            games: rating.games,
            simulations: Some(settings.simulations),
            ladder: oware_ladder::VERSION,
        });

        let found = self.exam.on_games(&player, threads, monitor)?;
        let accuracy = found.and_then(|found| found.overall.accuracy);
        let answers =
            shipped::positions(config.variant()).ok().filter(|_| settings.solved_positions);
        let solved =
            answers.map(|all| on_solved_positions(&player, all, config, monitor)).transpose()?;
        Ok(Measured { strength, rating, accuracy, solved, start: None })
    }

    fn play_match(
        &self,
        player: &Contender,
        seed: u64,
        config: &Config,
        monitor: &SyncMonitor,
    ) -> Result<Strength, Error> {
        let protocol = Protocol { seed, threads: config.threads, ..Protocol::default() };
        let (arena, _) = protocol.arena(config.variant(), config.evaluation.games, &Unwatched)?;
        let played = arena.play_match(player, &self.opponent, monitor)?;
        let tally = played.tally();
        Ok(Strength {
            opponent: self.opponent.spec().to_string(),
            simulations: config.evaluation.simulations,
            reuse: REUSE,
            games: tally.games(),
            score: tally.score(),
            score_interval: tally.score_interval(),
            elo: tally.elo(),
        })
    }
}

fn on_solved_positions(
    player: &Contender,
    all: &[SolvedPosition],
    config: &Config,
    monitor: &SyncMonitor,
) -> Result<Solved, Error> {
    let asked = &all[..config.evaluation.positions.min(all.len())];
    let report = solved::measure(player, asked, 0, 0, config.threads, monitor)?;
    let by_phase = |figure: fn(&solved::SolvedSummary) -> Option<f64>| {
        let phases = report.by_phase.iter();
        BTreeMap::from_iter(
            phases.filter_map(|one| Some((one.phase.into(), figure(&one.summary)?))),
        )
    };
    Ok(Solved {
        best_moves: report.overall.accuracy,
        result_kept: Some(report.overall.result_kept),
        mean_seeds_lost: report.overall.mean_seeds_lost,
        best_moves_by_phase: by_phase(|summary| Some(summary.accuracy)),
        mean_seeds_lost_by_phase: by_phase(|summary| summary.mean_seeds_lost),
    })
}
