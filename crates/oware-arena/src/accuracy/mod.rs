//! A player's distance from perfect play, measured against an endgame table or [`solved`] positions.

mod exam;
pub mod sample;
pub mod shipped;
pub mod solved;
mod table;

pub use exam::{AccuracyReport, Exam, TableReport};
use oware_core::{Action, Evaluation, Game, Monitor, Position, random};
use oware_engine::{Contender, Crew, Error};
pub use table::{Accuracy, Mistake, SeedSummary, Summary};

/// The positions in a table's sample, unless another number is asked for. The shipped networks
/// may have learned from later ones.
pub const USUAL_POSITIONS: usize = 2000;
/// The most positions in a sample.
pub const MAX_POSITIONS: usize = 1_000_000;

/// The move of `player` in each position, with no history, and what its network thinks there.
fn ask(
    player: &Contender,
    positions: &[Position],
    seed: u64,
    threads: usize,
    monitor: &dyn Monitor,
) -> Result<Vec<(Action, Option<Evaluation>)>, Error> {
    let games =
        Vec::from_iter(positions.iter().map(|&start| Game::from_position(player.rules(), start)));
    let seeded =
        games.iter().zip(0..).map(|(game, index)| (game, random::derive_seed(seed, &[index])));
    let actions = Crew::new(player.clone(), threads).act(&Vec::from_iter(seeded), monitor)?;
    let boards = games.iter().take_while(|_| !monitor.should_stop()).map(Game::board);
    let mut guesses = player.predict(&Vec::from_iter(boards))?.into_iter().flatten();
    Ok(actions.into_iter().map(|action| (action, guesses.next())).collect())
}

/// The mean, if there are some numbers and none is missing.
fn mean(numbers: impl Iterator<Item = Option<f64>>) -> Option<f64> {
    let numbers: Vec<f64> = numbers.collect::<Option<_>>()?;
    (!numbers.is_empty()).then(|| numbers.iter().sum::<f64>() / numbers.len() as f64)
}
