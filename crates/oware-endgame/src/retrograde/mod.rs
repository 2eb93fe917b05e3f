//! Solving one layer: all boards with the same number of seeds.
//!
//! A capture leads to a layer that is already solved, and a quiet move stays in this one. Each board
//! has two levels of gain, which start from what its captures give and then only rise:
//!
//! - The mover *secures* the most that any move makes the opponent concede.
//! - The mover *concedes* the least that any move lets the opponent secure.
//!
//! A step raises one kind from the other, until nothing changes. A level is first reached by its
//! quickest way to a capture, and that move is kept. No step reads what it writes, so the result is
//! the same on any number of threads.
//!
//! While many boards change, a step [sweeps](sweep) the layer, 64 boards to a word. Once few do, it
//! visits only the predecessors of that [frontier].

mod exits;
mod frontier;
mod grid;
mod moves;
mod planes;
mod shuffle;
mod solved;
mod sweep;

use std::{
    io,
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use grid::{Grid, Spot};
use moves::Moves;
use oware_core::{Action, Rules, SyncMonitor};
use planes::Planes;
use shuffle::Shuffler;
pub use solved::{Below, UpperBounds};

use crate::{Bounds, file::Code, index, is_exact};

const ACTION_BITS: usize = 3;
const ACTION_MASK: u8 = (1 << ACTION_BITS) - 1;
/// A board of a frontier costs about as much as this many in a sweep of one plane.
const FRONTIER_COST: u64 = 1024;
/// The work of a board's captures, and of all its steps, where one sweep is 1.
const EXIT_WORK: u64 = 8;
const STEP_WORK: u64 = 56;

/// Turns the mover's net seeds into levels from 0 to the layer's ceiling, and back.
#[derive(Clone, Copy)]
struct Scale {
    rules: Rules,
    ceiling: u8,
}

impl Scale {
    #[inline(always)]
    fn level(self, net_seeds: i8) -> u8 {
        // An endless game is worth 0, or can't happen. Elsewhere it is the worst case for both.
        if is_exact(self.rules) {
            (net_seeds.max(0) as u8).min(self.ceiling)
        } else {
            (net_seeds + self.ceiling as i8) as u8 / 2
        }
    }

    #[inline(always)]
    fn bounds(self, secured: u8, conceded: u8) -> Bounds {
        let [secured, conceded, seeds] = [secured, conceded, self.ceiling].map(|count| count as i8);
        if is_exact(self.rules) {
            Bounds { lower: secured - conceded, upper: secured - conceded }
        } else {
            Bounds { lower: 2 * secured - seeds, upper: seeds - 2 * conceded }
        }
    }

    fn bits(self) -> usize {
        (self.ceiling | 1).ilog2() as usize + 1
    }

    /// The bit of a note at which its cap starts. Under exact rules a board that secures anything
    /// concedes nothing, so it never needs both an action and a cap, and they share their bits.
    fn cap_shift(self) -> usize {
        if is_exact(self.rules) { 0 } else { ACTION_BITS }
    }

    fn frontier_limit(self, seeds: u8) -> usize {
        (index::count(seeds) / FRONTIER_COST) as usize * self.bits()
    }

    fn note_bits(self) -> usize {
        (self.cap_shift() + self.bits()).max(ACTION_BITS)
    }
}

/// Which level a step raises.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    Concede,
    Secure,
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
    grid: Grid,
    secured: Planes,
    conceded: Planes,
    /// For each board, the action that secures its level; and its cap, which is the most that its
    /// captures let it concede.
    notes: Planes,
    /// The most boards in a frontier. After a step that raises more, the next one sweeps.
    frontier_limit: usize,
    shuffler: Shuffler,
}

impl Layer {
    pub fn new(rules: Rules, code: Code) -> io::Result<Self> {
        let (scale, grid) = (Scale { rules, ceiling: code.ceiling }, Grid::new(code.seeds));
        let planes = |bits| Planes::zeroed(grid.cells(), bits);
        Ok(Self {
            secured: planes(scale.bits())?,
            conceded: planes(scale.bits())?,
            notes: planes(scale.note_bits())?,
            frontier_limit: scale.frontier_limit(code.seeds),
            shuffler: Shuffler::new(),
            scale,
            grid,
        })
    }

    /// About the most bytes that solving it takes.
    pub fn memory(rules: Rules, code: Code) -> u64 {
        /// For each row of pits: the row itself, the moves made against it, and its padding.
        const ROW_BYTES: u64 = 100;
        let (scale, boards) = (Scale { rules, ceiling: code.ceiling }, index::count(code.seeds));
        let planes = boards * (2 * scale.bits() + scale.note_bits()) as u64 / 8;
        let frontiers = (3 * scale.frontier_limit(code.seeds) * size_of::<Spot>()) as u64;
        planes + frontiers + ROW_BYTES * index::rows_below(code.seeds + 1) as u64
    }

    /// About the work that solving so many boards reports.
    pub fn work(boards: u64) -> u64 {
        boards * (EXIT_WORK + STEP_WORK)
    }

    /// Solves it on the current thread pool. If it is stopped, the layer is spoiled.
    pub fn solve(&mut self, below: &Below, tracker: Tracker) -> Option<()> {
        let moves = Moves::new(self.scale.rules, &self.grid, tracker)?;
        self.find_exits(&moves, below, tracker)?;
        let mut frontier = self.sweep(Step::Concede, &moves, tracker)?;
        for step in [Step::Secure, Step::Concede].into_iter().cycle() {
            frontier = match frontier {
                Some(boards) if boards.is_empty() => break,
                Some(boards) => self.advance(step, &boards, tracker)?,
                None => self.sweep(step, &moves, tracker)?,
            };
        }
        Some(())
    }

    /// The bounds of the boards at `places`, and the actions that secure them, once it is solved.
    #[inline(always)]
    pub fn results(&self, places: Range<usize>) -> impl Iterator<Item = (Bounds, Action)> {
        let (scale, runs) = (self.scale, self.grid.runs(places));
        let [secured, conceded, notes] =
            [&self.secured, &self.conceded, &self.notes].map(|planes| planes.bytes(&runs));
        secured.into_iter().zip(conceded).zip(notes).map(move |((secured, conceded), note)| {
            let action = Action::new((note & ACTION_MASK).into()).unwrap_or(Action::ALL[0]);
            (scale.bounds(secured, conceded), action)
        })
    }
}

/// The lanes whose bits are set.
#[inline(always)]
fn lanes(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lane)
    })
}

#[cfg(test)]
mod tests {
    use oware_core::Unwatched;

    use super::*;
    use crate::Table;

    #[test]
    fn sweeps_frontiers_and_both_shufflers_give_the_same_values_and_moves() {
        const SEEDS: u8 = 9;
        for rules in Rules::ALL {
            let table = Table::build(rules, SEEDS - 1, 0, &Unwatched).unwrap().unwrap();
            let mut uppers = UpperBounds::below(rules, SEEDS).unwrap();
            uppers.load(&table, &|| false).unwrap();
            let solve = |frontier_limit, shuffler| {
                let layer = Layer::new(rules, Code::new(rules, SEEDS, SEEDS)).unwrap();
                let mut layer = Layer { frontier_limit, shuffler, ..layer };
                let tracker = Tracker { monitor: &|| false, work: &0.into() };
                let (file, layouts) = (table.contents().bytes(), table.contents().layouts());
                layer.solve(&Below { file, layouts, uppers: &uppers }, tracker).unwrap();
                Vec::from_iter(layer.results(0..index::count(SEEDS) as usize))
            };
            let swept = solve(0, Shuffler::new());
            assert!(swept == solve(usize::MAX, Shuffler::new()), "{rules}");
            assert!(swept == solve(0, Shuffler::Portable), "{rules}");
        }
    }
}
