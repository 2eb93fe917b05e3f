//! What the threads of one search share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use oware_core::{Board, ForMover};
use oware_endgame::Table;

use super::{Value, final_value, transposition::TranspositionTable};

/// Shallower searches are over before another thread could gain by leaving them.
const SHALLOWEST_CLAIM: u32 = 5;

#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub table: &'a TranspositionTable,
    pub endgames: Option<&'a Table>,
    /// The boards that threads are at work on. A lone thread has none.
    pub claims: &'a [AtomicU64],
}

impl Shared<'_> {
    /// What the endgame table proves of a board that has no history.
    #[inline(always)]
    pub fn proven(&self, board: Board, ply: u32) -> Option<Value> {
        Some(final_value(ForMover(self.endgames?.bounds(board)?.result()?), ply))
    }

    /// Whether another thread is searching `board`, which follows a node of this `depth`.
    #[inline(always)]
    pub fn is_claimed(&self, board: Board, depth: u32) -> bool {
        self.claim_on(board, depth).is_some_and(|claim| claim.load(Relaxed) == board.key())
    }

    /// Says so to the other threads while `search` runs.
    #[inline(always)]
    pub fn claiming(self, board: Board, depth: u32, search: impl FnOnce() -> Value) -> Value {
        let claim = self.claim_on(board, depth);
        claim.inspect(|claim| claim.store(board.key(), Relaxed));
        let value = search();
        claim.inspect(|claim| claim.store(0, Relaxed));
        value
    }

    #[inline(always)]
    fn claim_on(&self, board: Board, depth: u32) -> Option<&AtomicU64> {
        (depth >= SHALLOWEST_CLAIM && !self.claims.is_empty())
            .then(|| &self.claims[(board.key() >> 32) as usize % self.claims.len()])
    }
}
