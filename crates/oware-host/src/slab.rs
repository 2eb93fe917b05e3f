//! Large arrays that are read at random.

use std::{
    io,
    ops::{Deref, DerefMut},
    sync::atomic::AtomicU64,
};

use memmap2::{Mmap, MmapMut};
use self_cell::{MutBorrow, self_cell};
use zerocopy::{FromBytes, IntoBytes};

/// Zeroed bytes that cost no memory until they are used.
///
/// They are in huge pages where the system offers those, since a random read of gigabytes otherwise
/// waits as long for the page tables as for its data.
pub struct Slab(MmapMut);

impl Slab {
    /// `bytes` zeros.
    pub fn zeroed(bytes: usize) -> io::Result<Self> {
        let pages = MmapMut::map_anon(bytes)?;
        // Only a hint, which a kernel without huge pages refuses.
        #[cfg(target_os = "linux")]
        pages.advise(memmap2::Advice::HugePage).ok();
        Ok(Self(pages))
    }

    /// The same bytes, now read-only.
    pub fn freeze(self) -> io::Result<Mmap> {
        self.0.make_read_only()
    }

    /// The bytes as whole items, such as atomics for threads to share.
    pub fn items<T: FromBytes + IntoBytes>(&mut self) -> &mut [T] {
        <[T]>::mut_from_prefix(&mut self.0).expect("a page is aligned for any item").0
    }
}

impl Deref for Slab {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Slab {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

type Words<'a> = &'a [AtomicU64];

self_cell!(
    struct Cell {
        owner: MutBorrow<Slab>,
        #[covariant]
        dependent: Words,
    }
);

/// A [`Slab`] of words that any thread may change at any time.
pub struct AtomicSlab(Cell);

impl AtomicSlab {
    /// As many zeros as fit in `bytes`.
    pub fn zeroed(bytes: usize) -> io::Result<Self> {
        Ok(Self(Cell::new(MutBorrow::new(Slab::zeroed(bytes)?), |slab| slab.borrow_mut().items())))
    }
}

impl Deref for AtomicSlab {
    type Target = [AtomicU64];

    fn deref(&self) -> &[AtomicU64] {
        self.0.borrow_dependent()
    }
}
