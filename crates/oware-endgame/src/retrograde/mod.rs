//! Solving one layer: all boards with the same number of seeds.
//!
//! A capture leads to a layer that is already solved, and a quiet move stays in this one. For each
//! level of gain, from the highest down, two sets of boards then grow in turn:
//!
//! - The mover *secures* the level, by a capture or by a quiet move to a board that concedes it.
//! - The mover *concedes* it, since every move lets the opponent secure it.
//!
//! A board joins each set once, and only then tells the boards that lead to it. The sets grow in
//! waves, so the move that secures a level is also the quickest way to the next capture.

mod exits;
mod solved;
mod waves;

use std::{
    io,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use oware_core::{Action, Rules, SyncMonitor};
use oware_host::Slab;
pub use solved::SolvedLayers;

use crate::{
    Bounds,
    index::{self, Walk},
    is_exact,
};

/// The bits of a board's two bytes that are below their level.
const LOW_BITS: u32 = 3;
const LOW_MASK: u8 = 7;
/// The work of telling a board's predecessors, where looking at its captures is 1.
const WAVE_WORK: u64 = 2;

/// Turns the mover's net seeds into levels from 0 to `seeds`, and back.
#[derive(Clone, Copy)]
struct Scale {
    rules: Rules,
    seeds: u8,
}

impl Scale {
    #[inline(always)]
    fn level(self, net_seeds: i8) -> u8 {
        // An endless game is worth 0, or can't happen. Elsewhere it is the worst case for both.
        if is_exact(self.rules) {
            net_seeds.max(0) as u8
        } else {
            (net_seeds + self.seeds as i8) as u8 / 2
        }
    }

    #[inline(always)]
    fn bounds(self, secured: u8, conceded: u8) -> Bounds {
        let [secured, conceded, seeds] = [secured, conceded, self.seeds].map(|count| count as i8);
        if is_exact(self.rules) {
            Bounds { lower: secured - conceded, upper: secured - conceded }
        } else {
            Bounds { lower: 2 * secured - seeds, upper: seeds - 2 * conceded }
        }
    }
}

/// What the threads of a build share.
#[derive(Clone, Copy)]
pub struct Tracker<'a> {
    pub monitor: &'a SyncMonitor<'a>,
    /// Counts the work done, towards [`Layer::work`].
    pub work: &'a AtomicU64,
}

impl Tracker<'_> {
    /// Counts `work`, and says whether to go on.
    fn report(&self, work: u64) -> Option<()> {
        self.work.fetch_add(work, Relaxed);
        (!self.monitor.should_stop()).then_some(())
    }
}

pub struct Layer {
    scale: Scale,
    walk: Walk,
    /// For each board, the level that it secures so far, and with which action.
    pub secured: Slab,
    /// The level that its captures concede, and how many quiet moves may still do better.
    pub conceded: Slab,
    /// The steps taken: first the captures, and then one for each level.
    pub steps: u8,
}

impl Layer {
    pub fn new(rules: Rules, seeds: u8) -> io::Result<Self> {
        let bytes = || Slab::zeroed(index::count(seeds) as usize);
        let (scale, walk) = (Scale { rules, seeds }, Walk::new(seeds));
        Ok(Self { scale, walk, secured: bytes()?, conceded: bytes()?, steps: 0 })
    }

    /// About the most bytes that solving it takes, with the boards of its largest wave.
    pub fn memory(rules: Rules, seeds: u8) -> u64 {
        index::count(seeds) * if is_exact(rules) { 3 } else { 4 }
    }

    /// About the most work that its steps report.
    pub fn work(rules: Rules, seeds: u8) -> u64 {
        index::count(seeds) * (1 + WAVE_WORK * if is_exact(rules) { 1 } else { 2 })
    }

    pub fn is_solved(&self) -> bool {
        self.steps > self.scale.seeds
    }

    /// Takes the next step on the current thread pool. If it is stopped, the layer is spoiled.
    pub fn step(&mut self, below: &SolvedLayers, tracker: Tracker) -> Option<()> {
        match self.steps {
            0 => self.find_exits(below, tracker)?,
            steps => self.settle(self.scale.seeds + 1 - steps, tracker)?,
        }
        self.steps += 1;
        Some(())
    }

    /// The bounds of the boards at `places`, and the actions that secure them, once it is solved.
    #[inline(always)]
    pub fn results(
        &self,
        places: std::ops::Range<usize>,
    ) -> impl Iterator<Item = (Bounds, Action)> {
        let (scale, secured, conceded) =
            (self.scale, &self.secured[places.clone()], &self.conceded[places]);
        secured.iter().zip(conceded).map(move |(&secured, &conceded)| {
            let conceded = if conceded & LOW_MASK == 0 { conceded >> LOW_BITS } else { 0 };
            let action = Action::new((secured & LOW_MASK).into()).unwrap_or(Action::ALL[0]);
            (scale.bounds(secured >> LOW_BITS, conceded), action)
        })
    }
}
