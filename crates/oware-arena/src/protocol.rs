//! The conditions of a match, as a user gives them.

use std::path::PathBuf;

use oware_core::{DEFAULT_PLY_LIMIT, Rules, SeedsPerPit};
use oware_search::Monitor;

use crate::{Arena, Contender, DEFAULT_OPENING_PLIES, Error, Openings, stats::Sprt};

/// How to make an [`Arena`]. Fill in the rest with `..Protocol::default()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Protocol {
    /// Seeds the openings and the players.
    pub seed: u64,
    /// The size of the game, unless it is the usual one or that of the players' checkpoints.
    pub seeds_per_pit: Option<SeedsPerPit>,
    /// Random moves before each pair of games; more if the games need more openings.
    pub opening_plies: u32,
    /// A file to take the openings from instead.
    pub openings: Option<PathBuf>,
    /// Whether to leave out openings that favour one side.
    pub balanced: bool,
    /// Where a game is cut off and scored by own rows.
    pub ply_limit: u32,
    /// The games played at once; 0 means one for each core.
    pub threads: usize,
}

impl Default for Protocol {
    fn default() -> Self {
        Self {
            seed: 0,
            seeds_per_pit: None,
            opening_plies: DEFAULT_OPENING_PLIES,
            openings: None,
            balanced: false,
            ply_limit: DEFAULT_PLY_LIMIT,
            threads: 0,
        }
    }
}

impl Protocol {
    /// The games of a match that isn't told how many to play.
    pub fn usual_games(sprt: Option<Sprt>) -> usize {
        if sprt.is_some() { 20_000 } else { 200 }
    }

    /// The [arena](Self::arena) for the rule set and the size of game of `players`.
    pub fn arena_for(
        &self,
        players: &[Contender],
        games: usize,
        monitor: &dyn Monitor,
    ) -> Result<(Arena, Vec<String>), Error> {
        let rules = players.first().map(Contender::rules).unwrap_or_default();
        let seeds_per_pit = match self.openings {
            None => Some(Contender::game_size(players, self.seeds_per_pit)?),
            Some(_) => self.seeds_per_pit,
        };
        Self { seeds_per_pit, ..self.clone() }.arena(rules, games, monitor)
    }

    /// An arena with openings for `games` games, and what the user should be told about them.
    pub fn arena(
        &self,
        rules: Rules,
        games: usize,
        monitor: &dyn Monitor,
    ) -> Result<(Arena, Vec<String>), Error> {
        let (pairs, &Self { seed, opening_plies: plies, ply_limit, threads, .. }) =
            (Openings::pairs_for(games)?, self);
        let size = self.seeds_per_pit.unwrap_or_default();
        let openings = match (&self.openings, self.balanced) {
            (None, false) => Openings::random_unless(rules, size, pairs, plies, seed, monitor)?,
            (None, true) => {
                Openings::random_balanced_unless(rules, size, pairs, plies, seed, monitor)?
            }
            (Some(path), false) => Openings::from_file(path, rules, seed)?.truncated(pairs),
            (Some(path), true) => {
                Openings::from_file(path, rules, seed)?.keep_balanced_unless(pairs, monitor)?
            }
        };
        if self.seeds_per_pit.is_some_and(|asked| asked != openings.seeds_per_pit()) {
            return Err(Error::Setting(format!(
                "the file's openings don't all start from {}: leave out the seeds per pit",
                size.start()
            )));
        }
        let mut notes = Vec::from_iter(
            openings.notes().iter().take(10).map(|remark| format!("Note: {remark}")),
        );
        let found = openings.count();
        if found < pairs {
            notes.push(format!(
                "There are only {found} distinct openings, so each match has {} games.",
                2 * found
            ));
        }
        let arena = Arena { openings, seed, ply_limit, threads };
        arena.check().map(|()| (arena, notes))
    }
}
