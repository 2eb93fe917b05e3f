//! Drawing positions uniformly from a table.

use std::ops::RangeInclusive;

use oware_core::{Board, Monitor, SEEDS, random};
use oware_host::parallel;
use rand::RngExt;
use rayon::prelude::*;

use crate::{Error, Table, index, is_exact};

/// The boards that come from one random stream.
const CHUNK: usize = 1 << 12;
/// After this many draws in a row that won't do, there is taken to be none that will.
const PATIENCE: usize = 100_000;

/// Which positions a sample is drawn from.
#[derive(Clone, Debug)]
pub struct Population {
    /// Their seeds in play.
    pub seeds: RangeInclusive<u8>,
    /// Only those that are [held out](Board::is_held_out), or only the others.
    pub held_out: Option<bool>,
}

impl Table {
    /// Draws `count` unfinished positions with replacement. Every way to fill the pits and the stores
    /// is as likely, whether or not play can reach it, but under exact rules only those that it
    /// [decides](Self::decides). They depend on `seed` and not on the threads.
    ///
    /// If `monitor` stops it, there are none.
    pub fn sample(
        &self,
        count: usize,
        population: &Population,
        seed: u64,
        threads: usize,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Board>, Error> {
        let (rules, (fewest, most)) = (self.rules(), population.seeds.clone().into_inner());
        let nothing = || Error::NothingToSample { fewest, most, reach: self.seeds() };
        // The positions up to and including each pair of a layer and a store.
        let (mut total, mut groups) = (0, Vec::new());
        for seeds in (fewest..=most).filter(|&seeds| self.holds(seeds)) {
            for store in 0..=SEEDS - seeds {
                let board = index::board(&index::unrank(index::first(seeds)), store);
                let is_live = |board: Board| {
                    !(rules.has_cycles() && board.has_majority())
                        && (self.decides(board) || !is_exact(rules))
                };
                if board.is_some_and(is_live) {
                    total += index::count(seeds);
                    groups.push((total, seeds, store));
                }
            }
        }
        if total == 0 || most > self.seeds() {
            return Err(nothing());
        }
        let draw = |stream: &mut random::Stream| {
            let drawn = stream.random_range(0..total);
            let (end, seeds, store) = groups[groups.partition_point(|group| group.0 <= drawn)];
            index::board(&index::unrank(index::first(seeds + 1) - (end - drawn)), store).filter(
                |board| {
                    !board.legal_actions(rules).is_empty()
                        && population.held_out.is_none_or(|wanted| board.is_held_out() == wanted)
                },
            )
        };
        let mut boards = vec![Board::START; count];
        let outcome = parallel::run(threads, monitor, |monitor| {
            boards.par_chunks_mut(CHUNK).enumerate().try_for_each(|(chunk, boards)| {
                let mut stream = random::stream(seed, &[chunk as u64]);
                for board in boards.iter_mut().take_while(|_| !monitor.should_stop()) {
                    *board = (0..PATIENCE).find_map(|_| draw(&mut stream)).ok_or_else(nothing)?;
                }
                Ok(())
            })
        })?;
        outcome.map(|()| if monitor.should_stop() { Vec::new() } else { boards })
    }
}
