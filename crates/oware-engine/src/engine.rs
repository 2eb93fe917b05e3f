//! The trait behind every player.

use oware_core::{Action, ActionSet, Game, Line, Monitor};
use oware_search::{Budget, Candidate};

use crate::Error;

/// A way of choosing moves, for one game at a time. [`Contender::custom`](crate::Contender::custom)
/// enters one wherever a built-in player goes.
///
/// The [`Player`](crate::Player) around it plays forced moves and endgame tables, never asks about a
/// finished game, and turns an illegal answer into an error. To fail, return [`Error::custom`].
pub trait Engine: Send {
    /// The best line that `budget` finds. [`Line::unsearched`] makes one of a bare move.
    fn think(&mut self, game: &Game, budget: Budget, monitor: &dyn Monitor) -> Result<Line, Error>;

    /// The same among some legal `actions`. By default, the best of them by [`compare_moves`](Self::compare_moves).
    fn think_among(
        &mut self,
        game: &Game,
        actions: ActionSet,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<Line, Error> {
        let (best, others) = self.compare_moves(game, budget, monitor)?;
        let lines = others.into_iter().map(|other| other.line).chain([best]);
        let worth = |line: &Line| (line.score.value, line.score.margin);
        let allowed =
            lines.filter(|line| first_move(line).is_ok_and(|first| actions.contains(first)));
        let found =
            allowed.reduce(|best, line| if worth(&line) >= worth(&best) { line } else { best });
        found.or(actions.into_iter().next().map(Line::unsearched)).ok_or(Error::GameOver)
    }

    /// Forgets earlier games. For matches to repeat, `seed` must decide all that is random.
    fn new_game(&mut self, _seed: u64) -> Result<(), Error> {
        Ok(())
    }

    /// Does any slow setting up before a game, so that it isn't timed as thinking.
    fn prepare(&mut self, _monitor: &dyn Monitor) -> Result<(), Error> {
        Ok(())
    }

    /// A copy that goes on just as it would, if it can make one. It lets `exploit` try many lines
    /// against an engine that remembers its searches.
    fn fork(&self) -> Option<Box<dyn Engine>> {
        None
    }

    /// The best line, and what the engine can say about each move. It is what an analysis shows.
    fn compare_moves(
        &mut self,
        game: &Game,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<(Line, Vec<Candidate>), Error> {
        let line = self.think(game, budget, monitor)?;
        Ok((line.clone(), vec![Candidate { prior: None, line }]))
    }
}

pub fn first_move(line: &Line) -> Result<Action, Error> {
    line.actions.first().copied().ok_or_else(|| Error::custom("a player gave a line with no moves"))
}
