//! What a trainer tells its listener.

use oware_core::text::compact;
use oware_net::Checkpoint;
use oware_run::Metrics;

/// Something that has happened in a run.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// An iteration has finished.
    Iteration(Box<Metrics>),
    /// The network after the iteration that is reported next, if [asked for](crate::Trainer::send_checkpoints).
    Checkpoint(Box<Checkpoint>),
    /// The network's strength is about to be measured, before its iteration is reported.
    Measuring,
    /// The closing rating has come this far, from 0 to 1, and reads like this so far.
    Rating(f64, String),
    /// Something went wrong that doesn't stop the run.
    Warning(String),
}

/// Puts a run in one line: its latest iteration, and its latest measurement of strength.
#[derive(Clone, Debug, Default)]
pub struct Status {
    strength: String,
}

impl Status {
    /// Takes in an iteration, and returns the line.
    pub fn update(&mut self, metrics: &Metrics) -> String {
        let Metrics { seconds, games, losses, rating, strength, .. } = metrics;
        let score = strength
            .as_ref()
            .map(|found| format!("{:.0}% vs {}", 100.0 * found.score, found.opponent));
        if let Some(figure) = rating.map(|rating| format!("{:.0} Elo", rating.elo)).or(score) {
            self.strength = format!("{figure} at {seconds:.0}s | ");
        }
        let loss = losses.map(|loss| {
            format!("loss {:.2} policy, {:.2} value | ", loss.policy_loss, loss.value_loss)
        });
        let [games, speed] = [*games as f64, metrics.simulations_per_second].map(compact);
        format!(
            "{seconds:.0}s | {games} games | {}{}{speed} sims/s",
            self.strength,
            loss.unwrap_or_default()
        )
    }
}
