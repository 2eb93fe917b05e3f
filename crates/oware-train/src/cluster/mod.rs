//! Having a run's games played elsewhere, ahead of need.
//!
//! Games are ordered by number, as the learner advances, and are taken in that order. So the
//! learner sets the pace, no sample is staler than the config allows, and a run's result doesn't
//! depend on who played what, or how often.

mod link;

use std::{
    collections::{BTreeMap, VecDeque},
    ops::Range,
    sync::Arc,
    time::Instant,
};

use link::Frame;
pub use link::Link;
use oware_net::Weights;
use oware_run::{Delivery, Length};
use oware_selfplay::{Order, Trajectory};

use crate::{Error, iteration::Iteration};

/// Enough that workers always have the next one in hand. More would only send more weights.
const ORDERS_IN_FLIGHT: u64 = 3;
/// Damage that comes this often in a row will not stop by itself.
const MAX_DAMAGED_IN_A_ROW: u32 = 20;

struct Placed {
    order: Order,
    /// Kept for asking again.
    bytes: Arc<Vec<u8>>,
    /// The iteration that would have used these weights in a local run.
    iteration: u64,
}

pub struct Cluster {
    link: Link,
    /// The orders with games still to be taken, oldest first.
    placed: VecDeque<Placed>,
    arrived: BTreeMap<u64, Trajectory>,
    damaged_in_a_row: u32,
}

impl Cluster {
    pub fn new(link: Link) -> Self {
        Self { link, placed: VecDeque::new(), arrived: BTreeMap::new(), damaged_in_a_row: 0 }
    }

    /// Whether some of its workers want the learner's cores.
    pub fn is_local(&self) -> bool {
        self.link.is_local
    }

    /// Orders the games of `now`, and of as many later iterations as may be played with `weights`.
    pub fn order(&mut self, now: &Iteration, weights: &Weights) {
        // A young network changes fastest.
        let staleness = now.config.cluster.max_staleness.min(now.number / 2);
        let each = now.config.selfplay.games;
        let last = match now.config.length {
            Length::Iterations(total) => total,
            _ => u64::MAX,
        };
        loop {
            let from = self.placed.back().map_or(now.number, |last| last.order.games().end / each);
            let to = last.min(from + staleness / ORDERS_IN_FLIGHT);
            if from > to || to > now.number + staleness {
                return;
            }
            let seeds = (from..=to).flat_map(|number| Iteration { number, ..*now }.seeds());
            let (variant, settings) = (now.config.variant(), now.settings());
            let order = Order { variant, settings, first: from * each, seeds: seeds.collect() };
            let bytes = Arc::new(order.to_bytes(weights));
            self.link.send(Frame { games: order.games(), body: bytes.clone() });
            self.placed.push_back(Placed { order, bytes, iteration: now.number });
        }
    }

    /// Waits for the games of `now`, which must have been ordered. Returns `None` if stopped,
    /// or if the link has long been silent.
    pub fn take(&mut self, now: &Iteration) -> Result<Option<(Vec<Trajectory>, Delivery)>, Error> {
        let each = now.config.selfplay.games;
        let wanted = now.number * each..(now.number + 1) * each;
        let (began, mut delivery) = (Instant::now(), Delivery::default());
        while (self.arrived.range(wanted.clone()).count() as u64) < each {
            let Some(frame) = self.link.receive(now.monitor)? else { return Ok(None) };
            self.accept(frame, &wanted, &mut delivery)?;
        }
        delivery.waiting_seconds = began.elapsed().as_secs_f64();
        delivery.staleness = now.number - self.placed[0].iteration;
        self.placed.pop_front_if(|placed| placed.order.games().end == wanted.end);
        let later = self.arrived.split_off(&wanted.end);
        Ok(Some((std::mem::replace(&mut self.arrived, later).into_values().collect(), delivery)))
    }

    fn accept(
        &mut self,
        Frame { games, body }: Frame,
        wanted: &Range<u64>,
        delivery: &mut Delivery,
    ) -> Result<(), Error> {
        let is_new = |game: &u64| *game >= wanted.start && !self.arrived.contains_key(game);
        let placed = self.placed.iter().find(|placed| placed.order.games().contains(&games.start));
        let Some(placed) = placed.filter(|_| games.clone().any(|game| is_new(&game))) else {
            delivery.duplicate_batches += 1;
            return Ok(());
        };
        match placed.order.receive(games.clone(), &body) {
            Ok(played) => {
                self.damaged_in_a_row = 0;
                self.arrived.extend(games.zip(played).filter(|(game, _)| *game >= wanted.start));
            }
            Err(problem) if self.damaged_in_a_row + 1 >= MAX_DAMAGED_IN_A_ROW => {
                return Err(Error::Cluster(format!(
                    "{MAX_DAMAGED_IN_A_ROW} batches in a row were refused, the last because {problem}"
                )));
            }
            Err(_) => {
                self.damaged_in_a_row += 1;
                delivery.damaged_batches += 1;
                self.link.send(Frame { games, body: placed.bytes.clone() });
            }
        }
        Ok(())
    }
}
