//! The nodes of a search, in a hash table of bounded size that all its threads share.

use std::{
    collections::TryReserveError,
    sync::{Mutex, MutexGuard, PoisonError},
};

use oware_host::cache;

use super::node::Node;
use crate::Monitor;

/// The places that a position may take.
const WAYS: usize = 4;

/// The keys come first, so that looking for one reads little else.
#[derive(Clone, Default)]
#[repr(C)]
struct Bucket {
    keys: [u64; WAYS],
    /// The search that last used each node.
    searches: [u32; WAYS],
    nodes: [Node; WAYS],
}

/// Once it is full, a new node takes the place of one that has had few visits lately.
pub struct Store {
    buckets: Vec<Mutex<Bucket>>,
    /// How many are in use. The rest are kept from before the last clearing.
    used: usize,
    search: u32,
    /// Nodes from searches before this one are forgotten, so clearing needn't touch them.
    first_search: u32,
}

impl Default for Store {
    fn default() -> Self {
        Self { buckets: Vec::new(), used: 0, search: 1, first_search: 1 }
    }
}

impl Clone for Store {
    fn clone(&self) -> Self {
        let copy = |bucket: &Mutex<Bucket>| Mutex::new(lock(bucket).clone());
        Self { buckets: self.buckets[..self.used].iter().map(copy).collect(), ..*self }
    }
}

impl Store {
    pub const NODE_BYTES: usize = size_of::<Mutex<Bucket>>().div_ceil(WAYS);

    /// Forgets every node, and how large it was. What follows then depends on nothing before.
    pub fn clear(&mut self) {
        if self.search > u32::MAX / 2 {
            *self = Self::default();
        }
        self.search += 1;
        (self.first_search, self.used) = (self.search, 0);
    }

    pub fn is_clear(&self) -> bool {
        self.used == 0
    }

    /// Begins a search, with room for at least `nodes`, or for fewer if it `is_hurried`.
    pub fn begin(&mut self, nodes: usize, is_hurried: &dyn Monitor) -> Result<(), TryReserveError> {
        const BUCKETS_AT_A_TIME: usize = 1024;
        self.search += 1;
        let (before, wanted) = (self.used, (nodes / WAYS).max(1));
        self.buckets.try_reserve_exact(wanted.saturating_sub(self.buckets.len()))?;
        while self.buckets.len() < wanted && (self.buckets.is_empty() || !is_hurried.should_stop())
        {
            self.buckets
                .resize_with(wanted.min(self.buckets.len() + BUCKETS_AT_A_TIME), Mutex::default);
        }
        self.used = before.max(wanted.min(self.buckets.len()));
        if self.used == before {
            return Ok(());
        }
        // A key's bucket can only move up, so going down meets no node twice.
        for index in (0..before).rev() {
            let old = std::mem::take(&mut *lock(&self.buckets[index]));
            for way in (0..WAYS).filter(|&way| old.searches[way] >= self.first_search) {
                self.with_new(old.keys[way], old.nodes[way], |_| ());
            }
        }
        Ok(())
    }

    #[inline]
    fn bucket(&self, key: u64) -> Option<&Mutex<Bucket>> {
        self.buckets[..self.used].get(((u128::from(key) * self.used as u128) >> 64) as usize)
    }

    #[inline]
    fn find(&self, bucket: &Bucket, key: u64) -> Option<usize> {
        (0..WAYS).find(|&way| bucket.keys[way] == key && bucket.searches[way] >= self.first_search)
    }

    /// Hints that the node of `key` is about to be used.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        self.bucket(key).into_iter().for_each(|bucket| cache::prefetch_all(bucket));
    }

    /// A copy of the node of `key`. Unlike [`with`](Self::with), it changes nothing.
    pub fn get(&self, key: u64) -> Option<Node> {
        let bucket = lock(self.bucket(key)?);
        self.find(&bucket, key).map(|way| bucket.nodes[way])
    }

    /// Lends the node of `key` to `job`, if there is one.
    #[inline]
    pub fn with<T>(&self, key: u64, job: impl FnOnce(&mut Node) -> T) -> Option<T> {
        let mut bucket = lock(self.bucket(key)?);
        let way = self.find(&bucket, key)?;
        bucket.searches[way] = self.search;
        Some(job(&mut bucket.nodes[way]))
    }

    /// The same, but it stores `node` if there is none. Only for a search that has begun.
    #[inline]
    pub fn with_new<T>(&self, key: u64, node: Node, job: impl FnOnce(&mut Node) -> T) -> T {
        let mut bucket = lock(self.bucket(key).expect("a search has room"));
        let way = self.find(&bucket, key).unwrap_or_else(|| {
            let way = (0..WAYS).min_by_key(|&way| self.worth(&bucket, way)).unwrap_or(0);
            (bucket.keys[way], bucket.nodes[way]) = (key, node);
            way
        });
        bucket.searches[way] = self.search;
        job(&mut bucket.nodes[way])
    }

    /// A node's visits, quartered for each search that has had no use for it.
    #[inline]
    fn worth(&self, bucket: &Bucket, way: usize) -> u64 {
        if bucket.searches[way] < self.first_search {
            return 0;
        }
        let age = (self.search - bucket.searches[way]).min(30);
        1 + ((u64::from(bucket.nodes[way].total_visits()) + 1) << 16 >> (2 * age))
    }
}

/// A node is whole at every point where a thread could panic.
#[inline]
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
