//! `greedy`: the move that adds most to the store.

use std::sync::Arc;

use oware_core::{ActionSet, Game};

use super::{Cost, Grammar, Kind, random::Lottery};
use crate::{Contender, Engine, Error};

pub const GRAMMAR: Grammar =
    Grammar { name: "greedy", read: |_| Ok(Arc::new(Greedy)), ..Grammar::PLAIN };

struct Greedy;

impl Kind for Greedy {
    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn cost(&self) -> Cost {
        Cost::Instant
    }

    fn spawn(&self, _contender: &Contender) -> Result<Box<dyn Engine>, Error> {
        Ok(Box::new(Lottery::new(largest_captures)))
    }
}

fn largest_captures(game: &Game) -> ActionSet {
    let gain = |action| game.board().play_unchecked(game.rules(), action).captured;
    let largest = game.legal_actions().into_iter().map(gain).max();
    game.legal_actions().into_iter().filter(|&action| Some(gain(action)) == largest).collect()
}
