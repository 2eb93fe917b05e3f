//! A step over the whole layer, 64 boards at a time.
//!
//! After a quiet move the mover's row is the one that waits. So for one row of the mover, and all
//! rows of the opponent at once, the boards that follow lie in one line. The best of up to six such
//! lines is found for each row of a tile, and a transposition then puts that where it belongs.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use fearless_simd::{Level, dispatch};
use oware_core::Action;
use oware_host::cache;
use rayon::prelude::*;

use super::{
    ACTION_BITS, Layer, Step, Tracker,
    grid::{LANES, Spot, Tile},
    moves::Moves,
    planes::{self, blend, greater, load},
};
use crate::is_exact;

/// The words of each row of a tile that are transposed together, so that they stay in the cache.
const STRIP: usize = 8;
/// How many cells ahead the memory is asked for.
const AHEAD: usize = 16;

/// A thread's room for one tile.
#[derive(Default)]
struct Scratch<const BITS: usize> {
    /// All zeros between uses.
    shuffled: Vec<[u64; BITS]>,
    /// A row for each of the mover's. When conceding it holds complements, so the largest is best.
    best: Vec<[u64; BITS]>,
    actions: Vec<[u64; ACTION_BITS]>,
    /// The cells that rose, with their lanes.
    risen: Vec<(usize, u64)>,
}

impl Layer {
    /// Takes `step`, and gives the boards that rose if they are few enough for a frontier.
    pub(super) fn sweep(
        &self,
        step: Step,
        moves: &Moves,
        tracker: Tracker,
    ) -> Option<Option<Vec<Spot>>> {
        macro_rules! with_bits {
            ($($bits:literal)*) => {
                match (self.scale.bits(), step) {
                    $(($bits, Step::Secure) => self.sweep_as::<$bits, true>(moves, tracker),
                    ($bits, Step::Concede) => self.sweep_as::<$bits, false>(moves, tracker),)*
                    _ => unreachable!("a ceiling is at most 31"),
                }
            };
        }
        with_bits!(1 2 3 4 5)
    }

    fn sweep_as<const BITS: usize, const SECURES: bool>(
        &self,
        moves: &Moves,
        tracker: Tracker,
    ) -> Option<Option<Vec<Spot>>> {
        let count = AtomicUsize::new(0);
        let step = |scratch: &mut Scratch<BITS>, tile: Tile| {
            dispatch!(Level::new(), _simd => {
                self.find_best::<BITS, SECURES>(&tile, moves, scratch);
                self.raise::<BITS, SECURES>(&tile, scratch);
            });
            let boards = scratch.risen.iter().map(|(_, lanes)| lanes.count_ones() as usize).sum();
            let is_wanted = count.fetch_add(boards, Relaxed) + boards <= self.frontier_limit;
            let cells = scratch.risen.iter().take_while(|_| is_wanted);
            let spots = cells.flat_map(|&(cell, lanes)| {
                super::lanes(lanes).map(move |lane| Spot(LANES * cell + lane))
            });
            tracker.report(tile.boards()).map(|()| Vec::from_iter(spots))
        };
        let tiles = self.grid.tiles().into_par_iter();
        let risen: Vec<_> = tiles.map_init(Scratch::default, step).collect::<Option<_>>()?;
        Some((count.into_inner() <= self.frontier_limit).then(|| risen.concat()))
    }

    /// Finds the best quiet move of every board in the tile.
    #[inline(always)]
    fn find_best<const BITS: usize, const SECURES: bool>(
        &self,
        tile: &Tile,
        moves: &Moves,
        Scratch { shuffled, best, actions, .. }: &mut Scratch<BITS>,
    ) {
        let source = if SECURES { &self.conceded } else { &self.secured }.cells::<BITS>();
        let words = tile.words();
        shuffled.resize(words, [0; BITS]);
        best.resize(LANES * words, [0; BITS]);
        actions.resize(LANES * words, [0; ACTION_BITS]);
        best[tile.own_rows.len() * words..].fill([0; BITS]);
        let (lines, rows) =
            (moves.lines(tile), best.chunks_exact_mut(words).zip(actions.chunks_exact_mut(words)));
        for (row, (&own, (best, actions))) in tile.own_rows.iter().zip(rows).enumerate() {
            best.fill([0; BITS]);
            for action in Action::ALL {
                // The next row's line. The processor's own prefetching takes over from its start.
                let upcoming = lines.get(row + 1).map_or(0, |line| line[action.index()]);
                cache::prefetch_all(
                    source.as_ptr().wrapping_add(upcoming as usize).cast::<[u64; 32]>(),
                );
                let effect = moves.effect(tile, own, action);
                let Some(quiet) = effect.and_then(|effect| effect.quiet.as_ref()) else { continue };
                let line = &source[lines[row][action.index()] as usize..];
                if quiet.pieces.is_empty() {
                    offer::<BITS, SECURES>(
                        action,
                        line.iter().map(load),
                        &quiet.lanes,
                        best,
                        actions,
                    );
                } else {
                    self.shuffler.shuffle(&quiet.pieces, line, shuffled);
                    let levels = shuffled.iter_mut().map(|cell| std::mem::replace(cell, [0; BITS]));
                    offer::<BITS, SECURES>(action, levels, &quiet.lanes, best, actions);
                }
            }
        }
    }

    /// Raises the tile's boards to what their best quiet moves give.
    #[inline(always)]
    fn raise<const BITS: usize, const SECURES: bool>(
        &self,
        tile: &Tile,
        Scratch { best, actions, risen, .. }: &mut Scratch<BITS>,
    ) {
        let target = if SECURES { &self.secured } else { &self.conceded };
        let (words, cells) = (tile.words(), target.cells::<BITS>());
        let (secured, mut count) = (self.secured.cells::<BITS>(), 0);
        risen.resize(tile.other_rows.len(), (0, 0));
        for first in (0..words).step_by(STRIP) {
            let end = (first + STRIP).min(words);
            planes::transpose(best.as_flattened_mut(), first * BITS..end * BITS);
            if SECURES {
                planes::transpose(
                    actions.as_flattened_mut(),
                    first * ACTION_BITS..end * ACTION_BITS,
                );
            }
            for rank in first * LANES..tile.other_rows.len().min(end * LANES) {
                let (cell, ahead) = (tile.cell(rank), tile.cell(rank + AHEAD));
                let found = rank % LANES * words + rank / LANES;
                cache::prefetch_all(cells.as_ptr().wrapping_add(ahead));
                self.notes.prefetch(ahead);
                let levels = if SECURES {
                    best[found]
                } else {
                    cache::prefetch_all(secured.as_ptr().wrapping_add(ahead));
                    self.capped(cell, load(&secured[cell]), best[found].map(|plane| !plane))
                };
                let lanes = greater(levels, load(&cells[cell]));
                // Whether any rose can't be predicted, so there is no branch on it.
                overwrite(&cells[cell], lanes, levels);
                if SECURES {
                    overwrite(&self.notes.cell(cell)[..ACTION_BITS], lanes, actions[found]);
                }
                risen[count] = (cell, lanes);
                count += usize::from(lanes != 0);
            }
        }
        risen.truncate(count);
    }

    /// The least of `levels` and the caps of `cell`.
    #[inline(always)]
    fn capped<const BITS: usize>(
        &self,
        cell: usize,
        secured: [u64; BITS],
        levels: [u64; BITS],
    ) -> [u64; BITS] {
        let has_cap = match is_exact(self.scale.rules) {
            true => !secured.into_iter().fold(0, |any, plane| any | plane),
            false => u64::MAX,
        };
        let notes = &self.notes.cell(cell)[self.scale.cap_shift()..][..BITS];
        let caps: [u64; BITS] = std::array::from_fn(|bit| notes[bit].load(Relaxed) & has_cap);
        let over = greater(levels, caps);
        std::array::from_fn(|bit| blend(over, caps[bit], levels[bit]))
    }
}

/// Keeps the `levels` that `action` leads to wherever it is quiet, and better than the best so far.
#[inline(always)]
fn offer<const BITS: usize, const SECURES: bool>(
    action: Action,
    levels: impl Iterator<Item = [u64; BITS]>,
    quiet: &[u64],
    best: &mut [[u64; BITS]],
    actions: &mut [[u64; ACTION_BITS]],
) {
    let code: [u64; ACTION_BITS] =
        std::array::from_fn(|bit| (action.index() as u64 >> bit & 1).wrapping_neg());
    for (((levels, &quiet), best), actions) in levels.zip(quiet).zip(best).zip(actions) {
        let levels = if SECURES { levels } else { levels.map(|plane| !plane) };
        let lanes = greater(levels, *best) & quiet;
        *best = std::array::from_fn(|bit| blend(lanes, levels[bit], best[bit]));
        if SECURES {
            *actions = std::array::from_fn(|bit| blend(lanes, code[bit], actions[bit]));
        }
    }
}

#[inline(always)]
fn overwrite<const BITS: usize>(cell: &[AtomicU64], lanes: u64, planes: [u64; BITS]) {
    for (old, new) in cell.iter().zip(planes) {
        old.store(blend(lanes, new, old.load(Relaxed)), Relaxed);
    }
}
