//! `greedy`: the move that adds most to the store.

use std::sync::Arc;

use oware_core::{Action, ActionSet, Board, Game, Rules, specialise};
use oware_env::one_seat::Turns;

use super::{Cost, Grammar, Kind, random::Lottery};
use crate::{Contender, Engine, Error};

pub const GRAMMAR: Grammar = Grammar {
    name: "greedy",
    keys: &["seed", "table"],
    read: |_| Ok(Arc::new(Greedy)),
    ..Grammar::PLAIN
};

struct Greedy;

impl Kind for Greedy {
    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn cost(&self) -> Cost {
        Cost::Instant
    }

    fn spawn(&self, _contender: &Contender) -> Result<Box<dyn Engine>, Error> {
        let candidates =
            |game: &Game| largest_captures(game.rules(), game.board(), game.legal_actions());
        Ok(Box::new(Lottery::new(candidates)))
    }

    fn reply_at_once(&self, turns: &Turns) -> Option<Vec<Action>> {
        Some(specialise!(turns.rules(), RULES => turns.draw(|turn| {
            largest_captures(Rules::ALL[RULES], turn.board(), turn.legal())
        })))
    }
}

#[inline(always)]
fn largest_captures(rules: Rules, board: Board, legal: ActionSet) -> ActionSet {
    // Every action is tried, since a branch on each would cost more than its sowing.
    let mut gains = [0; 6];
    for action in Action::ALL {
        let gain = 1 + board.play_unchecked(rules, action).captured;
        gains[action.index()] = gain * u8::from(legal.contains(action));
    }
    let largest = gains.into_iter().fold(1, u8::max);
    ActionSet::from_bits(gains.iter().rfold(0, |bits, &gain| bits << 1 | u8::from(gain == largest)))
}
