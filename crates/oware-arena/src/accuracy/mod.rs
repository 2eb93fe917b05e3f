//! A player's distance from perfect play, measured against an endgame table or [`solved`] positions.

mod display;
mod exam;
pub mod sample;
pub mod shipped;
pub mod solved;
mod table;

pub use exam::{AccuracyReport, Exam, TableReport};
use oware_core::{Action, ActionSet, Evaluation, Game, Monitor, Position, random};
use oware_engine::{Contender, Crew, Error, Reply};
pub use table::{Accuracy, Mistake, SeedSummary, Summary};

/// The positions in a table's sample, unless another number is asked for. The shipped networks
/// may have learned from later ones.
pub const USUAL_POSITIONS: usize = 2000;
/// The most positions in a sample.
pub const MAX_POSITIONS: usize = 1_000_000;

/// How a report writes the move of a player that forfeited.
const NO_MOVE: char = '-';

/// What was found, and why the player answered no more positions, if it failed after some.
type SoFar<T> = (T, Option<Error>);
/// A player's reply, and what its network thinks of the position.
type Response = (Reply, Option<Evaluation>);

/// What `player` says in each position, with no history.
fn ask(
    player: &Contender,
    positions: &[Position],
    seed: u64,
    threads: usize,
    monitor: &dyn Monitor,
) -> Result<SoFar<Vec<Response>>, Error> {
    let games =
        Vec::from_iter(positions.iter().map(|&start| Game::from_position(player.rules(), start)));
    let seeded =
        games.iter().zip(0..).map(|(game, index)| (game, random::derive_seed(seed, &[index])));
    let (crew, mut replies, mut failure) = (Crew::new(player.clone(), threads), Vec::new(), None);
    for batch in Vec::from_iter(seeded).chunks(if player.is_serial() { 1 } else { 1024 }) {
        match crew.replies(batch, monitor) {
            Ok(more) => replies.extend(more),
            Err(error) if replies.is_empty() => return Err(error),
            Err(error) => {
                failure = Some(error);
                break;
            }
        }
        let (done, all) = (replies.len(), games.len());
        monitor.advance(done as f64 / all as f64, &|| format!("{done} of {all} positions"));
    }
    let boards =
        games.iter().take_while(|_| failure.is_none() && !monitor.should_stop()).map(Game::board);
    let mut guesses = player.predict(&Vec::from_iter(boards))?.into_iter().flatten();
    Ok((replies.into_iter().map(|reply| (reply, guesses.next())).collect(), failure))
}

/// What `reply` costs. A forfeit costs as much as the worst of the `legal` moves.
fn cost(reply: Reply, legal: ActionSet, of: impl Fn(Action) -> Option<i8>) -> Option<i8> {
    reply.action.map_or_else(|| legal.into_iter().map(&of).max().flatten(), &of)
}

/// The mean, if there are some numbers and none is missing.
fn mean(numbers: impl Iterator<Item = Option<f64>>) -> Option<f64> {
    let numbers: Vec<f64> = numbers.collect::<Option<_>>()?;
    (!numbers.is_empty()).then(|| numbers.iter().sum::<f64>() / numbers.len() as f64)
}
