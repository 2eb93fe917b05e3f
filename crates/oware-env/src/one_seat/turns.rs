//! What an opponent is shown when it is to move.

use fearless_simd::dispatch;
use oware_core::{Action, ActionSet, Board, Game, Observation, Rules, random};

use super::games::Games;
use crate::VecEnv;

/// The boards on which one opponent is to move.
pub struct Turns<'a> {
    pub(super) due: &'a [usize],
    pub(super) boards: &'a VecEnv,
    pub(super) games: &'a mut Games,
}

/// One of them.
#[derive(Clone, Copy)]
pub struct OpponentTurn<'a> {
    index: usize,
    boards: &'a VecEnv,
    games: &'a Games,
}

impl Turns<'_> {
    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.boards.config().variant.rules
    }

    /// Each turn, by rising board.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = OpponentTurn<'_>> {
        self.due.iter().map(|&index| OpponentTurn { index, boards: self.boards, games: self.games })
    }

    /// For each turn, the move that a stream from its seed chooses out of `candidates`.
    ///
    /// # Panics
    /// If there are none.
    #[inline]
    pub fn draw(&self, candidates: impl Fn(OpponentTurn) -> ActionSet) -> Vec<Action> {
        // Unless few boards are due, drawing for all of them in vectors is the faster.
        let all = (4 * self.due.len() > self.boards.len())
            .then(|| dispatch!(self.boards.level, _simd => self.games.first_draws()));
        let draw = |turn: OpponentTurn| {
            all.as_ref().map_or_else(|| random::first_draw(turn.seed()), |all| all[turn.index])
        };
        self.iter()
            .map(|turn| candidates(turn).pick(draw(turn)).expect("a turn has a move"))
            .collect()
    }

    /// Each turn's whole game, which is slower to get than its board.
    pub fn games(&mut self) -> Vec<&Game> {
        self.games.games(self.due)
    }
}

impl OpponentTurn<'_> {
    /// Which board of the environment it is.
    pub fn index(self) -> usize {
        self.index
    }

    /// How many games that board has started since it was seeded.
    pub fn game_number(self) -> u64 {
        self.games.states[self.index].games_started
    }

    /// The counts, as the opponent sees them.
    #[inline]
    pub fn observation(self) -> Observation {
        self.boards.current().observations()[self.index]
    }

    /// The same, as a board.
    #[inline]
    pub fn board(self) -> Board {
        Board::from_observation(self.observation()).expect("moves conserve seeds")
    }

    /// The legal actions.
    #[inline]
    pub fn legal(self) -> ActionSet {
        self.boards.legal(self.index)
    }

    /// The seed for all that is random in this move.
    #[inline]
    pub fn seed(self) -> u64 {
        self.games.reply_seed(self.index)
    }
}
