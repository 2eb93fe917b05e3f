//! The nodes of a search, in bounded memory that all its threads share.
//!
//! They are laid out in the order of their making, which keeps a subtree in a few pages.

use std::{
    collections::TryReserveError,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use oware_core::{Monitor, Position, Side};
use oware_host::cache;

use super::{
    Mutex, MutexGuard,
    index::Index,
    node::{Node, Place},
};

/// Once it is full, a new node replaces the least valuable of this many.
const RIVALS: usize = 4;

#[derive(Clone, Default)]
pub struct Slot {
    key: u64,
    /// The search that last used it.
    search: u32,
    pub node: Node,
}

#[derive(Default)]
pub struct NodeStore {
    slots: Vec<Mutex<Slot>>,
    index: Index,
    /// The slots that may be used. Any more are kept from before the last clearing.
    room: usize,
    /// The slots that have been handed out. Past `room`, it goes round them to find rivals.
    taken: AtomicUsize,
    search: u32,
}

impl Clone for NodeStore {
    fn clone(&self) -> Self {
        let copy = |slot: &Mutex<Slot>| Mutex::new(slot.lock().clone());
        let slots = self.slots[..self.room].iter().map(copy).collect();
        Self { slots, index: self.index.clone(), taken: self.taken.load(Relaxed).into(), ..*self }
    }
}

impl NodeStore {
    pub const NODE_BYTES: usize = size_of::<Mutex<Slot>>() + Index::BYTES_PER_NODE;

    /// Forgets every node, and how large it was. What follows then depends on nothing before.
    pub fn clear(&mut self) {
        (self.room, self.taken) = (0, 0.into());
        self.index.reset(0);
    }

    pub fn is_clear(&self) -> bool {
        self.room == 0
    }

    /// Begins a search, with room for at least `nodes`, or for fewer if it `is_hurried`.
    pub fn begin(&mut self, nodes: usize, is_hurried: &dyn Monitor) -> Result<(), TryReserveError> {
        const SLOTS_AT_A_TIME: usize = 4096;
        self.search = self.search.wrapping_add(1);
        let wanted = nodes.clamp(1, u32::MAX as usize - 1);
        self.slots.try_reserve_exact(wanted.saturating_sub(self.slots.len()))?;
        while self.slots.len() < wanted && (self.slots.is_empty() || !is_hurried.should_stop()) {
            self.slots.resize_with(wanted.min(self.slots.len() + SLOTS_AT_A_TIME), Mutex::default);
        }
        let (room, filled) =
            (wanted.min(self.slots.len()), self.taken.load(Relaxed).min(self.room));
        if room > self.room {
            (self.room, self.taken) = (room, filled.into());
            self.index.reset(room);
            (0..filled)
                .for_each(|slot| self.index.insert(self.slots[slot].lock().key, slot as u32));
        }
        Ok(())
    }

    /// Hints that the node of `key` is about to be used.
    #[inline]
    pub fn prefetch(&self, key: u64, place: Place) {
        match self.slots.get(place.slot()) {
            Some(slot) => cache::prefetch_all(slot),
            None => self.index.prefetch(key),
        }
    }

    /// Hints that a node is about to be added.
    #[inline]
    pub fn prefetch_vacancy(&self) {
        cache::prefetch_all(self.slots.as_ptr().wrapping_add(self.taken.load(Relaxed)));
    }

    #[inline]
    fn lock(&self, key: u64, place: Place) -> Option<MutexGuard<'_, Slot>> {
        Some(self.slots.get(place.slot())?.lock()).filter(|slot| slot.key == key)
    }

    /// A copy of the node of `key`. Unlike [`find`](Self::find), it changes nothing.
    pub fn get(&self, key: u64) -> Option<Node> {
        self.lock(key, Place::at(self.index.find(key)?)).map(|slot| slot.node)
    }

    /// The node of `key`, if there is one. It corrects `place` if that is not it.
    #[inline(always)]
    pub fn find(&self, key: u64, place: &mut Place) -> Option<MutexGuard<'_, Slot>> {
        let mut slot = self.lock(key, *place).or_else(|| {
            *place = Place::at(self.index.find(key)?);
            self.lock(key, *place)
        })?;
        slot.search = self.search;
        Some(slot)
    }

    /// Only for a search that has begun.
    #[inline(always)]
    pub fn add(&self, key: u64, node: Node) -> Place {
        let turn = self.taken.fetch_add(1, Relaxed);
        let at = if turn < self.room { turn } else { self.least_valuable(turn) };
        let mut slot = self.slots[at].lock();
        if turn >= self.room {
            self.index.remove(slot.key, at as u32);
        }
        *slot = Slot { key, search: self.search, node };
        self.index.insert(key, at as u32);
        Place::at(at as u32)
    }

    /// The rival with the fewest visits, which are quartered for each search that has had no use for it.
    fn least_valuable(&self, turn: usize) -> usize {
        let worth = |&at: &usize| {
            let slot = self.slots[at].lock();
            let age = self.search.wrapping_sub(slot.search).min(30);
            (u64::from(slot.node.total_visits()) + 1) << 16 >> (2 * age)
        };
        let first = turn % self.room * RIVALS;
        (first..first + RIVALS).map(|at| at % self.room).min_by_key(worth).unwrap_or(0)
    }
}

/// A board is seen from its mover's side, but it repeats only with the same player to move.
#[inline]
pub fn key_of(position: Position) -> u64 {
    let key = position.board().key();
    if position.to_move() == Side::South { key } else { !key }
}
