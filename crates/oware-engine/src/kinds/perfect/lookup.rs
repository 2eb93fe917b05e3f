//! `perfect` under the rule sets in which positions can come back: it looks them up in a table.

use oware_core::{Action, Game, Line, Monitor, Rules};
use oware_endgame::{Bounds, Table, is_exact};
use oware_search::{Budget, Candidate, Certainty};

use super::{certain_score, own_seeds, own_table, within};
use crate::{Contender, Engine, Error};

impl Contender {
    /// Refuses a game that it is `perfect` for, and can't play exactly to the end.
    pub fn check_game(&self, game: &Game) -> Result<(), Error> {
        let rules = game.rules();
        match self.spec.is_perfect() && rules.has_cycles() && !game.is_over() {
            true if is_exact(rules) => check_reach(self.table(), game),
            true => Err(Error::Undecided { rules, position: game.position() }),
            false => Ok(()),
        }
    }
}

fn check_reach(table: Option<&Table>, game: &Game) -> Result<(), Error> {
    let (rules, board) = (game.rules(), game.board());
    let (seeds, reach) = (board.seeds_in_play(), own_seeds(rules));
    match table {
        Some(table) if table.decides(board) || !is_exact(rules) && table.holds(seeds) => Ok(()),
        Some(table) => Err(Error::unsolved(table, board)),
        None if seeds <= reach => Ok(()),
        None => Err(Error::BeyondTable { rules, seeds, reach }),
    }
}

pub struct Lookup {
    rules: Rules,
    /// None until it is prepared.
    table: Option<Table>,
}

impl Lookup {
    pub fn new(contender: &Contender) -> Self {
        Self { rules: contender.rules(), table: contender.table().cloned() }
    }

    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    /// What `read` makes of all that is certain in `game`, unless its table's building was stopped.
    fn consult<T>(
        &self,
        game: &Game,
        monitor: &dyn Monitor,
        read: impl FnOnce(Certainty) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        check_reach(self.table(), game)?;
        let Some(table) = self.table() else { return Ok(None) };
        let found = read(Certainty::new(table, game, monitor));
        Ok(table.check().map(|()| found)?)
    }
}

fn line((action, bounds): (Action, Bounds)) -> Line {
    Line { score: certain_score(bounds), ..Line::unsearched(action) }
}

impl Engine for Lookup {
    fn prepare(&mut self, monitor: &dyn Monitor) -> Result<(), Error> {
        if self.table.is_none() {
            self.table = own_table(self.rules, monitor)?;
        }
        Ok(())
    }

    fn think(&mut self, game: &Game, budget: Budget, monitor: &dyn Monitor) -> Result<Line, Error> {
        let best = self.consult(game, &within(budget, monitor), |known| known.best().map(line))?;
        best.or(game.legal_actions().into_iter().next().map(Line::unsearched))
            .ok_or(Error::GameOver)
    }

    fn compare_moves(
        &mut self,
        game: &Game,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<(Line, Vec<Candidate>), Error> {
        let candidates = self.consult(game, &within(budget, monitor), |known| {
            let judge = |action| {
                Some(Candidate { prior: None, line: line((action, known.after(action)?)) })
            };
            game.legal_actions().into_iter().map(judge).collect()
        })?;
        Ok((self.think(game, budget, monitor)?, candidates.unwrap_or_default()))
    }
}
