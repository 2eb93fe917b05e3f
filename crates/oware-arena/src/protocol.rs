//! The conditions of a match, as a user gives them.

use std::path::PathBuf;

use oware_core::{DEFAULT_PLY_LIMIT, Monitor, Variant};

use crate::{Arena, DEFAULT_OPENING_PLIES, Error, Openings, stats::Sprt};

/// How to make an [`Arena`]. Fill in the rest with `..Protocol::default()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Protocol {
    /// Seeds the openings and the players.
    pub seed: u64,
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

    /// An arena with openings for `games` games, and what the user should be told about them.
    pub fn arena(
        &self,
        variant: Variant,
        games: usize,
        monitor: &dyn Monitor,
    ) -> Result<(Arena, Vec<String>), Error> {
        let (pairs, &Self { seed, opening_plies: plies, ply_limit, threads, .. }) =
            (Openings::pairs_for(games)?, self);
        let from_file = |path| Openings::from_file(path, variant, seed);
        let openings = match (&self.openings, self.balanced) {
            (None, false) => Openings::draw(variant, pairs, plies, seed, monitor)?,
            (None, true) => Openings::draw_balanced(variant, pairs, plies, seed, monitor)?,
            (Some(path), false) => from_file(path)?.truncated(pairs),
            (Some(path), true) => from_file(path)?.keep_balanced(pairs, monitor)?,
        };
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
        Ok((Arena { openings, seed, ply_limit, threads, recorder: None }, notes))
    }
}
