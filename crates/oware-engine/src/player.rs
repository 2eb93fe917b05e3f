//! What every kind of player does alike: forced moves, endgame tables, and staying legal.

use oware_core::{Action, ActionSet, ForMover, Game, random};
use oware_endgame::Table;
use oware_search::{Budget, Candidate, Graph, Line, Monitor, Score, Verdict};

use crate::{Engine, Error, engine::first_move};

/// A player with its search state, for one game at a time.
pub struct Player {
    pub(crate) engine: Box<dyn Engine>,
    pub(crate) budget: Budget,
    pub(crate) table: Option<Table>,
    /// Whether its tree is kept from one move to the next.
    pub(crate) reuse: bool,
    /// The seed in its spec.
    pub(crate) seed: u64,
    /// Whether the engine has been prepared for this game.
    pub(crate) is_prepared: bool,
}

impl Player {
    /// Forgets earlier games. At a fixed budget, `seed` and the game then decide every move.
    pub fn new_game(&mut self, seed: u64) -> Result<(), Error> {
        self.is_prepared = false;
        self.engine.new_game(if self.seed == 0 {
            seed
        } else {
            random::derive_seed(seed, &[self.seed])
        })
    }

    /// A copy that goes on just as it would, if its engine can [fork](Engine::fork).
    pub fn fork(&self) -> Option<Self> {
        Some(Self { engine: self.engine.fork()?, table: self.table.clone(), ..*self })
    }

    /// Waits until it is ready, which its first search would otherwise do on the clock.
    pub fn prepare(&mut self, monitor: &dyn Monitor) -> Result<(), Error> {
        if !self.is_prepared {
            self.engine.prepare(monitor)?;
            self.is_prepared = true;
        }
        Ok(())
    }

    pub(crate) fn ready(&mut self, monitor: &dyn Monitor) -> Result<&mut dyn Engine, Error> {
        self.prepare(monitor).map(|()| self.engine_for_new_move())
    }

    pub(crate) fn engine_for_new_move(&mut self) -> &mut dyn Engine {
        if !self.reuse {
            self.engine.graph().into_iter().for_each(Graph::clear);
        }
        &mut *self.engine
    }

    /// The budget that [`act`](Self::act) uses.
    pub fn budget(&self) -> Budget {
        self.budget
    }

    /// The move to play. A forced move takes no search.
    pub fn act(&mut self, game: &Game, monitor: &dyn Monitor) -> Result<Action, Error> {
        if let Some(forced) = unfinished(game)?.legal_actions().single() {
            Ok(forced)
        } else if self.table.is_some() {
            Ok(self.think(game, self.budget, monitor)?.best())
        } else {
            let budget = self.budget;
            legal(game, self.ready(monitor)?.choose(game, budget, monitor)?)
        }
    }

    /// The best line that `budget` finds, or that the player's table secures.
    pub fn think(
        &mut self,
        game: &Game,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<Line, Error> {
        if let Some(line) = self.table_line(unfinished(game)?) {
            return self.check_table().map(|()| line);
        }
        let line = self.ready(monitor)?.think(game, budget, monitor)?;
        self.vet(game, line)
    }

    /// The same among those of `actions` that are legal, or among all moves if none is.
    pub fn think_among(
        &mut self,
        game: &Game,
        actions: ActionSet,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<Line, Error> {
        let actions = ActionSet::from_bits(actions.bits() & game.legal_actions().bits());
        if actions.is_empty() || actions == game.legal_actions() {
            return self.think(game, budget, monitor);
        }
        let line = self.ready(monitor)?.think_among(game, actions, budget, monitor)?;
        legal(game, first_move(&line)?)?;
        self.check_table().map(|()| line)
    }

    /// The best line at the player's own budget, and what it can say about each move.
    pub(crate) fn compare_moves(
        &mut self,
        game: &Game,
        monitor: &dyn Monitor,
    ) -> Result<(Line, Vec<Candidate>), Error> {
        let budget = self.budget;
        let (best, candidates) =
            self.ready(monitor)?.compare_moves(unfinished(game)?, budget, monitor)?;
        Ok((self.overrule(game, best)?, candidates))
    }

    /// `line`, unless the table knows better.
    pub(crate) fn overrule(&self, game: &Game, line: Line) -> Result<Line, Error> {
        let line = self.table_line(game).map_or_else(|| self.vet(game, line), Ok)?;
        self.check_table().map(|()| line)
    }

    fn check_table(&self) -> Result<(), Error> {
        Ok(self.table.iter().try_for_each(Table::check)?)
    }

    fn table_line(&self, game: &Game) -> Option<Line> {
        let table = self.table.as_ref()?;
        let (action, margin) =
            (table.securing_action(game)?, table.probe(game.board())?.margin.lower);
        let verdict = table.result(game).map(|result| Verdict::of(ForMover(result)).0);
        let score =
            Score { value: Some(margin.signum().into()), margin: Some(margin.into()), verdict };
        Some(Line { score, ..Line::unsearched(action) })
    }

    /// `line`, unless it is illegal, or the table shows that it loses needlessly.
    fn vet(&self, game: &Game, line: Line) -> Result<Line, Error> {
        let chosen = legal(game, first_move(&line)?)?;
        let safer = self.table.as_ref().map(|table| table.safer_action(game, chosen));
        self.check_table()?;
        Ok(match safer {
            Some(safer) if safer != chosen => Line::unsearched(safer),
            _ => line,
        })
    }
}

pub fn unfinished(game: &Game) -> Result<&Game, Error> {
    if game.is_over() { Err(Error::GameOver) } else { Ok(game) }
}

pub fn legal(game: &Game, action: Action) -> Result<Action, Error> {
    let position = game.position();
    let refuse = |reason| Error::IllegalMove { action: action.index(), position, reason };
    game.check(action).map(|()| action).map_err(refuse)
}
