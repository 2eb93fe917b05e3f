//! Choosing among moves that are nearly as good as the best.

use oware_core::{Game, random};

/// A random bonus for each move at the root, so that a game found once doesn't come again.
///
/// The search counts the bonus as part of the move's value. So it examines the move that it will
/// play, gives up at most `amount` on it, and never gives up a proven result.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Variety {
    /// The largest bonus, on the scale of values, which run from -1 to 1.
    pub amount: f32,
    /// With the position and the ply, it decides the bonuses.
    pub seed: u64,
}

impl Variety {
    /// An amount that changes every game, and costs little strength.
    pub const SLIGHT: f32 = 0.015;

    /// The bonus of each action in the current position of `game`.
    pub(crate) fn bonuses(self, game: &Game) -> [f32; 6] {
        if self.amount == 0.0 {
            return [0.0; 6];
        }
        let mut stream =
            random::stream(self.seed, &[game.board().key(), game.moves().len() as u64]);
        [(); 6].map(|()| self.amount * random::unit(&mut stream))
    }
}
