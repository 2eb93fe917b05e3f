//! The transposition table, which threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use oware_core::{Action, Board, Game};

use super::{DECISIVE, Value};

/// What a stored value says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Nothing: only the move is of use.
    Unknown,
    Exact,
    AtLeast,
    AtMost,
}

impl Bound {
    const ALL: [Self; 4] = [Self::Unknown, Self::Exact, Self::AtLeast, Self::AtMost];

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
    /// With a win counted in plies from this node, since it may be met at another distance.
    value: i16,
    pub generation: u16,
    pub depth: u8,
    pub bound: Bound,
    pub action: Action,
}

impl Entry {
    #[inline]
    fn pack(self) -> u64 {
        let ([low, high], [young, old]) = (self.value.to_le_bytes(), self.generation.to_le_bytes());
        let (bound, action) = (self.bound as u8, self.action.index() as u8);
        u64::from_le_bytes([low, high, young, old, self.depth, bound, action, 0])
    }

    #[inline]
    fn unpack(word: u64) -> Self {
        let [low, high, young, old, depth, bound, action, _] = word.to_le_bytes();
        Self {
            value: i16::from_le_bytes([low, high]),
            generation: u16::from_le_bytes([young, old]),
            depth,
            bound: Bound::ALL[usize::from(bound & 3)],
            action: Action::ALL[usize::from(action.min(5))],
        }
    }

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

/// An entry, and its key mixed with it. Halves that two threads wrote then match no key.
#[derive(Default)]
pub struct Slot([AtomicU64; 2]);

impl Slot {
    #[inline]
    fn read(&self) -> (u64, Entry) {
        let [mixed, word] = self.0.each_ref().map(|half| half.load(Relaxed));
        (mixed ^ word, Entry::unpack(word))
    }
}

impl Clone for Slot {
    fn clone(&self) -> Self {
        Self(self.0.each_ref().map(|half| half.load(Relaxed).into()))
    }
}

/// One entry for each slot; a new one replaces a shallower or older one.
#[derive(Clone, Default)]
pub struct TranspositionTable {
    slots: Vec<Slot>,
    /// Counts searches, so that a new one needn't wipe the table.
    pub generation: u16,
}

impl TranspositionTable {
    /// Begins a search with room for at least `2^bits` entries.
    pub fn begin(&mut self, bits: u32) {
        self.generation = self.generation.wrapping_add(1);
        if self.slots.len() < 1 << bits || self.generation == 0 {
            self.clear();
            self.slots.resize_with(self.slots.len().max(1 << bits), Slot::default);
            self.generation = 1;
        }
    }

    /// Forgets every entry.
    pub fn clear(&mut self) {
        self.slots.fill_with(Slot::default);
    }

    #[inline]
    fn slot(&self, key: u64) -> &Slot {
        &self.slots[(key >> 32) as usize & (self.slots.len() - 1)]
    }

    #[inline]
    pub fn get(&self, board: Board) -> Option<Entry> {
        let (key, entry) = self.slot(board.key()).read();
        (key == board.key()).then_some(entry)
    }

    #[inline]
    pub fn put(
        &self,
        board: Board,
        ply: u32,
        depth: u32,
        value: Value,
        bound: Bound,
        action: Action,
    ) {
        let (key, generation, depth) = (board.key(), self.generation, depth as u8);
        let slot = self.slot(key);
        let (old_key, old) = slot.read();
        if old.generation != generation || old_key == key || old.depth <= depth + 2 {
            let value = shift_wins(value, ply as Value) as i16;
            let word = Entry { value, generation, depth, bound, action }.pack();
            slot.0[0].store(key ^ word, Relaxed);
            slot.0[1].store(word, Relaxed);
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
