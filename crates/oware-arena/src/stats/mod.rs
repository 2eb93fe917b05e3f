//! Scores, intervals and Elo. `docs/how/statistics.md` explains the methods.

mod placement;
mod proportion;
mod rating;
mod sprt;
mod tally;

pub use placement::Placement;
pub use proportion::clustered_interval;
pub use rating::{Elo, rate};
pub use sprt::{Decision, Sprt, SprtReport};
pub use tally::Tally;

/// The standard normal's two-sided 95% point.
const Z_95: f64 = 1.959_964;

/// The Elo difference at which the expected score is `score`.
pub fn elo_from_score(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// The expected score at this Elo difference.
pub fn score_from_elo(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The point between `inside` and `outside` where `holds` stops being true.
fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..50 {
        let middle = f64::midpoint(inside, outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside
}
