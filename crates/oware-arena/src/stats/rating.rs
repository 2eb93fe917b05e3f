//! Maximum-likelihood Elo for many players, with intervals.

use std::f64::consts::LN_10;

use super::{Tally, Z_95};

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// The drawn games that each player is credited with, shared among its opponents. They keep
/// ratings finite after a sweep. For two players this matches [`Tally::elo`].
const VIRTUAL_DRAWS: f64 = 0.5;
/// Ties players who have no path of games to the anchor, as after an early Ctrl-C.
const RIDGE: f64 = 1e-9;

/// A player's Elo above the anchor, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Rating {
    pub elo: f64,
    pub interval: [f64; 2],
}

type Matrix = Vec<Vec<f64>>;

/// Rates `players` players from the results of each pairing, which are for its first player.
///
/// The model is Bradley and Terry's, with a draw as half a win. The intervals use the sandwich
/// estimator over pairs of games, so they allow for draws and for lopsided openings.
pub fn rate(players: usize, results: &[([usize; 2], Tally)], anchor: usize) -> Vec<Rating> {
    let played: Vec<_> = results.iter().filter(|(_, tally)| tally.games() > 0).collect();
    let mut opponents = vec![0.0; players];
    played.iter().flat_map(|(pairing, _)| pairing).for_each(|&player| opponents[player] += 1.0);
    let pairings: Vec<Pairing> = (played.iter())
        .map(|&&([first, second], tally)| {
            let virtual_draws =
                VIRTUAL_DRAWS * f64::midpoint(1.0 / opponents[first], 1.0 / opponents[second]);
            Pairing { first, second, tally, virtual_draws }
        })
        .collect();

    let mut strength = vec![0.0; players];
    for _ in 0..200 {
        let mut surplus = vec![0.0; players];
        for pairing in &pairings {
            let points = pairing.surplus(&strength);
            surplus[pairing.first] += points;
            surplus[pairing.second] -= points;
        }
        let step: Vec<f64> = inverse_information(&pairings, &strength, anchor)
            .iter()
            .map(|row| dot(row, &surplus))
            .collect();
        // Newton's method, with short steps while it is far from the top.
        let longest = step.iter().fold(0.0, |longest: f64, change| longest.max(change.abs()));
        strength
            .iter_mut()
            .zip(step)
            .for_each(|(strength, change)| *strength += change / longest.max(1.0));
        if longest < 1e-7 {
            break;
        }
    }

    let rating = |(row, strength_here): (Vec<f64>, &f64)| {
        let spread = |pairing: &Pairing| {
            (row[pairing.first] - row[pairing.second]).powi(2) * pairing.scatter(&strength)
        };
        let (elo, reach) = (
            strength_here * ELO_PER_LOGIT,
            Z_95 * pairings.iter().map(spread).sum::<f64>().sqrt() * ELO_PER_LOGIT,
        );
        Rating { elo, interval: [elo - reach, elo + reach] }
    };
    inverse_information(&pairings, &strength, anchor)
        .into_iter()
        .zip(&strength)
        .map(rating)
        .collect()
}

struct Pairing {
    first: usize,
    second: usize,
    tally: Tally,
    virtual_draws: f64,
}

impl Pairing {
    fn expected(&self, strength: &[f64]) -> f64 {
        1.0 / (1.0 + (strength[self.second] - strength[self.first]).exp())
    }

    /// The first player's points above expectation.
    fn surplus(&self, strength: &[f64]) -> f64 {
        let expected = self.expected(strength);
        self.tally.games() as f64 * (self.tally.score() - expected)
            + self.virtual_draws * (0.5 - expected)
    }

    /// The variance of that surplus, as the pairs show it.
    fn scatter(&self, strength: &[f64]) -> f64 {
        let expected = 2.0 * self.expected(strength);
        let pairs = self.tally.pentanomial.iter().zip(0..);
        let seen: f64 = pairs
            .map(|(&count, half_points)| {
                count as f64 * (f64::from(half_points) / 2.0 - expected).powi(2)
            })
            .sum();
        seen + self.virtual_draws / 4.0
    }
}

/// The inverse of the Fisher information, with zeros in the anchor's row and column.
fn inverse_information(pairings: &[Pairing], strength: &[f64], anchor: usize) -> Matrix {
    let players = strength.len();
    let mut matrix = vec![vec![0.0; players]; players];
    for pairing in pairings {
        let (expected, &Pairing { first, second, .. }) = (pairing.expected(strength), pairing);
        let weight =
            (pairing.tally.games() as f64 + pairing.virtual_draws) * expected * (1.0 - expected);
        for (row, column, sign) in [
            (first, first, 1.0),
            (second, second, 1.0),
            (first, second, -1.0),
            (second, first, -1.0),
        ] {
            if row != anchor && column != anchor {
                matrix[row][column] += sign * weight;
            }
        }
    }
    // Gauss-Jordan elimination in place. The matrix is positive definite, so it needs no pivoting.
    for pivot in (0..players).filter(|&pivot| pivot != anchor) {
        let scale = 1.0 / (std::mem::replace(&mut matrix[pivot][pivot], 1.0) + RIDGE);
        let pivot_row: Vec<f64> = matrix[pivot].iter().map(|entry| entry * scale).collect();
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}
