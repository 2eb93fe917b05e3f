//! The transposition table.

use oware_core::{Action, Board, Game};

use super::{DECISIVE, Value};

/// What a stored value says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
    /// Nothing: only the move is of use.
    Unknown,
}

impl Bound {
    /// What a fail-soft search with this window has shown by returning `value`.
    #[inline]
    pub fn of(value: Value, alpha: Value, beta: Value) -> Self {
        if value >= beta {
            Self::AtLeast
        } else if value <= alpha {
            Self::AtMost
        } else {
            Self::Exact
        }
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    key: u64,
    /// With a win counted in plies from this node, since it may be met at another distance.
    value: i16,
    pub generation: u16,
    pub depth: u8,
    pub bound: Bound,
    pub action: Action,
}

impl Entry {
    const EMPTY: Self = Self {
        key: 0,
        value: 0,
        generation: 0,
        depth: 0,
        bound: Bound::Unknown,
        action: Action::ALL[0],
    };

    /// The value at `ply`, if it settles a search with this window.
    #[inline]
    pub fn cutoff(self, ply: u32, alpha: Value, beta: Value) -> Option<Value> {
        let value = shift_wins(self.value.into(), -(ply as Value));
        match self.bound {
            Bound::Exact => Some(value),
            Bound::AtLeast => (value >= beta).then_some(value),
            Bound::AtMost => (value <= alpha).then_some(value),
            Bound::Unknown => None,
        }
    }
}

#[inline]
fn shift_wins(value: Value, plies: Value) -> Value {
    if value.abs() >= DECISIVE { value + value.signum() * plies } else { value }
}

/// One entry for each slot; a new one replaces a shallower or older one.
#[derive(Clone, Default)]
pub struct Table {
    entries: Vec<Entry>,
    /// Counts searches, so that a new one needn't wipe the table.
    pub generation: u16,
}

impl Table {
    /// Begins a search with room for at least `2^bits` entries.
    pub fn begin(&mut self, bits: u32) {
        self.generation = self.generation.wrapping_add(1);
        if self.entries.len() < 1 << bits || self.generation == 0 {
            self.entries = vec![Entry::EMPTY; self.entries.len().max(1 << bits)];
            self.generation = 1;
        }
    }

    /// Forgets every entry.
    pub fn clear(&mut self) {
        self.entries.fill(Entry::EMPTY);
    }

    #[inline]
    fn slot(&self, key: u64) -> usize {
        (key >> 32) as usize & (self.entries.len() - 1)
    }

    #[inline]
    pub fn get(&self, board: Board) -> Option<Entry> {
        let key = board.key();
        Some(self.entries[self.slot(key)]).filter(|entry| entry.key == key)
    }

    #[inline]
    pub fn put(
        &mut self,
        board: Board,
        ply: u32,
        depth: u32,
        value: Value,
        bound: Bound,
        action: Action,
    ) {
        let (key, generation, depth) = (board.key(), self.generation, depth as u8);
        let slot = self.slot(key);
        let old = &mut self.entries[slot];
        if old.generation != generation || old.key == key || old.depth <= depth + 2 {
            let value = shift_wins(value, ply as Value) as i16;
            *old = Entry { key, value, generation, depth, bound, action };
        }
    }

    /// `first`, followed by the stored best moves, to at most `depth` plies.
    pub fn line(&self, game: &Game, first: Action, depth: u32) -> Vec<Action> {
        let (mut game, mut line, mut next) = (game.clone(), Vec::new(), Some(first));
        while let Some(action) = next.filter(|&action| game.try_play(action).is_ok()) {
            line.push(action);
            let entry = self.get(game.board()).filter(|entry| entry.generation == self.generation);
            next = entry.filter(|_| line.len() < depth as usize).map(|entry| entry.action);
        }
        line
    }
}
