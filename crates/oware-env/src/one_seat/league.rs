//! Opponents, and drawing one for each game.

use oware_core::{Action, Monitor, random::Stream};
use rand::{RngExt, distr::weighted::WeightedIndex};

use super::Turns;
use crate::Error;

/// Any error of an opponent's.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Whoever has the other seat. Any player is one, as a `Crew` of `oware-engine`.
pub trait Opponent {
    /// A move for each of `turns`. Once `monitor` says so, the answer is not used.
    fn reply(&self, turns: &mut Turns, monitor: &dyn Monitor) -> Result<Vec<Action>, Failure>;
}

/// Opponents, of which each game draws one.
pub struct League<O> {
    members: Vec<(O, f64)>,
    odds: WeightedIndex<f64>,
}

impl<O> League<O> {
    /// A league of one.
    pub fn of(opponent: O) -> Self {
        Self::weighted(vec![(opponent, 1.0)]).expect("one is a valid weight")
    }

    /// A league whose members are drawn in proportion to their weights.
    pub fn weighted(members: Vec<(O, f64)>) -> Result<Self, Error> {
        let weights = members.iter().map(|&(_, weight)| weight);
        let is_finite = weights.clone().sum::<f64>().is_finite();
        let odds = is_finite.then(|| WeightedIndex::new(weights).ok()).flatten();
        Ok(Self { odds: odds.ok_or(Error::League)?, members })
    }

    /// Each opponent, with its weight.
    pub fn members(&self) -> &[(O, f64)] {
        &self.members
    }

    pub(super) fn draw(&self, stream: impl FnOnce() -> Stream) -> u32 {
        if self.members.len() == 1 { 0 } else { stream().sample(&self.odds) as u32 }
    }
}
