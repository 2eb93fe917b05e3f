//! `perfect` under `bantumi`.

use std::sync::Arc;

use oware_core::{Action, ActionSet, Game, Line, Monitor, Rules};
use oware_endgame::{Bounds, Table};
use oware_net::Network;
use oware_search::{
    Budget, Candidate,
    solver::{Book, Solution, Solver},
};
use parking_lot::Mutex;

use super::{certain_score, own_table, within};
use crate::{Contender, Engine, Error};

/// The solver that all copies of one player have in common, and the bytes of its memory. It is made
/// on first use.
pub type SharedSolver = Arc<Mutex<Option<(Solver, usize)>>>;

pub struct Solving {
    shared: SharedSolver,
    table: Option<Table>,
    book: bool,
    threads: usize,
    hash_bytes: usize,
}

impl Solving {
    pub fn new(contender: &Contender, book: bool) -> Self {
        let (spec, shared, table) =
            (&contender.spec, contender.solver.clone(), contender.table().cloned());
        Self { shared, table, book, threads: spec.threads(), hash_bytes: spec.hash_bytes() }
    }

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
            let score = certain_score(Bounds::exactly(margin.0));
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
        let made = || self.shared.lock();
        if made().as_ref().is_none_or(|&(_, bytes)| bytes != self.hash_bytes) {
            let cached = || own_table(Rules::Bantumi, monitor).transpose();
            let Some(table) = self.table.clone().map(Ok).or_else(cached).transpose()? else {
                return Ok(None);
            };
            let book = if self.book { Book::shipped() } else { Book::default() };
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
