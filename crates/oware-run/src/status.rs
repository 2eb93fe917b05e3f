//! A run in progress, in one line.

use std::fmt;

use oware_core::text::compact;

use crate::Metrics;

/// The latest iteration, with the latest measurement of strength and when that was made.
#[derive(Clone, Debug, Default)]
pub struct Status {
    latest: Metrics,
    strength: Option<String>,
}

impl Status {
    /// Takes in an iteration.
    pub fn update(&mut self, metrics: &Metrics) {
        let rating = metrics.rating.map(|rating| format!("{:.0} Elo", rating.elo));
        let score = metrics
            .strength
            .as_ref()
            .map(|found| format!("{:.0}% vs {}", 100.0 * found.score, found.opponent));
        let measured =
            rating.or(score).map(|figure| format!("{figure} at {:.0}s", metrics.seconds));
        (self.latest, self.strength) = (metrics.clone(), measured.or(self.strength.take()));
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Metrics { seconds, games, losses, simulations_per_second, .. } = self.latest;
        write!(f, "{seconds:.0}s | {} games | ", compact(games as f64))?;
        self.strength.iter().try_for_each(|strength| write!(f, "{strength} | "))?;
        losses.iter().try_for_each(|loss| {
            write!(f, "loss {:.2} policy, {:.2} value | ", loss.policy_loss, loss.value_loss)
        })?;
        write!(f, "{} sims/s", compact(simulations_per_second))
    }
}
