//! Going through a played game to find where it turned.

use oware_core::{ForMover, ForSouth, Game, Monitor, Score, Verdict};
use serde::Serialize;

use crate::{Error, Player, analysis::Assessment};

/// A move turns the game if it gives up this much value, on the scale from -1 to 1.
const TURNING_VALUE: f32 = 0.4;
/// For a player that only counts seeds, a lead of this many is taken for a likely win.
const DECISIVE_SEEDS: f32 = 8.0;

/// One move of a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ReviewedMove {
    /// Its number, from 1.
    pub ply: usize,
    /// The move played.
    #[serde(rename = "move")]
    pub letter: char,
    /// The move that the reviewer would have played.
    pub best: char,
    /// The position after the move, for South.
    #[serde(flatten)]
    pub after: Assessment,
    /// Whether the move gave away much that the best one would have kept.
    pub turning_point: bool,
}

/// Searches every position of `game`, telling `progress` of each ply, until `monitor` objects.
pub fn review(
    player: &mut Player,
    game: &Game,
    monitor: &dyn Monitor,
    mut progress: impl FnMut(usize),
) -> Result<Vec<ReviewedMove>, Error> {
    let mut replayed = Game::from_position(game.rules(), game.start());
    let (mut best, mut before) = judge(player, &replayed, monitor)?;
    let mut reviewed = Vec::new();
    for (ply, played) in (1..).zip(game.moves()) {
        replayed.play(played.action);
        let (reply, after) = judge(player, &replayed, monitor)?;
        if monitor.should_stop() {
            break;
        }
        let letter = played.letter();
        let lost = ForSouth(worth(before) - worth(after)).for_mover(played.side).0;
        let turning_point = best != Some(letter) && lost >= TURNING_VALUE;
        reviewed.push(ReviewedMove {
            ply,
            letter,
            best: best.unwrap_or(letter),
            after: after.into(),
            turning_point,
        });
        (best, before) = (reply, after);
        progress(ply);
    }
    Ok(reviewed)
}

/// The best move's letter, and the position's score for South.
fn judge(
    player: &mut Player,
    game: &Game,
    monitor: &dyn Monitor,
) -> Result<(Option<char>, Score), Error> {
    let (best, score) = match game.outcome() {
        Some(outcome) => {
            let margin = outcome.margin.for_mover(game.to_move());
            let verdict = Verdict::of(margin).0;
            (
                None,
                Score {
                    value: Some(verdict.value()),
                    margin: Some(margin.0.into()),
                    verdict: Some(verdict),
                },
            )
        }
        None => {
            let line = player.think(game, player.budget(), monitor)?;
            (game.spell(&[line.best()]).chars().next(), line.score)
        }
    };
    Ok((best, ForMover(score).for_south(game.to_move()).0))
}

fn worth(score: Score) -> f32 {
    score.value.or(score.margin.map(|seeds| (seeds / DECISIVE_SEEDS).tanh())).unwrap_or(0.0)
}
