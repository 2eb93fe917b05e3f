//! The first step: what each board gets by leaving its layer, through a capture or the game's end.

use oware_core::{Action, Board, Rules, specialise};
use rayon::prelude::*;

use super::{LOW_BITS, LOW_MASK, Layer, Scale, SolvedLayers, Tracker};
use crate::index::{self, Walk};

const CHUNK: usize = 1 << 15;
/// The boards whose captures are fetched from memory together.
const BATCH: usize = 64;

/// A move that may capture.
#[derive(Clone, Copy)]
struct Threat {
    /// The board's place in its batch.
    from: u8,
    action: Action,
}

impl Layer {
    pub(super) fn find_exits(&mut self, below: &SolvedLayers, tracker: Tracker) -> Option<()> {
        let (Scale { rules, seeds }, walk) = (self.scale, &self.walk);
        let chunks = self.secured.par_chunks_mut(CHUNK).zip(self.conceded.par_chunks_mut(CHUNK));
        chunks.enumerate().try_for_each(|(chunk, (secured, conceded))| {
            specialise!(rules, RULES => {
                fill::<RULES>(seeds, walk, below, chunk * CHUNK, secured, conceded);
            });
            tracker.report(secured.len() as u64)
        })
    }
}

fn fill<const RULES: usize>(
    seeds: u8,
    walk: &Walk,
    below: &SolvedLayers,
    start: usize,
    secured: &mut [u8],
    conceded: &mut [u8],
) {
    let scale @ Scale { rules, .. } = Scale { rules: Rules::ALL[RULES], seeds };
    let mut boards = [Board::START; BATCH];
    let mut threats = [Threat { from: 0, action: Action::ALL[0] }; 6 * BATCH];
    let mut outcomes = Vec::with_capacity(6 * BATCH);
    let batches = secured.chunks_mut(BATCH).zip(conceded.chunks_mut(BATCH));
    for (start, (secured, conceded)) in (start..).step_by(BATCH).zip(batches) {
        let mut found = 0;
        walk.visit(start..start + secured.len(), |place, board| {
            let (from, legal) = (place - start, board.playable_actions(rules));
            let threatening = board.threatening_actions(rules).bits() & legal.bits();
            // Every action is written, since a branch on each would cost more.
            for action in Action::ALL {
                threats[found] = Threat { from: from as u8, action };
                found += usize::from(threatening >> action.index() & 1);
            }
            boards[from] = board;
            (secured[from], conceded[from]) = if legal.is_empty() {
                let rows = board.row_seeds() as i8 - board.flipped().row_seeds() as i8;
                (scale.level(rows) << LOW_BITS, scale.level(-rows) << LOW_BITS)
            } else {
                (0, seeds << LOW_BITS | legal.len() as u8)
            };
        });
        outcomes.extend(threats[..found].iter().map(|threat| {
            let next = boards[usize::from(threat.from)].play_unchecked(rules, threat.action);
            let number = index::number(next.board);
            below.prefetch(rules, number);
            (next, number)
        }));
        for ((next, number), &Threat { from, action }) in outcomes.drain(..).zip(&threats) {
            if next.captured > 0 {
                let (bounds, from) = (below.get(rules, number).before(next), usize::from(from));
                let moves_left = (conceded[from] & LOW_MASK) - 1;
                let gain = scale.level(bounds.lower) << LOW_BITS | action.index() as u8;
                let loss = scale.level(-bounds.upper) << LOW_BITS | moves_left;
                secured[from] = secured[from].max(gain);
                conceded[from] = (conceded[from] - 1).min(loss);
            }
        }
    }
}
