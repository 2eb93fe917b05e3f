//! The native halves of `oware.evaluate` and `oware.tournament`. Each returns its command's JSON.

use std::path::PathBuf;

use oware_arena::{
    Arena, Progress, Protocol,
    stats::Sprt,
    tournament::{Schedule, Tournament},
};
use oware_engine::Contender;
use oware_records::Archive;
use oware_run::folder::find_player;
use oware_search::Monitor;
use pyo3::prelude::*;

use crate::{
    entrants::{self, Entrant, Entry, parse_checkpoints},
    errors::{PlayerError, Result, SettingError, warn},
    signals::interruptible,
    values::{parse_size, parse_threads, to_json, unsigned},
};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Conditions {
    games: i128,
    rules: Option<String>,
    seeds_per_pit: Option<i128>,
    seed: i128,
    opening_plies: i128,
    openings: Option<PathBuf>,
    balanced: bool,
    ply_limit: i128,
    threads: i128,
    save: Option<PathBuf>,
}

impl Conditions {
    fn arena(&self, players: &[Contender], monitor: &dyn Monitor) -> Result<Arena> {
        let protocol = Protocol {
            seed: unsigned("seed", self.seed)?,
            seeds_per_pit: parse_size(self.seeds_per_pit)?,
            opening_plies: unsigned("opening_plies", self.opening_plies)?,
            openings: self.openings.clone(),
            balanced: self.balanced,
            ply_limit: unsigned("ply_limit", self.ply_limit)?,
            threads: parse_threads(self.threads)?,
        };
        let (arena, notes) =
            protocol.arena_for(players, unsigned("games", self.games)?, monitor)?;
        notes.iter().try_for_each(|note| warn(note))?;
        Ok(arena)
    }

    /// Gives `play` a watcher that saves the games, if they are wanted.
    fn saving<T>(&self, play: impl FnOnce(&mut dyn FnMut(Progress)) -> T) -> PyResult<T> {
        let mut archive = self.save.as_deref().map(Archive::create).transpose()?;
        let outcome = play(&mut |played| {
            if let Some(archive) = &mut archive {
                played.records().into_iter().for_each(|record| archive.add(record));
            }
        });
        archive.map_or(Ok(()), Archive::close)?;
        Ok(outcome)
    }
}

#[pyfunction]
pub fn evaluate(
    py: Python,
    sides: [Entrant; 2],
    sprt: Option<&str>,
    conditions: Conditions,
) -> Result<String> {
    let sprt = sprt.map(str::parse::<Sprt>).transpose().map_err(SettingError::new_err)?;
    interruptible(py, |monitor| {
        let [player, opponent] = sides.map(|side| side.entries(None, str::parse));
        let sides = entrants::gather(
            [player?, opponent?].into_iter().flatten().collect(),
            conditions.rules.as_deref(),
        )?;
        let arena = conditions.arena(&sides, monitor)?;
        let (report, outcome) = conditions
            .saving(|save| arena.evaluate(&sides[0], &sides[1..], sprt, monitor, save))?;
        Ok(outcome.map(|()| to_json(&report))?)
    })
}

/// A place among the players, or a spec to look for.
#[derive(FromPyObject)]
pub enum Anchor {
    Place(usize),
    Spec(String),
}

#[pyfunction]
pub fn tournament(
    py: Python,
    players: Vec<Entrant>,
    gauntlet: bool,
    anchor: Option<Anchor>,
    checkpoints: &str,
    conditions: Conditions,
) -> Result<String> {
    let checkpoints = Some(parse_checkpoints(checkpoints)?);
    interruptible(py, |monitor| {
        let groups = players.into_iter().map(|player| player.entries(checkpoints, str::parse));
        let groups: Vec<Vec<Entry>> = groups.collect::<Result<_>>()?;
        let sizes = Vec::from_iter(groups.iter().map(Vec::len));
        let schedule = Schedule::new(gauntlet, sizes.first().copied().unwrap_or(0));
        let mut tournament = Tournament::new(sizes.iter().sum(), schedule)?;
        let players =
            entrants::gather(groups.into_iter().flatten().collect(), conditions.rules.as_deref())?;
        let anchor = match anchor {
            None => 0,
            Some(Anchor::Place(place)) => sizes.iter().take(place + 1).sum::<usize>() - 1,
            Some(Anchor::Spec(typed)) => {
                let specs = Vec::from_iter(players.iter().map(|player| player.spec().clone()));
                let problem =
                    format!("the anchor {typed} is not in the tournament: add it to the players");
                find_player(&typed.parse()?, &specs).ok_or_else(|| PlayerError::new_err(problem))?
            }
        };
        let arena = conditions.arena(&players, monitor)?;
        conditions.saving(|save| tournament.play(&arena, &players, monitor, save))??;
        Ok(to_json(&tournament.report(&arena, &players, anchor)))
    })
}
