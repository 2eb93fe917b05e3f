//! `perfect` under `bantumi`.

use std::{
    sync::{Arc, PoisonError},
    time::Instant,
};

use oware_core::{Action, ActionSet, Game, Rules};
use oware_endgame::Table;
use oware_net::Network;
use oware_search::{
    Budget, Candidate, Line, Monitor,
    solver::{Book, Solution, Solver},
};

use super::{Shared, cached_table, score};
use crate::{Engine, Error};

/// The seeds of the table that it builds. Two more would halve the time of a search, and more than
/// double the table's time and size.
const SOLVER_TABLE: u8 = 22;

pub struct Solving {
    pub(super) shared: Arc<Shared>,
    pub table: Option<Table>,
    pub threads: usize,
    pub hash_bytes: usize,
}

impl Solving {
    /// The best of `actions`, or of all. If it is stopped, a likely move with no score.
    fn line(
        &self,
        game: &Game,
        actions: Option<ActionSet>,
        monitor: &dyn Monitor,
    ) -> Result<Line, Error> {
        let board = game.board();
        let solution = match (self.solver(monitor)?, actions) {
            (None, _) => None,
            (Some(solver), None) => solver.solve(board, monitor)?,
            (Some(solver), Some(actions)) => solver.solve_among(board, actions, monitor)?,
        };
        if let Some(Solution { margin, action, nodes, .. }) = solution {
            let score = score(Some(margin.0), Some(margin.0));
            return Ok(Line { score, nodes, ..Line::unsearched(action) });
        }
        let actions = actions.unwrap_or(game.legal_actions());
        let policy = Network::shipped(Rules::Bantumi).predict(board, actions).policy;
        let likeliest =
            actions.into_iter().max_by(|a, b| policy[a.index()].total_cmp(&policy[b.index()]));
        likeliest.map(Line::unsearched).ok_or(Error::GameOver)
    }

    /// `None` if `monitor` stops the building of its table.
    fn solver(&self, monitor: &dyn Monitor) -> Result<Option<Solver>, Error> {
        let made = || self.shared.solver.lock().unwrap_or_else(PoisonError::into_inner);
        if made().as_ref().is_none_or(|&(_, bytes)| bytes != self.hash_bytes) {
            let cached = || cached_table(Rules::Bantumi, SOLVER_TABLE, monitor).transpose();
            let Some(table) = self.table.clone().map(Ok).or_else(cached).transpose()? else {
                return Ok(None);
            };
            let book = if self.shared.book { Book::shipped() } else { Book::default() };
            *made() = Some((Solver::new(table, self.hash_bytes)?.with_book(book), self.hash_bytes));
        }
        Ok(made().clone().map(|(solver, _)| solver.with_threads(self.threads)))
    }
}

impl Engine for Solving {
    fn prepare(&mut self, monitor: &dyn Monitor) -> Result<(), Error> {
        self.solver(monitor).map(drop)
    }

    fn think(&mut self, game: &Game, budget: Budget, monitor: &dyn Monitor) -> Result<Line, Error> {
        self.line(game, None, &within(budget, monitor))
    }

    fn think_among(
        &mut self,
        game: &Game,
        actions: ActionSet,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<Line, Error> {
        self.line(game, Some(actions), &within(budget, monitor))
    }

    fn compare_moves(
        &mut self,
        game: &Game,
        _budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<(Line, Vec<Candidate>), Error> {
        let best = self.line(game, None, monitor)?;
        let candidate = |action: Action| match action == best.best() {
            true => Ok(best.clone()),
            false => self.line(game, Some(ActionSet::from_iter([action])), monitor),
        };
        let lines =
            game.legal_actions().into_iter().map(candidate).collect::<Result<Vec<_>, _>>()?;
        Ok((best, lines.into_iter().map(|line| Candidate { prior: None, line }).collect()))
    }
}

/// `monitor`, which also objects once the time is up. Only a GUI gives `perfect` a time.
fn within(budget: Budget, monitor: &dyn Monitor) -> impl Monitor {
    let started = Instant::now();
    move || monitor.should_stop() || budget.time.is_some_and(|time| started.elapsed() >= time)
}
