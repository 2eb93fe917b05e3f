//! `random`: a uniform legal move.

use std::sync::Arc;

use oware_core::{
    Action, ActionSet, Game,
    random::{self, Stream},
};
use oware_env::one_seat::Turns;
use oware_search::{Budget, Line, Monitor};

use super::{Cost, Grammar, Kind};
use crate::{Contender, Engine, Error};

pub const GRAMMAR: Grammar = Grammar {
    name: "random",
    keys: &["seed", "table"],
    read: |_| Ok(Arc::new(Random)),
    ..Grammar::PLAIN
};

struct Random;

impl Kind for Random {
    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn cost(&self) -> Cost {
        Cost::Instant
    }

    fn spawn(&self, _contender: &Contender) -> Result<Box<dyn Engine>, Error> {
        Ok(Box::new(Lottery::new(Game::legal_actions)))
    }

    fn reply_at_once(&self, turns: &Turns) -> Option<Vec<Action>> {
        Some(turns.draw(|turn| turn.legal()))
    }
}

/// Draws its move from those that a function allows.
pub struct Lottery<F> {
    candidates: F,
    stream: Stream,
}

impl<F: Fn(&Game) -> ActionSet> Lottery<F> {
    pub fn new(candidates: F) -> Self {
        Self { candidates, stream: random::stream(0, &[]) }
    }
}

impl<F: Fn(&Game) -> ActionSet + Send> Engine for Lottery<F> {
    fn new_game(&mut self, seed: u64) -> Result<(), Error> {
        self.stream = random::stream(seed, &[]);
        Ok(())
    }

    fn think(&mut self, game: &Game, budget: Budget, monitor: &dyn Monitor) -> Result<Line, Error> {
        self.choose(game, budget, monitor).map(Line::unsearched)
    }

    fn choose(&mut self, game: &Game, _: Budget, _: &dyn Monitor) -> Result<Action, Error> {
        (self.candidates)(game).choose(&mut self.stream).ok_or(Error::GameOver)
    }
}
