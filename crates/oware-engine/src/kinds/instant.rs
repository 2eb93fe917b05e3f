//! The players that don't search: `random`, `greedy`, and a user's policy.

use std::sync::Arc;

use oware_core::{
    Action, ActionSet, Board, Game, Line, Monitor, Rules,
    random::{self, Stream},
};
use oware_search::Budget;

use crate::{Engine, Error, spec::Policy};

/// Draws its move from those that a function allows.
pub struct RandomChoice {
    candidates: fn(&Game) -> ActionSet,
    stream: Stream,
}

impl RandomChoice {
    pub fn among(candidates: fn(&Game) -> ActionSet) -> Self {
        Self { candidates, stream: random::stream(0, &[]) }
    }
}

impl Engine for RandomChoice {
    fn new_game(&mut self, seed: u64) -> Result<(), Error> {
        self.stream = random::stream(seed, &[]);
        Ok(())
    }

    fn think(&mut self, game: &Game, _: Budget, _: &dyn Monitor) -> Result<Line, Error> {
        (self.candidates)(game)
            .choose(&mut self.stream)
            .map(Line::unsearched)
            .ok_or(Error::GameOver)
    }

    fn think_among(
        &mut self,
        game: &Game,
        actions: ActionSet,
        _: Budget,
        _: &dyn Monitor,
    ) -> Result<Line, Error> {
        let liked = (self.candidates)(game).intersection(actions);
        let choice = if liked.is_empty() { actions } else { liked }.choose(&mut self.stream);
        choice.map(Line::unsearched).ok_or(Error::GameOver)
    }
}

/// The legal moves that add most to the store.
#[inline(always)]
pub fn largest_captures(rules: Rules, board: Board, legal: ActionSet) -> ActionSet {
    // Every action is tried, since a branch on each would cost more than its sowing.
    let mut gains = [0; 6];
    for action in Action::ALL {
        let gain = 1 + board.play_unchecked(rules, action).captured;
        gains[action.index()] = gain * u8::from(legal.contains(action));
    }
    let largest = gains.into_iter().fold(1, u8::max);
    ActionSet::from_bits(gains.iter().rfold(0, |bits, &gain| bits << 1 | u8::from(gain == largest)))
}

impl Engine for Arc<Policy> {
    fn think(&mut self, game: &Game, _: Budget, _: &dyn Monitor) -> Result<Line, Error> {
        Ok(Line::unsearched(self(&[game])?[0]))
    }
}
