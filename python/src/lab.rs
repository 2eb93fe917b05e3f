//! The native halves of `rate`, `exploit`, `accuracy`, `solve` and `read_games`. Each returns its
//! command's JSON, if it has any.

use std::path::PathBuf;

use oware_arena::{
    accuracy::{Exam, MAX_POSITIONS, solved},
    exploit::Exploiter,
    rating::{self, Rater},
};
use oware_core::{Rules, text};
use oware_endgame::Build;
use oware_search::MAX_NODES;
use pyo3::prelude::*;

use crate::{
    entrants::{self, Entrant, parse_checkpoints},
    errors::{Error, Result, SettingError},
    signals::{interruptible, relay},
    values::{parse_rules, parse_size, parse_threads, to_json, unsigned, within},
};

/// What every measurement takes.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Common {
    rules: Option<String>,
    seed: i128,
    threads: i128,
}

impl Common {
    fn seed_and_threads(&self) -> PyResult<(u64, usize)> {
        Ok((unsigned("seed", self.seed)?, parse_threads(self.threads)?))
    }
}

#[pyfunction]
pub fn rate(
    py: Python,
    players: Vec<Entrant>,
    checkpoints: &str,
    simulations: i128,
    precision: f64,
    games: i128,
    common: Common,
) -> Result<String> {
    let (checkpoints, simulations) =
        (parse_checkpoints(checkpoints)?, within("simulations", simulations, 0..=MAX_NODES)?);
    let (seed, threads) = common.seed_and_threads()?;
    let rater = Rater { precision, games: unsigned("games", games)?, seed, threads };
    interruptible(py, |monitor| {
        let mut entries = Vec::new();
        for player in players {
            entries.extend(
                player.entries(Some(checkpoints), |typed| rating::read_spec(typed, simulations))?,
            );
        }
        let (report, outcome) =
            rater.report(&entrants::gather(entries, common.rules.as_deref())?, monitor, |_, _| {});
        Ok(outcome.map(|()| to_json(&report))?)
    })
}

/// The JSON, and the record of each seat.
#[pyfunction]
pub fn exploit(
    py: Python,
    player: Entrant,
    time: Option<&str>,
    width: Option<i128>,
    seeds_per_pit: Option<i128>,
    common: Common,
) -> Result<(String, Vec<String>)> {
    let time = time.map(text::parse_duration).transpose().map_err(SettingError::new_err)?;
    let (width, (seed, threads)) =
        (width.map(|width| unsigned("width", width)).transpose()?, common.seed_and_threads()?);
    let exploiter = Exploiter {
        seed,
        seeds_per_pit: parse_size(seeds_per_pit)?,
        threads,
        ..Exploiter::within(time, width)
    };
    let report = interruptible(py, |monitor| {
        Ok(exploiter.attack(&player.ready(common.rules.as_deref())?, monitor, |_, _| {})?)
    })?;
    Ok((to_json(&report), report.seats.iter().map(|worst| worst.record.to_string()).collect()))
}

#[pyfunction]
pub fn accuracy(
    py: Python,
    player: Entrant,
    table: Option<PathBuf>,
    positions: i128,
    mistakes: i128,
    seeds_per_pit: Option<i128>,
    common: Common,
) -> Result<String> {
    let (positions, mistakes) =
        (within("positions", positions, 1..=MAX_POSITIONS)?, unsigned("mistakes", mistakes)?);
    let (rules, (seed, threads)) =
        (common.rules.as_deref().map(parse_rules).transpose()?, common.seed_and_threads()?);
    let size = parse_size(seeds_per_pit)?;
    interruptible(py, |monitor| {
        let Some(table) = table else {
            let player = player.ready(common.rules.as_deref())?;
            solved::check_size(&player, size)?;
            let mut report = solved::measure(&player, positions, seed, threads, monitor)?;
            report.mistakes.truncate(mistakes);
            return Ok(to_json(&report));
        };
        let ready = |rules: Rules| player.ready(Some(rules.name()));
        let (player, table) = oware_engine::player_and_table::<Error>(&table, rules, ready)?;
        let mut exam = Exam::new(table, positions, seed).starting_with(player.own_game_size(size));
        let mut report = exam.report(&player, threads, monitor)?;
        report.keep_mistakes(mistakes);
        Ok(to_json(&report))
    })
}

/// `show` gets the share that is done and a line, now and then.
#[pyfunction]
pub fn solve(
    path: PathBuf,
    rules: &str,
    seeds: i128,
    threads: i128,
    show: &Bound<PyAny>,
) -> Result<()> {
    let (rules, threads) = (parse_rules(rules)?, parse_threads(threads)?);
    let seeds = within("seeds", seeds, 0..=oware_endgame::MAX_SEEDS)?;
    let (outcome, raised) = relay(
        show.py(),
        |stop, send| Build::plan(&path, rules, seeds)?.run_watched(threads, stop, send),
        |now: oware_endgame::Progress| show.call1((now.fraction, now.to_string())).map(|_| true),
    );
    raised?;
    Ok(outcome?)
}

#[pyfunction]
pub fn read_games(py: Python, path: PathBuf, rules: Option<&str>) -> Result<String> {
    let rules = rules.map(parse_rules).transpose()?;
    Ok(py.detach(|| {
        oware_records::read(&path, rules, Rules::default()).map(|games| to_json(&games))
    })?)
}
