//! A match's results, counted by pairs of games.

use super::{Z_95, boundary, elo_from_score};

/// Wins, draws and losses. The two games of an opening are correlated, so the pair is the unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// The pairs that gave 0, ½, 1, 1½ and 2 points.
    pub pentanomial: [u64; 5],
}

impl Tally {
    /// Counts a pair of games by their margins.
    pub fn add(&mut self, margins: [i8; 2]) {
        let [first, second] = margins.map(|margin| (margin.signum() + 1) as usize);
        self.pentanomial[first + second] += 1;
        for half_points in [first, second] {
            *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
        }
    }

    /// The same results for the opponent.
    pub fn reversed(mut self) -> Self {
        self.pentanomial.reverse();
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    /// The games played.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, from 0 to 1. With no games it is a half.
    pub fn score(&self) -> f64 {
        match self.games() {
            0 => 0.5,
            games => (self.wins as f64 + self.draws as f64 / 2.0) / games as f64,
        }
    }

    /// The 95% interval of the score: every mean that a likelihood-ratio test would not reject.
    pub fn score_interval(&self) -> [f64; 2] {
        let score = self.score();
        let plausible = |mean| self.evidence_against(mean) <= Z_95 * Z_95 / 2.0;
        // The test is asymptotic, and too narrow when nearly all pairs are alike. So also allow for
        // the worst result at the rate at which it would go unseen in 2.5% of matches.
        let seen = 0.025f64.powf(2.0 / self.games() as f64);
        [
            boundary(score, 0.0, plausible).min(score * seen),
            boundary(score, 1.0, plausible).max(1.0 - (1.0 - score) * seen),
        ]
    }

    /// The Elo difference. A clean sweep counts as a quarter of a point short, to keep it finite.
    pub fn elo(&self) -> f64 {
        self.bounded_elo(self.score())
    }

    /// The 95% interval of the Elo difference, bounded in the same way.
    pub fn elo_interval(&self) -> [f64; 2] {
        self.score_interval().map(|score| self.bounded_elo(score))
    }

    /// The sum over pairs of the squared distance of their points from `expected`.
    pub(super) fn scatter_about(&self, expected: f64) -> f64 {
        let square = |(&count, half_points): (&u64, u8)| {
            count as f64 * (f64::from(half_points) / 2.0 - expected).powi(2)
        };
        self.pentanomial.iter().zip(0..).map(square).sum()
    }

    fn bounded_elo(&self, score: f64) -> f64 {
        let edge = 0.25 / self.games().max(1) as f64;
        elo_from_score(score.clamp(edge, 1.0 - edge))
    }

    /// How much less likely, in nats, the results are under the best distribution of pair scores
    /// with this `mean` than under the best of all (Owen's empirical likelihood).
    pub(super) fn evidence_against(&self, mean: f64) -> f64 {
        let seen = || (0..5).filter(|&points| self.pentanomial[points] > 0);
        let terms =
            || seen().map(|points| (self.pentanomial[points] as f64, points as f64 / 4.0 - mean));
        let rising = |tilt: f64| {
            terms().map(|(count, gap)| count * gap / (1.0 + tilt * gap)).sum::<f64>() > 0.0
        };
        let reach = 1.0 - 1e-12;
        let tilt = boundary(-reach / (1.0 - mean).max(1e-12), reach / mean.max(1e-12), rising);
        terms().map(|(count, gap)| count * (tilt * gap).ln_1p()).sum()
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |total, tally| Self {
            wins: total.wins + tally.wins,
            draws: total.draws + tally.draws,
            losses: total.losses + tally.losses,
            pentanomial: std::array::from_fn(|points| {
                total.pentanomial[points] + tally.pentanomial[points]
            }),
        })
    }
}
