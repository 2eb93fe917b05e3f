//! The native half of `oware.evaluate`.

use oware_arena::{Arena, Openings};
use pyo3::prelude::*;

use crate::{
    entrants::{self, Entrant},
    errors::{Result, parse_threads, unsigned},
    signals::interruptible,
};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    games: i128,
    rules: Option<String>,
    seed: i128,
    opening_plies: i128,
    ply_limit: i128,
    threads: i128,
}

/// Plays the first side against the others, and returns the JSON of `oware eval`.
#[pyfunction]
pub fn evaluate(py: Python, sides: Vec<Entrant>, settings: Settings) -> Result<String> {
    let report = interruptible(py, |monitor| {
        let sides = entrants::gather(sides, settings.rules.as_deref())?;
        let seed = unsigned("seed", settings.seed)?;
        let pairs = Openings::pairs_for(unsigned("games", settings.games)?)?;
        let plies = unsigned("opening_plies", settings.opening_plies)?;
        let arena = Arena {
            seed,
            ply_limit: unsigned("ply_limit", settings.ply_limit)?,
            threads: parse_threads(settings.threads)?,
            openings: Openings::random_unless(sides[0].rules(), pairs, plies, seed, monitor)?,
        };
        let (report, outcome) = arena.evaluate(&sides[0], &sides[1..], None, monitor, |_| {});
        Ok(outcome.map(|()| report)?)
    })?;
    Ok(serde_json::to_string(&report).expect("plain data always serialises"))
}
