//! Maximum-likelihood Elo for many players, with intervals.

use std::f64::consts::LN_10;

use nalgebra::{DMatrix, DVector};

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
pub struct Elo {
    pub elo: f64,
    pub interval: [f64; 2],
}

/// Rates `players` players from the results of each pairing, which are for its first player.
///
/// The model is Bradley and Terry's, with a draw as half a win. The intervals use the sandwich
/// estimator over pairs of games, so they allow for draws and for lopsided openings.
pub fn rate(players: usize, results: &[([usize; 2], Tally)], anchor: usize) -> Vec<Elo> {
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

    let mut strength = DVector::zeros(players);
    for _ in 0..200 {
        let mut surplus = DVector::zeros(players);
        for pairing in &pairings {
            let points = pairing.surplus(&strength);
            surplus[pairing.first] += points;
            surplus[pairing.second] -= points;
        }
        // Newton's method, with short steps while it is far from the top.
        let step = inverse_information(&pairings, &strength, anchor) * surplus;
        strength += &step / step.amax().max(1.0);
        if step.amax() < 1e-7 {
            break;
        }
    }

    let inverse = inverse_information(&pairings, &strength, anchor);
    let rating = |player: usize| {
        let spread = |pairing: &Pairing| {
            let leverage = inverse[(player, pairing.first)] - inverse[(player, pairing.second)];
            leverage.powi(2) * pairing.scatter(&strength)
        };
        let elo = strength[player] * ELO_PER_LOGIT;
        let reach = Z_95 * pairings.iter().map(spread).sum::<f64>().sqrt() * ELO_PER_LOGIT;
        Elo { elo, interval: [elo - reach, elo + reach] }
    };
    (0..players).map(rating).collect()
}

struct Pairing {
    first: usize,
    second: usize,
    tally: Tally,
    virtual_draws: f64,
}

impl Pairing {
    fn expected(&self, strength: &DVector<f64>) -> f64 {
        1.0 / (1.0 + (strength[self.second] - strength[self.first]).exp())
    }

    /// The first player's points above expectation.
    fn surplus(&self, strength: &DVector<f64>) -> f64 {
        let expected = self.expected(strength);
        self.tally.games() as f64 * (self.tally.score() - expected)
            + self.virtual_draws * (0.5 - expected)
    }

    /// The variance of that surplus, as the pairs show it.
    fn scatter(&self, strength: &DVector<f64>) -> f64 {
        self.tally.scatter_about(2.0 * self.expected(strength)) + self.virtual_draws / 4.0
    }
}

/// The inverse of the Fisher information, with zeros in the anchor's row and column.
fn inverse_information(
    pairings: &[Pairing],
    strength: &DVector<f64>,
    anchor: usize,
) -> DMatrix<f64> {
    let mut matrix = DMatrix::from_diagonal_element(strength.len(), strength.len(), RIDGE);
    for pairing @ &Pairing { first, second, .. } in pairings {
        let expected = pairing.expected(strength);
        let weight =
            (pairing.tally.games() as f64 + pairing.virtual_draws) * expected * (1.0 - expected);
        for (one, other) in [(first, second), (second, first)] {
            matrix[(one, one)] += weight;
            matrix[(one, other)] -= weight;
        }
    }
    let free = matrix.remove_row(anchor).remove_column(anchor);
    // Rounding swallows the ridge only beside millions of games with no path to the anchor.
    let (rows, columns) = free.shape();
    let inverse = free.try_inverse().unwrap_or_else(|| DMatrix::zeros(rows, columns));
    inverse.insert_row(anchor, 0.0).insert_column(anchor, 0.0)
}
