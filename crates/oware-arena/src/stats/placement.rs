//! Finding one player's Elo against opponents whose Elo is known, and whom it should play next.

use super::{Elo, Tally, Z_95, boundary, score_from_elo};

/// As in [`rate`](super::rate), these keep a rating finite after a sweep.
const VIRTUAL_DRAWS: f64 = 0.5;
/// Until games show how their results scatter, they are taken to be this many tosses of a coin.
const PRIOR_GAMES: f64 = 16.0;
/// How far past the opponents a rating, or past a rating its interval, can lie.
const REACH: f64 = 1500.0;
/// Opponents are sought this far above and below the player, so that no one's style decides.
const STRADDLE: f64 = 90.0;
/// Stronger opponents are slower, so none is tried that is this far above the likely rating.
const LONGEST_LEAP: f64 = 600.0;

/// A player's results against each of some opponents.
#[derive(Clone, Debug)]
pub struct Placement {
    opponents: Vec<(f64, Tally)>,
}

impl Placement {
    /// No results yet, against opponents with these rising ratings.
    pub fn new(opponents: impl IntoIterator<Item = f64>) -> Self {
        Self { opponents: opponents.into_iter().map(|elo| (elo, Tally::default())).collect() }
    }

    /// Counts a pair of games by the player's margins.
    pub fn add(&mut self, opponent: usize, margins: [i8; 2]) {
        self.opponents[opponent].1.add(margins);
    }

    /// The results against `opponent`.
    pub fn tally(&self, opponent: usize) -> Tally {
        self.opponents[opponent].1
    }

    /// The games so far.
    pub fn games(&self) -> u64 {
        self.opponents.iter().map(|(_, tally)| tally.games()).sum()
    }

    /// The Elo at which the expected points are those scored. Its 95% interval is every Elo that a
    /// score test would not reject, given how much the pairs scatter.
    pub fn rating(&self) -> Elo {
        let [lowest, highest] = self.range();
        let &(most_met, _) = self
            .opponents
            .iter()
            .max_by_key(|(_, tally)| tally.games())
            .expect("there are opponents");
        let drawn = |elo| VIRTUAL_DRAWS * (0.5 - score_from_elo(elo - most_met));
        let elo = boundary(lowest, highest, |elo| self.surplus(elo) + drawn(elo) > 0.0);
        let prior = PRIOR_GAMES / 4.0;
        let dispersion = (self.scatter(elo) + prior) / (self.variance(elo) + prior);
        let is_plausible =
            |other| self.surplus(other).powi(2) <= Z_95.powi(2) * dispersion * self.variance(other);
        Elo { elo, interval: [-REACH, REACH].map(|reach| boundary(elo, elo + reach, is_plausible)) }
    }

    /// The opponents for the next pairs of games, on the way to an interval of `precision` on either
    /// side. There are none once it is reached, or once `most_games` have been played.
    ///
    /// Rounds grow, so that little is played before the player is roughly placed, and then much at once.
    pub fn next_round(&self, precision: f64, most_games: u64) -> Vec<usize> {
        let (played, [low, high]) = (self.games() / 2, self.rating().interval);
        let needed = match (high - low) / 2.0 / precision {
            _ if played < 16 => 8,
            ratio if ratio <= 1.0 => 0,
            ratio => ((played as f64 * (ratio * ratio - 1.0)) as u64).clamp(8, played.min(256)),
        };
        let pairs = needed.min(most_games.div_ceil(2).saturating_sub(played));
        let quantile = self.belief();
        let choose = |pair: u64| {
            let guess =
                quantile((pair as f64 + 0.5) / pairs as f64).min(quantile(0.5) + LONGEST_LEAP);
            let target = guess + if pair.is_multiple_of(2) { -STRADDLE } else { STRADDLE };
            let distance = |index: &usize| (self.opponents[*index].0 - target).abs();
            (0..self.opponents.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        (0..pairs).filter_map(choose).collect()
    }

    /// The quantiles of the rating's posterior, from a prior that is flat over the opponents' range.
    fn belief(&self) -> impl Fn(f64) -> f64 {
        const STEP: f64 = 10.0;
        let [lowest, highest] = [self.opponents[0].0, self.opponents[self.opponents.len() - 1].0];
        let grid = Vec::from_iter(
            (0..=((highest - lowest) / STEP) as u32).map(|step| lowest + STEP * f64::from(step)),
        );
        let fit = |&elo: &f64| {
            self.sum(elo, |tally, expected| {
                let (games, score) = (tally.games() as f64, tally.score());
                games * (score * expected.ln() + (1.0 - score) * (1.0 - expected).max(1e-300).ln())
            })
        };
        let fits = Vec::from_iter(grid.iter().map(fit));
        let best = fits.iter().copied().fold(f64::MIN, f64::max);
        let mut total = 0.0;
        let sums = Vec::from_iter(fits.iter().map(|fit| {
            total += (fit - best).exp();
            total
        }));
        move |share| grid[sums.partition_point(|&sum| sum < share * total)]
    }

    fn range(&self) -> [f64; 2] {
        [self.opponents[0].0 - REACH, self.opponents[self.opponents.len() - 1].0 + REACH]
    }

    /// Adds up a `term` of each opponent's results, and the score expected against it at `elo`.
    fn sum(&self, elo: f64, term: impl Fn(&Tally, f64) -> f64) -> f64 {
        let met = self.opponents.iter().filter(|(_, tally)| tally.games() > 0);
        met.map(|(opponent, tally)| term(tally, score_from_elo(elo - opponent))).sum()
    }

    /// The points above expectation.
    fn surplus(&self, elo: f64) -> f64 {
        self.sum(elo, |tally, expected| tally.games() as f64 * (tally.score() - expected))
    }

    /// Their variance, if games were independent and never drawn.
    fn variance(&self, elo: f64) -> f64 {
        self.sum(elo, |tally, expected| tally.games() as f64 * expected * (1.0 - expected))
    }

    /// Their variance, as the pairs show it.
    fn scatter(&self, elo: f64) -> f64 {
        self.sum(elo, |tally, expected| tally.scatter_about(2.0 * expected))
    }
}
