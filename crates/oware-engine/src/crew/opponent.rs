//! Any player as an environment's opponent.

use oware_core::{Action, Monitor, Rules, specialise};
use oware_env::one_seat::{Failure, Opponent, Turns};

use super::Crew;
use crate::{kinds::largest_captures, spec::Kind};

/// It recalls the game on each board, so each environment needs a crew of its own.
impl Opponent for Crew {
    fn reply(&self, turns: &mut Turns, monitor: &dyn Monitor) -> Result<Vec<Action>, Failure> {
        let spec = &self.contender.spec;
        // These two need no `Game`, and draw the moves that their players would.
        match (&spec.kind, &spec.table, spec.seed) {
            (Kind::Random, None, 0) => return Ok(turns.draw_legal()),
            (Kind::Greedy, None, 0) => {
                return Ok(specialise!(turns.rules(), RULES => turns.draw(|turn| {
                    largest_captures(Rules::ALL[RULES], turn.board(), turn.legal())
                })));
            }
            _ => {}
        }
        let (seeds, places): (Vec<_>, Vec<_>) =
            (turns.iter()).map(|turn| (turn.seed(), (turn.index(), turn.game_number()))).unzip();
        let games = Vec::from_iter(turns.games().into_iter().zip(seeds));
        Ok(self.follow(&games, &places, monitor)?)
    }
}
