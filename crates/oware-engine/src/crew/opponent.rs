//! Any player as an environment's opponent.

use oware_core::{Action, Monitor};
use oware_env::one_seat::{Failure, Opponent, Turn, Turns};

use super::{Crew, Place};

/// With `reuse=true` it keeps a tree for each board, so each environment needs a crew of its own.
impl Opponent for Crew {
    fn reply(&self, turns: &mut Turns, stop: &dyn Monitor) -> Result<Vec<Action>, Failure> {
        let spec = &self.contender.spec;
        if spec.table.is_none()
            && spec.seed == 0
            && let Some(actions) = spec.kind.reply_at_once(turns)
        {
            return Ok(actions);
        }
        let describe =
            |turn: Turn| (turn.seed(), Place { board: turn.index(), game: turn.game_number() });
        let (seeds, places): (Vec<_>, Vec<_>) = turns.iter().map(describe).unzip();
        let games = Vec::from_iter(turns.games().into_iter().zip(seeds));
        Ok(self.follow(&games, places, stop)?)
    }
}
