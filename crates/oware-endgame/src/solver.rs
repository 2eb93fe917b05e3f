//! Solving one layer: all boards with the same number of seeds.
//!
//! A capture leads to a layer that is already solved, and any other move stays in this one. So each
//! board is given the best of its moves, again whenever one of those changes, until none does.
//!
//! Starting from the widest bounds, that finds what each side can force in finitely many moves.
//! Starting from zero, it finds the exact value where an endless game is worth zero or is impossible.
//! Either way the result doesn't depend on the order of the updates, so threads need not agree on one.

use std::sync::atomic::{
    AtomicU16, AtomicU64,
    Ordering::{Relaxed, SeqCst},
};

use oware_core::{Action, Rules, specialise};
use oware_host::Stop;
use rayon::prelude::*;

use crate::{
    entry::Entry,
    index::{self, Pits},
    table::is_exact,
};

/// The words of the pending set that a thread takes at a time.
const CHUNK_WORDS: usize = 512;

/// The entry that a board with `seeds` seeds has before anything is known.
pub fn initial_entry(rules: Rules, seeds: u8) -> Entry {
    let reach = if is_exact(rules) { 0 } else { seeds as i8 };
    Entry { lower: -reach, upper: reach, action: Action::ALL[0] }
}

pub struct Layer<'a> {
    rules: Rules,
    /// This layer and all below it.
    entries: &'a [AtomicU16],
    first: u64,
    /// A bit for each board that must be looked at again.
    pending: Vec<AtomicU64>,
}

impl<'a> Layer<'a> {
    /// The layer at the end of `entries`, which holds its [`initial_entry`] throughout.
    pub fn new(rules: Rules, seeds: u8, entries: &'a [AtomicU16]) -> Self {
        let (first, end) = (index::first(seeds), index::first(seeds + 1));
        let pending = (first..end)
            .step_by(64)
            .map(|start| AtomicU64::new(u64::MAX >> 64u64.saturating_sub(end - start)));
        Self { rules, entries, first, pending: pending.collect() }
    }

    /// Runs on the current thread pool. Returns `false` if stopped before the end.
    pub fn solve(&self, stop: Stop) -> bool {
        while self.pending.iter().any(|word| word.load(Relaxed) != 0) {
            let swept = self.pending.par_chunks(CHUNK_WORDS).enumerate().all(|(chunk, words)| {
                specialise!(self.rules, RULES => self.sweep::<RULES>(chunk * CHUNK_WORDS, words));
                !stop()
            });
            if !swept {
                return false;
            }
        }
        true
    }

    fn sweep<const RULES: usize>(&self, first_word: usize, words: &[AtomicU64]) {
        // Stepping from one board to the next is much cheaper than working one out from its number.
        const LONGEST_WALK: u64 = 24;
        let mut cursor: Option<(u64, Pits)> = None;
        for (word, bits) in
            (first_word as u64..).zip(words).filter(|(_, bits)| bits.load(Relaxed) != 0)
        {
            let mut bits = bits.swap(0, SeqCst);
            while bits != 0 {
                let number = self.first + 64 * word + u64::from(bits.trailing_zeros());
                bits &= bits - 1;
                let (at, mut pits) = cursor
                    .filter(|(at, _)| number - at <= LONGEST_WALK)
                    .unwrap_or_else(|| (number, index::unrank(number)));
                (at..number).for_each(|_| index::advance(&mut pits));
                self.update(Rules::ALL[RULES], number, &pits);
                cursor = Some((number, pits));
            }
        }
    }

    #[inline(always)]
    fn update(&self, rules: Rules, number: u64, pits: &Pits) {
        let slot = &self.entries[number as usize];
        let old = Entry::unpack(slot.load(Relaxed));
        let (mut stored, mut new) = (old, self.best_of_moves(rules, pits, old.action));
        while new != stored {
            // In one total order with the pending set: whoever clears a bit then sees this value.
            slot.store(new.pack(), SeqCst);
            let relies_on_another_move = new.action != stored.action && new.lower <= 0;
            stored = new;
            // That move may have just changed, and not woken this board because it wasn't relied on.
            if rules == Rules::AwariOracle && relies_on_another_move {
                new = self.best_of_moves(rules, pits, stored.action);
            }
        }
        if (new.lower, new.upper) != (old.lower, old.upper) {
            self.wake_predecessors(rules, pits, new);
        }
    }

    /// The entry that the board's moves now give it.
    ///
    /// On a tie the `incumbent` move stays. It reached its bound before this board did, so following
    /// stored moves leads to ever earlier results and can't go round in a circle.
    #[inline(always)]
    fn best_of_moves(&self, rules: Rules, pits: &Pits, incumbent: Action) -> Entry {
        let board = index::board(pits, 0).expect("a table's boards have few enough seeds");
        let legal = board.playable_actions(rules);
        if legal.is_empty() {
            let rows = board.row_seeds() as i8 - board.flipped().row_seeds() as i8;
            return Entry { lower: rows, upper: rows, action: incumbent };
        }
        let (mut best, mut upper) = (i16::MIN, i8::MIN);
        for action in legal {
            let next = board.play_unchecked(rules, action);
            let entry = Entry::unpack(
                self.entries[index::rank(&index::pits(next.board)) as usize].load(SeqCst),
            );
            let (at_least, at_most) = entry.before(next);
            // One maximum orders by bound and then by incumbency, without a branch on a cache miss.
            best = best.max(
                i16::from(at_least) << 4
                    | i16::from(action == incumbent) << 3
                    | action.index() as i16,
            );
            upper = upper.max(at_most);
        }
        Entry { lower: (best >> 4) as i8, upper, action: Action::ALL[(best & 7) as usize] }
    }

    /// Whether an `awari-oracle` board can change now that its move `action` is worth `value`.
    ///
    /// Those values only move away from zero, so only a better move, or the fall of the one that it
    /// relies on, can change it.
    #[inline(always)]
    fn is_affected(&self, number: u64, action: usize, value: i8) -> bool {
        let entry = Entry::unpack(self.entries[number as usize].load(SeqCst));
        (value > entry.lower) | (entry.action.index() == action)
    }

    /// Marks every board from which a move without a capture could lead here. A few more do no harm.
    #[inline(always)]
    fn wake_predecessors(&self, rules: Rules, pits: &Pits, entry: Entry) {
        let turned: Pits = std::array::from_fn(|pit| pits[(pit + 6) % 12]);
        for origin in (0..6).filter(|&origin| turned[origin] == 0) {
            let (mut before, mut place) = (turned, origin);
            loop {
                place = if place == 11 { 0 } else { place + 1 };
                if place == origin {
                    continue;
                } else if before[place] == 0 {
                    break;
                }
                before[place] -= 1;
                before[origin] += 1;
                // A last seed that makes 2 or 3 over there captures, except in a grand slam under abapa.
                if place >= 6
                    && turned[place] & !1 == 2
                    && !matches!(rules, Rules::Abapa | Rules::Bantumi)
                {
                    continue;
                }
                let number = index::rank(&before);
                let offset = number - self.first;
                let (word, bit) = (&self.pending[(offset / 64) as usize], 1 << (offset % 64));
                if word.load(SeqCst) & bit == 0
                    && (rules != Rules::AwariOracle
                        || self.is_affected(number, origin, -entry.lower))
                {
                    word.fetch_or(bit, SeqCst);
                }
            }
        }
    }
}
