//! The settings of an environment.

use std::str::FromStr;

use oware_core::{DEFAULT_PLY_LIMIT, Position, Variant, random::Stream, text};
use oware_host::workers::MAX_THREADS;
use serde::{Deserialize, Serialize};

use crate::Error;

/// The most boards in one environment.
pub const MAX_BOARDS: usize = 1 << 20;
/// The longest random opening.
const MAX_OPENING_PLIES: u32 = 1000;

/// What happens to a board whose game has ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reset {
    /// It starts a new game at once. The `final_` fields of the step describe the old one.
    #[default]
    SameStep,
    /// The next step ignores its action and starts a new game.
    NextStep,
    /// It ignores actions and keeps its flags until the caller resets it.
    Manual,
}

impl FromStr for Reset {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match text::keyword(name).replace('-', "").as_str() {
            "samestep" => Ok(Self::SameStep),
            "nextstep" => Ok(Self::NextStep),
            "manual" | "disabled" => Ok(Self::Manual),
            _ => Err(text::unknown("reset mode", name, &["same-step", "next-step", "manual"])),
        }
    }
}

/// The settings of a [`VecEnv`](crate::VecEnv). Fill in the rest with `..Config::default()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    /// The game.
    pub variant: Variant,
    /// What openings and sampled actions are drawn from. Another seed gives unrelated boards.
    pub seed: u64,
    /// What happens to a finished board.
    pub reset: Reset,
    /// The steps after which a game is truncated.
    pub ply_limit: u32,
    /// Where games start, if not where the variant does: one position for all boards, or one each.
    pub positions: Option<Vec<Position>>,
    /// Random moves made from that position before each game. They stop short of ending it, and
    /// count towards neither repetition nor the ply limit.
    pub opening_plies: u32,
    /// The most threads to use; 0 means one for each core. Small batches use none.
    pub threads: usize,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            variant: Variant::default(),
            seed: 0,
            reset: Reset::default(),
            ply_limit: DEFAULT_PLY_LIMIT,
            positions: None,
            opening_plies: 0,
            threads: 0,
        }
    }
}

impl Config {
    /// Checks that these settings suit an environment of `boards` boards.
    pub(crate) fn validate(&self, boards: usize) -> Result<(), Error> {
        for (name, value, min, max) in [
            ("the number of boards", boards, 1, MAX_BOARDS),
            ("ply_limit", self.ply_limit as usize, 1, u32::MAX as usize),
            ("opening_plies", self.opening_plies as usize, 0, MAX_OPENING_PLIES as usize),
            ("threads", self.threads, 0, MAX_THREADS),
        ] {
            if !(min..=max).contains(&value) {
                return Err(Error::OutOfRange { name, value, min, max });
            }
        }
        let Some(positions) = &self.positions else { return Ok(()) };
        if positions.len() != 1 {
            Error::check_length("start positions", positions.len(), boards)?;
        }
        let is_over = |start: &Position| start.board().legal_actions(self.variant.rules).is_empty();
        match positions.iter().position(is_over) {
            Some(board) => Err(Error::FinishedStart { board, position: positions[board] }),
            None => Ok(()),
        }
    }

    /// Where a game on `board` starts. `stream` is called only if there is an opening to draw.
    #[inline]
    pub(crate) fn draw_start(&self, board: usize, stream: impl FnOnce() -> Stream) -> Position {
        let mut position = match &self.positions {
            Some(positions) => *positions.get(board).unwrap_or(&positions[0]),
            // Working the usual start out would cost a step 1%.
            None if self.variant.seeds_per_pit.is_full() => Position::START,
            None => self.variant.start(),
        };
        if self.opening_plies == 0 {
            return position;
        }
        let mut stream = stream();
        for _ in 0..self.opening_plies {
            let board = position.board();
            let Some(action) = board.legal_actions(self.variant.rules).choose(&mut stream) else {
                break;
            };
            let next = board.play_unchecked(self.variant.rules, action);
            if next.board.legal_actions(self.variant.rules).is_empty() {
                break;
            }
            position = position.after(next);
        }
        position
    }
}
