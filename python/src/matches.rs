//! The native halves of `oware.evaluate` and `oware.tournament`. Each returns its command's JSON.

use std::path::PathBuf;

use oware_arena::{
    Arena, Error, Protocol, Recorder,
    stats::Sprt,
    tournament::{Schedule, Tournament, find_anchor},
};
use oware_core::Monitor;
use oware_engine::Contender;
use pyo3::prelude::*;

use crate::{
    entrants::{Lineup, Loaded},
    errors::{Result, SettingError, warn},
    signals::{Partial, partial},
    values::{to_json, unsigned},
};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct MatchOptions {
    opening_plies: i128,
    openings: Option<PathBuf>,
    balanced: bool,
    ply_limit: i128,
    save: Option<PathBuf>,
}

impl MatchOptions {
    /// Has `play` use an arena for `games` games between the players, and saves what it played.
    fn play(
        self,
        lineup: &Loaded,
        games: usize,
        monitor: &dyn Monitor,
        play: impl FnOnce(&Arena, &[Contender]) -> (String, std::result::Result<(), Error>),
    ) -> Result<(String, Result<()>)> {
        let protocol = Protocol {
            seed: lineup.seed,
            opening_plies: unsigned("opening_plies", self.opening_plies)?,
            openings: self.openings,
            balanced: self.balanced,
            ply_limit: unsigned("ply_limit", self.ply_limit)?,
            threads: lineup.threads,
        };
        let players = lineup.players()?;
        let (mut arena, notes) = protocol.arena(players[0].variant(), games, monitor)?;
        notes.iter().try_for_each(|note| warn(note))?;
        let recorder = self.save.map(|path| Recorder::create(&path, Vec::new()));
        arena.recorder = recorder.transpose().map_err(PyErr::from)?;
        let (report, outcome) = play(&arena, &players);
        let saved = arena.recorder.map_or(Ok(()), Recorder::close).map_err(PyErr::from);
        Ok((report, outcome.map_err(Into::into).and_then(|()| Ok(saved?))))
    }
}

#[pyfunction]
pub fn evaluate(
    lineup: Lineup,
    games: Option<i128>,
    sprt: Option<&str>,
    options: MatchOptions,
    show: &Bound<PyAny>,
) -> Result<Partial> {
    let sprt = sprt.map(str::parse::<Sprt>).transpose().map_err(SettingError::new_err)?;
    let games = games.map_or(Ok(Protocol::usual_games(sprt)), |games| unsigned("games", games))?;
    partial(show, |monitor| {
        options.play(&lineup.load(None)?, games, monitor, |arena, players| {
            let (report, outcome) =
                arena.evaluate(&players[0], &players[1..], sprt, monitor, |now| {
                    monitor.advance(now.fraction, &|| now.to_string())
                });
            (to_json(&report), outcome)
        })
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
    lineup: Lineup,
    games: i128,
    gauntlet: bool,
    anchor: Option<Anchor>,
    checkpoints: &str,
    options: MatchOptions,
    show: &Bound<PyAny>,
) -> Result<Partial> {
    partial(show, |monitor| {
        let lineup = lineup.load(Some(checkpoints))?;
        let sizes = Vec::from_iter(lineup.groups.iter().map(Vec::len));
        let schedule = Schedule::new(gauntlet, sizes.first().copied().unwrap_or(0));
        let mut tournament = Tournament::new(sizes.iter().sum(), schedule)?;
        let anchor = match anchor {
            None => 0,
            Some(Anchor::Place(place)) => sizes.iter().take(place + 1).sum::<usize>() - 1,
            Some(Anchor::Spec(typed)) => find_anchor(&typed.parse()?, &lineup.groups.concat())?,
        };
        options.play(&lineup, unsigned("games", games)?, monitor, |arena, players| {
            let outcome = tournament.play(arena, players, monitor, |now| {
                monitor.advance(now.fraction, &|| now.to_string())
            });
            (to_json(&tournament.report(arena, players, anchor)), outcome)
        })
    })
}
