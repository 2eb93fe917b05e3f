//! `perfect` under the rule sets in which positions can come back: it reads a table.

use oware_core::{Action, Game, SeedsPerPit};
use oware_endgame::{Bounds, Table, is_exact};
use oware_search::{Budget, Candidate, Line, Monitor, Score, Unwatched};

use super::{cached_table, score};
use crate::{Engine, Error, analysis::Exact};

/// The seeds of the table that it builds for a position with no more. That takes a moment.
const SMALL_TABLE: u8 = SeedsPerPit::ALL[0].seeds_in_play();

pub struct Reading(pub Option<Table>);

impl Reading {
    /// A table that holds the position of `game`.
    fn table_for(&mut self, game: &Game) -> Result<&Table, Error> {
        let (rules, seeds) = (game.rules(), game.board().seeds_in_play());
        if self.0.is_none() && seeds <= SMALL_TABLE {
            self.0 = cached_table(rules, SMALL_TABLE, &Unwatched)?;
        }
        let reach = self.0.as_ref().map(Table::seeds);
        self.0.as_ref().filter(|_| reach >= Some(seeds)).ok_or(Error::Unsolved {
            rules,
            seeds,
            reach,
        })
    }
}

impl Engine for Reading {
    fn think(&mut self, game: &Game, budget: Budget, monitor: &dyn Monitor) -> Result<Line, Error> {
        Ok(self.compare_moves(game, budget, monitor)?.0)
    }

    fn compare_moves(
        &mut self,
        game: &Game,
        _budget: Budget,
        _monitor: &dyn Monitor,
    ) -> Result<(Line, Vec<Candidate>), Error> {
        let table = self.table_for(game)?;
        let line = |first, judged| Line {
            score: certain(table, game, judged).unwrap_or_default(),
            ..Line::unsearched(first)
        };
        let stored = table.probe(game.board()).and_then(|probe| probe.action);
        // With nothing secured, a move that may not lose comes before one that loses by less.
        let promise = |&action: &Action| {
            let Bounds { lower, upper } = Exact::probe(table, game, Some(action))?.bounds();
            Some((lower.signum(), upper.signum(), lower, Some(action) == stored, upper))
        };
        let moves = || game.legal_actions().into_iter();
        let best = table.securing_action(game).or_else(|| moves().max_by_key(promise));
        let best = line(best.ok_or(Error::GameOver)?, None);
        let candidate = |action| Candidate { prior: None, line: line(action, Some(action)) };
        let candidates = moves().map(candidate).collect();
        Ok(table.check().map(|()| (best, candidates))?)
    }

    fn table(&self) -> Option<&Table> {
        self.0.as_ref()
    }
}

/// What is certain of `action`, or with none of the position.
fn certain(table: &Table, game: &Game, action: Option<Action>) -> Option<Score> {
    let (exact, board) = (Exact::probe(table, game, action)?, game.board());
    let mut is_path_free = game.boards_since_capture().len() == 1;
    if let Some(action) = action {
        // A line that needs to make progress may pass through this position again, unless it is the
        // table's own.
        let needs_progress = !is_exact(game.rules()) || exact.lower > board.store_margin().0;
        is_path_free &= !needs_progress || table.probe(board)?.action == Some(action);
        let mut after = game.clone();
        is_path_free |= after.play(action).captured > 0 || after.is_over();
    }
    let margin = exact.bounds().exact().filter(|_| is_path_free);
    Some(score(margin, margin.or(exact.result.and(exact.bounds().result()))))
}
