//! Finding a position's node by its key, without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use oware_host::cache;

/// The entries that a key may use.
const WAYS: usize = 8;
const EMPTY: u64 = 0;

/// An entry is part of a key, above a place. It may be lost or out of date, so the node must confirm it.
#[derive(Default)]
pub struct Index(Vec<[AtomicU64; WAYS]>);

impl Clone for Index {
    fn clone(&self) -> Self {
        let copy = |entry: &AtomicU64| AtomicU64::new(entry.load(Relaxed));
        Self(self.0.iter().map(|bucket| bucket.each_ref().map(copy)).collect())
    }
}

impl Index {
    /// It is kept half empty, so that a bucket seldom overflows.
    pub const BYTES_PER_NODE: usize = 2 * size_of::<u64>();

    /// Empties it, and makes room for `nodes`.
    pub fn reset(&mut self, nodes: usize) {
        self.0.clear();
        self.0.resize_with((2 * nodes).div_ceil(WAYS), Default::default);
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[AtomicU64] {
        let at = (u128::from(key) * self.0.len() as u128) >> 64;
        self.0.get(at as usize).map_or(&[], |bucket| bucket)
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        cache::prefetch_all(self.bucket(key).as_ptr().cast::<[AtomicU64; WAYS]>());
    }

    #[inline]
    pub fn find(&self, key: u64) -> Option<u32> {
        let mut entries = self.bucket(key).iter().map(|entry| entry.load(Relaxed));
        entries.find(|found| found >> 32 == entry(key, 0) >> 32).map(|found| found as u32)
    }

    #[inline]
    pub fn insert(&self, key: u64, place: u32) {
        let bucket = self.bucket(key);
        let free = bucket.iter().find(|entry| entry.load(Relaxed) == EMPTY);
        free.or(bucket.get(place as usize % WAYS))
            .inspect(|free| free.store(entry(key, place), Relaxed));
    }

    #[inline]
    pub fn remove(&self, key: u64, place: u32) {
        let own = self.bucket(key).iter().find(|found| found.load(Relaxed) == entry(key, place));
        own.inspect(|own| own.store(EMPTY, Relaxed));
    }
}

/// The bucket comes from the top of the key, so the entry holds bits from lower down.
#[inline]
fn entry(key: u64, place: u32) -> u64 {
    (key >> 8 | 1) << 32 | u64::from(place)
}
