//! The native halves of `rate`, `exploit`, `accuracy` and `solve`. Each returns its
//! command's JSON, if it has any.

use std::path::PathBuf;

use numpy::PyReadonlyArray2;
use oware_arena::{
    Error,
    accuracy::{AccuracyReport, Exam, MAX_POSITIONS, solved},
    exploit::Exploiter,
    rating::Rater,
};
use oware_core::text;
use oware_endgame::Build;
use pyo3::prelude::*;

use crate::{
    entrants::{Lineup, Loaded},
    errors::{self, Result, SettingError},
    exact::read_labels,
    rows::Rows,
    signals::{Partial, interruptible, partial, relay, shown},
    values::{parse_rules, parse_threads, to_json, unsigned, within},
};

#[pyfunction]
pub fn rate(
    lineup: Lineup,
    checkpoints: &str,
    precision: f64,
    games: i128,
    show: &Bound<PyAny>,
) -> Result<Partial> {
    partial(show, |monitor| {
        let lineup @ Loaded { seed, threads, .. } = lineup.load(Some(checkpoints))?;
        let rater = Rater { precision, games: unsigned("games", games)?, seed, threads };
        let (report, outcome) = rater.report(&lineup.players()?, monitor, |rating, fraction| {
            monitor.advance(fraction, &|| format!("{}: {rating}", rating.player.spec))
        });
        Ok((to_json(&report), outcome.map_err(Into::into)))
    })
}

/// The JSON, and the record of each seat.
#[pyfunction]
pub fn exploit(
    py: Python,
    lineup: Lineup,
    time: Option<&str>,
    width: Option<i128>,
) -> Result<(String, Vec<String>)> {
    let time = time.map(text::parse_duration).transpose().map_err(SettingError::new_err)?;
    let width = width.map(|width| unsigned("width", width)).transpose()?;
    let report = interruptible(py, |monitor| {
        let lineup @ Loaded { seed, threads, .. } = lineup.load(None)?;
        let exploiter = Exploiter { seed, threads, ..Exploiter::within(time, width) };
        Ok(exploiter.attack(&lineup.players()?[0], monitor, |_, _| {})?)
    })?;
    Ok((to_json(&report), report.seats.iter().map(|worst| worst.record.to_string()).collect()))
}

/// The JSON and the command's text, and the exception that cut them short, if one did.
type Marked = ((String, String), Option<PyErr>);

fn marked(outcome: std::result::Result<AccuracyReport, Error>) -> Result<Marked> {
    let (report, raised) = match outcome {
        Err(Error::CutShort { cause, so_far }) => {
            (*so_far, Some(errors::Error::from(cause).into()))
        }
        report => (report?, None),
    };
    Ok(((to_json(&report), report.to_string()), raised))
}

#[pyfunction]
pub fn accuracy(
    lineup: Lineup,
    table: Option<PathBuf>,
    positions: Option<i128>,
    mistakes: i128,
    show: &Bound<PyAny>,
) -> Result<Marked> {
    let positions =
        positions.map(|given| within("positions", given, 1..=MAX_POSITIONS)).transpose()?;
    let mistakes = unsigned("mistakes", mistakes)?;
    shown(show, |monitor| {
        let mut lineup = lineup.load(None)?;
        let table = table.map(|path| lineup.terms.open_table(&path)).transpose()?;
        let mut exam = Exam::new(table, positions, lineup.seed);
        marked(exam.report(&lineup.players()?[0], mistakes, lineup.threads, monitor))
    })
}

/// The same on positions with the results and the margins of their moves.
#[pyfunction]
pub fn accuracy_on(
    lineup: Lineup,
    observations: &Bound<PyAny>,
    results: PyReadonlyArray2<f32>,
    margins: PyReadonlyArray2<f32>,
    mistakes: i128,
    show: &Bound<PyAny>,
) -> Result<Marked> {
    let (py, rows, mistakes) =
        (observations.py(), Rows::read(observations)?, unsigned("mistakes", mistakes)?);
    within("positions", rows.observations.len() as i128, 1..=MAX_POSITIONS)?;
    let lineup = py.detach(|| lineup.load(None))?;
    let player = lineup.players()?.remove(0);
    let [results, margins] =
        [results.as_slice(), margins.as_slice()].map(|all| all.map_err(PyErr::from));
    let positions =
        read_labels(&rows, player.rules(), results?.as_chunks().0, margins?.as_chunks().0)?;
    shown(show, |monitor| {
        let Loaded { seed, threads, .. } = lineup;
        let outcome = solved::measure(&player, &positions, mistakes, seed, threads, monitor);
        marked(outcome.map(|report| AccuracyReport::Solved(report.into())))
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
        |monitor, send| Build::plan(&path, rules, seeds)?.run(threads, monitor, send),
        |now: oware_endgame::Progress| show.call1((now.fraction, now.to_string())).map(|_| true),
    );
    raised?;
    Ok(outcome?)
}
