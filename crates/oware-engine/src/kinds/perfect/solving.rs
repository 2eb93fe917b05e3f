//! `perfect` under `bantumi`.

use std::{sync::Arc, time::Instant};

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
    fn solver(&self, monitor: &dyn Monitor) -> Result<Option<&Solver>, Error> {
        let Shared { threads, hash, book, solver } = &*self.shared;
        if solver.get().is_none() {
            let cached = || cached_table(Rules::Bantumi, SOLVER_TABLE, monitor).transpose();
            let Some(table) = self.table.clone().map(Ok).or_else(cached).transpose()? else {
                return Ok(None);
            };
            let book = if *book { Book::shipped() } else { Book::default() };
            let made =
                Solver::new(table, (*hash as usize) << 20)?.with_threads(*threads).with_book(book);
            solver.get_or_init(|| made);
        }
        Ok(solver.get())
    }
}

impl Engine for Solving {
    fn prepare(&mut self, monitor: &dyn Monitor) -> Result<(), Error> {
        self.solver(monitor).map(drop)
    }

    /// Only a GUI gives it a time.
    fn think(&mut self, game: &Game, budget: Budget, monitor: &dyn Monitor) -> Result<Line, Error> {
        let started = Instant::now();
        let is_late = || budget.time.is_some_and(|time| started.elapsed() >= time);
        self.line(game, None, &|| monitor.should_stop() || is_late())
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
