//! A player's distance from perfect play, measured against an endgame table or [`solved`] positions.

mod exam;
pub mod sample;
pub mod solved;
mod table;

pub use exam::{AccuracyReport, Exam, TableReport};
use oware_core::{Action, Game, Monitor, Position, Rules, random};
use oware_engine::{Contender, Crew, Error};
pub use table::{Accuracy, Mistake, SeedSummary, Summary};

/// The positions in a table's sample, unless another number is asked for. The shipped networks
/// may have learned from later ones.
pub const USUAL_POSITIONS: usize = 2000;
/// The most positions in a sample.
pub const MAX_POSITIONS: usize = 1_000_000;

/// The move of `player` in each position, with no history.
fn ask(
    player: &Contender,
    rules: Rules,
    positions: impl Iterator<Item = Position>,
    seed: u64,
    threads: usize,
    monitor: &dyn Monitor,
) -> Result<Vec<Action>, Error> {
    let games = Vec::from_iter(positions.map(|position| Game::from_position(rules, position)));
    let seeded =
        games.iter().zip(0..).map(|(game, index)| (game, random::derive_seed(seed, &[index])));
    Crew::new(player.clone(), threads).act(&Vec::from_iter(seeded), monitor)
}
