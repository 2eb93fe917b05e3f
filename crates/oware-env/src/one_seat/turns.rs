//! What an opponent is shown when it is to move.

use fearless_simd::dispatch;
use oware_core::{Action, ActionSet, Board, Game, Observation, Rules, random};

use super::games::Games;
use crate::{VecEnv, lanes::LANES, sampler};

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

    /// The same out of the legal moves, several times as fast.
    pub fn draw_legal(&self) -> Vec<Action> {
        if 4 * self.due.len() <= self.boards.len() {
            return self.draw(|turn| turn.legal());
        }
        let mut actions = vec![[Action::ALL[0]; LANES]; self.boards.blocks.len()];
        dispatch!(self.boards.level, simd => {
            let mut draws = self.games.first_draws();
            draws.resize(actions.len() * LANES, 0);
            let blocks = self.boards.blocks.iter().zip(draws.as_chunks().0);
            for (actions, (block, draws)) in actions.iter_mut().zip(blocks) {
                for (action, index) in actions.iter_mut().zip(*sampler::pick(simd, draws, &block.legal)) {
                    *action = Action::new(index as usize).unwrap_or(*action);
                }
            }
        });
        let actions = actions.as_flattened();
        self.due.iter().map(|&board| actions[board]).collect()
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
