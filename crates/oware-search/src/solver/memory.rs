//! What has been proven about boards, shared by all threads without locks.
//!
//! An entry is one word that holds its board's whole number, so no two boards can be confused.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use oware_host::cache;

use super::Share;

/// The entries that a board may use. They share a cache line.
const WAYS: usize = 4;
/// From the lowest bits up: the fewest seeds, the most, the number, and the cost of the proof.
const SHARE_BITS: u32 = 6;
const NUMBER_SHIFT: u32 = 2 * SHARE_BITS;
const COST_SHIFT: u32 = NUMBER_SHIFT + 41;

pub const BUCKET_BYTES: usize = WAYS * size_of::<u64>();

#[derive(Clone, Copy)]
pub struct Memory<'a>(pub &'a [[AtomicU64; WAYS]]);

impl Memory<'_> {
    #[inline(always)]
    fn bucket(&self, number: u64) -> &[AtomicU64; WAYS] {
        let hash = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        &self.0[((u128::from(hash) * self.0.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, number: u64) {
        cache::prefetch(self.bucket(number));
    }

    /// What is known of a board with `seeds` seeds in play, which must be some.
    #[inline(always)]
    pub fn get(&self, number: u64, seeds: u8) -> Share {
        let mut found = u64::from(seeds) << SHARE_BITS;
        for entry in self.bucket(number) {
            let entry = entry.load(Relaxed);
            found = if holds(entry, number) { entry } else { found };
        }
        unpack(found)
    }

    /// Adds to what is known. A new board takes the place of the one that was cheapest to prove.
    #[inline(always)]
    pub fn add(&self, number: u64, mut share: Share, nodes: u64) {
        let (bucket, mut cost) = (self.bucket(number), u64::from(nodes.max(1).ilog2()) + 1);
        let entries = bucket.each_ref().map(|entry| entry.load(Relaxed));
        let claim = |way: usize| {
            let worth =
                if holds(entries[way], number) { 0 } else { 1 + (entries[way] >> COST_SHIFT) };
            worth * WAYS as u64 + way as u64
        };
        let way = (0..WAYS).map(claim).fold(u64::MAX, u64::min) as usize % WAYS;
        if holds(entries[way], number) {
            (share, cost) = (share.and(unpack(entries[way])), cost.max(entries[way] >> COST_SHIFT));
        }
        let bounds = u64::from(share.fewest) | u64::from(share.most) << SHARE_BITS;
        bucket[way].store(bounds | number << NUMBER_SHIFT | cost << COST_SHIFT, Relaxed);
    }
}

#[inline(always)]
fn holds(entry: u64, number: u64) -> bool {
    (entry & ((1 << COST_SHIFT) - 1)) >> NUMBER_SHIFT == number
}

#[inline(always)]
fn unpack(entry: u64) -> Share {
    let mask = (1 << SHARE_BITS) - 1;
    Share { fewest: entry as u8 & mask, most: (entry >> SHARE_BITS) as u8 & mask }
}

#[cfg(test)]
mod tests {
    use oware_endgame::index;

    use super::*;

    #[test]
    fn the_last_board_fits_and_its_bounds_only_narrow() {
        let (buckets, last) = ([[0; WAYS].map(AtomicU64::new)], index::first(49) - 1);
        let memory = Memory(&buckets);
        memory.add(last, Share { fewest: 20, most: 48 }, u64::MAX);
        (1..100).for_each(|cheap| memory.add(cheap, Share { fewest: 1, most: 1 }, 1));
        memory.add(last, Share { fewest: 0, most: 30 }, 1);
        assert_eq!(memory.get(last, 48), Share { fewest: 20, most: 30 });
        assert_eq!(memory.get(last - 1, 48), Share { fewest: 0, most: 48 });
    }
}
