//! A step that visits only the predecessors of the boards that have just risen.

use oware_core::{Action, Board, Rules, specialise};
use rayon::prelude::*;

use super::{ACTION_BITS, ACTION_MASK, Layer, Step, Tracker, grid::Spot};
use crate::is_exact;

/// The boards whose predecessors are fetched from memory together.
const BATCH: usize = 32;
/// The boards in a thread's share.
const PART: usize = 32 * BATCH;
/// The boards whose rises are gathered at a time, so that few are held twice.
const ROUND: usize = 256 * PART;

/// A board's spot, its new level and the action that gives it. In order, a board's best comes first,
/// and among those its lowest action.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rise(usize);

impl Rise {
    fn new(spot: Spot, level: u8, action: Action) -> Self {
        Self(spot.0 << u8::BITS | usize::from(!level << ACTION_BITS) | action.index())
    }

    fn spot(self) -> Spot {
        Spot(self.0 >> u8::BITS)
    }

    fn level(self) -> u8 {
        !(self.0 as u8) >> ACTION_BITS
    }

    fn action(self) -> u8 {
        self.0 as u8 & ACTION_MASK
    }
}

/// A board with a quiet move to one that has risen, and the level that it may rise to.
struct Predecessor {
    board: Board,
    spot: Spot,
    action: Action,
    level: u8,
}

impl Layer {
    /// Takes `step` as a [sweep](Self::sweep) would, given the boards that rose in the step before.
    pub(super) fn advance(
        &self,
        step: Step,
        frontier: &[Spot],
        tracker: Tracker,
    ) -> Option<Option<Vec<Spot>>> {
        let tell = |part| {
            let rises = specialise!(self.scale.rules, RULES => self.tell::<RULES>(step, part));
            tracker.report(0).map(|()| rises)
        };
        let mut rises = Vec::new();
        for round in frontier.chunks(ROUND) {
            let parts: Vec<_> = round.par_chunks(PART).map(tell).collect::<Option<_>>()?;
            rises.extend(parts.into_iter().flatten());
        }
        rises.par_sort_unstable();
        rises.dedup_by_key(|rise| rise.spot());
        rises.par_chunk_by(|a, b| a.spot().cell() == b.spot().cell()).flatten_iter().for_each(
            |rise| {
                let spot = rise.spot();
                match step {
                    Step::Concede => self.conceded.set(spot, rise.level()),
                    Step::Secure => {
                        self.secured.set(spot, rise.level());
                        self.notes.set(spot, self.notes.get(spot) & !ACTION_MASK | rise.action());
                    }
                }
            },
        );
        Some(
            (rises.len() <= self.frontier_limit)
                .then(|| rises.into_iter().map(Rise::spot).collect()),
        )
    }

    fn tell<const RULES: usize>(&self, step: Step, part: &[Spot]) -> Vec<Rise> {
        let (rules, mut predecessors, mut rises) = (Rules::ALL[RULES], Vec::new(), Vec::new());
        let source = if step == Step::Secure { &self.conceded } else { &self.secured };
        for batch in part.chunks(BATCH) {
            batch.iter().for_each(|risen| source.prefetch(risen.cell()));
            predecessors.clear();
            for &risen in batch {
                self.grid.board(risen).for_each_quiet_predecessor(rules, |board, action| {
                    let spot = self.grid.spot(board);
                    self.secured.prefetch(spot.cell());
                    if step == Step::Concede {
                        self.conceded.prefetch(spot.cell());
                        self.notes.prefetch(spot.cell());
                    }
                    predecessors.push(Predecessor {
                        board,
                        spot,
                        action,
                        level: source.get(risen),
                    });
                });
            }
            match step {
                Step::Secure => predecessors.retain(|one| one.level > self.secured.get(one.spot)),
                Step::Concede => self.keep_conceding(rules, &mut predecessors),
            }
            rises.extend(predecessors.iter().map(|one| Rise::new(one.spot, one.level, one.action)));
        }
        rises
    }

    /// Lowers each level to what the board concedes by its best move, and keeps those that rise.
    #[inline(always)]
    fn keep_conceding(&self, rules: Rules, predecessors: &mut Vec<Predecessor>) {
        let rises = |one: &Predecessor| one.level > self.conceded.get(one.spot);
        predecessors.retain_mut(|one| {
            one.level = one.level.min(self.notes.get(one.spot) >> self.scale.cap_shift());
            (!is_exact(rules) || self.secured.get(one.spot) == 0) && rises(one)
        });
        let mut successors = Vec::with_capacity(6 * predecessors.len());
        for (index, one) in predecessors.iter().enumerate() {
            let moves = one.board.playable_actions(rules).into_iter();
            for next in moves.map(|action| one.board.play_unchecked(rules, action)) {
                if next.captured == 0 {
                    let spot = self.grid.spot(next.board);
                    self.secured.prefetch(spot.cell());
                    successors.push((index, spot));
                }
            }
        }
        for (index, spot) in successors {
            predecessors[index].level = predecessors[index].level.min(self.secured.get(spot));
        }
        predecessors.retain(rises);
    }
}
