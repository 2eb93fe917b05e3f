//! The first step: what each board gets by leaving its layer, through a capture or the game's end.

use std::{cmp::Reverse, sync::atomic::Ordering::Relaxed};

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use oware_core::{Action, Board, Rules, specialise};
use rayon::prelude::*;

use super::{
    ACTION_BITS, ACTION_MASK, Below, EXIT_WORK, Layer, Scale, Tracker,
    grid::{LANES, Tile},
    moves::Moves,
    planes,
};
use crate::{Bounds, index, is_exact};

/// The words of each row of a tile that are transposed together, so that they stay in the cache.
const STRIP: usize = 4;

/// One row of the mover, against each row of the opponent.
#[derive(Default)]
struct Exits {
    /// The best level that an exit secures, above the bits of its action.
    gains: Vec<u8>,
    /// The least that an exit concedes.
    caps: Vec<u8>,
    /// A bit for each board that has a move.
    has_move: Vec<u64>,
}

impl Exits {
    #[inline(always)]
    fn add(&mut self, scale: Scale, rank: usize, action: Action, bounds: Bounds) {
        let gain = scale.level(bounds.lower) << ACTION_BITS | action.index() as u8;
        self.gains[rank] = self.gains[rank].max(gain);
        self.caps[rank] = self.caps[rank].min(scale.level(-bounds.upper));
    }
}

impl Layer {
    pub(super) fn find_exits(&self, moves: &Moves, below: &Below, tracker: Tracker) -> Option<()> {
        let mut tiles = self.grid.tiles();
        // In this order they read the layers below from start to end, which suits a disk.
        tiles.sort_unstable_by_key(|tile| Reverse(tile.own_rows[0]));
        tiles.into_iter().par_bridge().try_for_each_init(
            Default::default,
            |(exits, matrix), tile| {
                specialise!(self.scale.rules, RULES => dispatch!(Level::new(), simd => {
                    self.fill::<_, RULES>(simd, &tile, moves, below, exits, matrix);
                }));
                tracker.report(EXIT_WORK * tile.boards())
            },
        )
    }

    #[inline(always)]
    fn fill<S: Simd, const RULES: usize>(
        &self,
        simd: S,
        tile: &Tile,
        moves: &Moves,
        below: &Below,
        exits: &mut Exits,
        matrix: &mut Vec<u64>,
    ) {
        let scale = Scale { rules: Rules::ALL[RULES], ..self.scale };
        let (words, bits) = (tile.words(), scale.bits() + scale.note_bits());
        matrix.clear();
        matrix.resize(LANES * words * bits, 0);
        for (&own, cells) in tile.own_rows.iter().zip(matrix.chunks_exact_mut(words * bits)) {
            self.find_row(scale, tile, own, moves, below, exits);
            let numbers = exits.gains.chunks_exact(LANES).zip(exits.caps.chunks_exact(LANES));
            for ((gains, caps), cell) in numbers.zip(cells.chunks_exact_mut(bits)) {
                let (gains, caps) = (u8x64::from_slice(simd, gains), u8x64::from_slice(simd, caps));
                let (levels, actions) = (gains >> ACTION_BITS as u32, gains & ACTION_MASK);
                let notes = match is_exact(scale.rules) {
                    true => levels.simd_eq(0).select(caps, actions),
                    false => caps << ACTION_BITS as u32 | actions,
                };
                let (secured, noted) = cell.split_at_mut(scale.bits());
                planes::slice(simd, levels, secured);
                planes::slice(simd, notes, noted);
            }
        }
        for first in (0..words).step_by(STRIP) {
            let end = (first + STRIP).min(words);
            planes::transpose(matrix, first * bits..end * bits);
            for rank in first * LANES..tile.other_rows.len().min(end * LANES) {
                let found = &matrix[(rank % LANES * words + rank / LANES) * bits..][..bits];
                let (cell, ahead) = (tile.cell(rank), tile.cell(rank + 16));
                self.secured.prefetch(ahead);
                self.notes.prefetch(ahead);
                let planes = self.secured.cell(cell).iter().chain(self.notes.cell(cell));
                planes.zip(found).for_each(|(plane, &word)| plane.store(word, Relaxed));
            }
        }
    }

    #[inline(always)]
    fn find_row(
        &self,
        scale: Scale,
        tile: &Tile,
        own: u64,
        moves: &Moves,
        below: &Below,
        exits: &mut Exits,
    ) {
        let (rules, board) = (scale.rules, |other| index::with_rows([own, other], self.grid.seeds));
        reset(&mut exits.gains, LANES * tile.words(), 0);
        reset(&mut exits.caps, LANES * tile.words(), scale.ceiling);
        reset(&mut exits.has_move, tile.words(), 0);
        for action in Action::ALL {
            let Some(effect) = moves.effect(tile, own, action) else { continue };
            exits.has_move.iter_mut().zip(&effect.legal).for_each(|(any, legal)| *any |= legal);
            for captures in &effect.captures {
                let next = board(captures.example).play_unchecked(rules, action);
                let boards = below.from(rules, next.board);
                for &(rank, offset) in &captures.rows {
                    exits.add(scale, rank as usize, action, boards(offset).before(next));
                }
            }
        }
        for word in 0..tile.words() {
            let stuck = super::lanes(!exits.has_move[word]).map(|lane| LANES * word + lane);
            for rank in stuck.take_while(|&rank| rank < tile.other_rows.len()) {
                let board = board(tile.other_rows[rank]);
                let last_resorts = board.playable_actions(rules);
                if last_resorts.is_empty() {
                    exits.add(scale, rank, Action::ALL[0], ended(board));
                }
                // Each leaves the opponent with no seeds, and so ends the game.
                for action in last_resorts {
                    let next = board.play_unchecked(rules, action);
                    exits.add(scale, rank, action, ended(next.board).before(next));
                }
            }
        }
    }
}

/// The net seeds if each side takes its own row.
fn ended(board: Board) -> Bounds {
    Bounds::exactly(board.row_seeds() as i8 - board.flipped().row_seeds() as i8)
}

#[inline(always)]
fn reset<T: Copy>(items: &mut Vec<T>, length: usize, value: T) {
    items.clear();
    items.resize(length, value);
}
