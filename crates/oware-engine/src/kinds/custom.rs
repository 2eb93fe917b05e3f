//! A user's own players: an [`Engine`], or a policy that takes many games in each call.

use std::{panic::AssertUnwindSafe, sync::Arc};

use oware_core::{Action, Game};
use oware_search::{Budget, Line, Monitor};

use super::{Cost, Grammar, Kind};
use crate::{Contender, Engine, Error, Player};

/// Moving in many games at once, on the calling thread.
pub trait Batch {
    /// A move for each player in its unfinished game.
    fn act(
        &self,
        seats: &mut [(&mut Player, &Game)],
        threads: usize,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Action>, Error>;

    /// Has each player search its tree, if it has one, even where its move is forced.
    fn grow_graphs(
        &self,
        _seats: &mut [(&mut Player, &Game)],
        _threads: usize,
        _monitor: &dyn Monitor,
    ) -> Result<(), Error> {
        Ok(())
    }
}

pub struct Custom<F> {
    pub name: String,
    pub make: AssertUnwindSafe<F>,
}

impl<E: Engine + 'static, F: Fn() -> E + Send + Sync> Kind for Custom<F> {
    fn grammar(&self) -> &'static Grammar {
        &Grammar::PLAIN
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn spawn(&self, _contender: &Contender) -> Result<Box<dyn Engine>, Error> {
        Ok(Box::new(self.make.0()))
    }
}

type Choose = dyn Fn(&[&Game]) -> Result<Vec<Action>, Error> + Send + Sync;

#[derive(Clone)]
pub struct Policy {
    pub name: Arc<str>,
    pub choose: Arc<AssertUnwindSafe<Box<Choose>>>,
}

impl Policy {
    fn call(&self, games: &[&Game]) -> Result<Vec<Action>, Error> {
        match self.choose.0(games)? {
            actions if actions.len() == games.len() => Ok(actions),
            actions => Err(Error::Setting(format!(
                "the policy gave {} actions for {} games",
                actions.len(),
                games.len()
            ))),
        }
    }
}

impl Kind for Policy {
    fn grammar(&self) -> &'static Grammar {
        &Grammar::PLAIN
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn cost(&self) -> Cost {
        Cost::Instant
    }

    fn spawn(&self, _contender: &Contender) -> Result<Box<dyn Engine>, Error> {
        Ok(Box::new(self.clone()))
    }

    fn batch(&self) -> Option<&dyn Batch> {
        Some(self)
    }
}

impl Engine for Policy {
    fn think(&mut self, game: &Game, _: Budget, _: &dyn Monitor) -> Result<Line, Error> {
        Ok(Line::unsearched(self.call(&[game])?[0]))
    }
}

impl Batch for Policy {
    fn act(
        &self,
        seats: &mut [(&mut Player, &Game)],
        _: usize,
        _: &dyn Monitor,
    ) -> Result<Vec<Action>, Error> {
        self.call(&Vec::from_iter(seats.iter().map(|&(_, game)| game)))
    }
}
