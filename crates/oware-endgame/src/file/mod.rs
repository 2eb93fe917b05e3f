//! A table's file, in any version. See `docs/reference/formats.md`.

mod clamp;
mod entry;
mod header;
mod layout;
mod mapping;
mod version_1;

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

pub use clamp::Clamp;
pub use entry::{Code, Entry};
pub use header::{HEADER_BYTES, Header, WHOLE_VERSION};
pub use layout::{BLOCK_BOARDS, Layout};
use memmap2::Mmap;
use oware_host::{Slab, cache};

use crate::Error;

/// The newest version of the table format.
pub const FORMAT_VERSION: u32 = 3;
/// The most seeds on boards whose whole margin a table keeps.
pub const MAX_WHOLE_SEEDS: u8 = 31;
/// The most seeds on any table's boards: the start of `awari-oracle` with three seeds a pit.
pub const MAX_SEEDS: u8 = 36;

/// A file with a good header. Its layers may be damaged or cut off.
pub struct Contents {
    pub path: PathBuf,
    pub header: Header,
    bytes: Mmap,
    layouts: Vec<Layout>,
    /// A bit for each block that has matched its checksum.
    checked: Vec<AtomicU64>,
    /// A bit for each layer in which one hasn't.
    damaged: AtomicU64,
}

impl Contents {
    pub fn map(file: &File, path: &Path) -> Result<Self, Error> {
        Self::new(mapping::map(file).map_err(Error::io(path))?, path)
    }

    /// Copies `length` bytes of `source` into memory.
    pub fn read(mut source: impl Read, length: usize, path: &Path) -> Result<Self, Error> {
        let copy = Slab::zeroed(length).and_then(|mut slab| {
            source.read_exact(&mut slab)?;
            slab.freeze()
        });
        Self::new(copy.map_err(Error::io(path))?, path)
    }

    fn new(bytes: Mmap, path: &Path) -> Result<Self, Error> {
        let header = Header::read(&bytes, path)?;
        let layouts =
            Vec::from_iter(Layout::all(header.rules, header.clamp).take(header.layers.into()));
        let blocks: usize = layouts.iter().map(Layout::blocks).sum();
        let checked = Vec::from_iter((0..blocks.div_ceil(64)).map(|_| AtomicU64::new(0)));
        Ok(Self { path: path.to_owned(), header, bytes, layouts, checked, damaged: 0.into() })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn layouts(&self) -> &[Layout] {
        &self.layouts
    }

    /// How many layers, from the first, may be read. Version 1 has no blocks, so all of it is checked.
    pub fn readable_layers(&self) -> u8 {
        if self.header.version == 1 {
            return self.intact_layers();
        }
        self.layouts.partition_point(|layout| layout.bytes().end <= self.bytes.len() as u64) as u8
    }

    /// How many layers, from the first, are there and match their checksums.
    pub fn intact_layers(&self) -> u8 {
        let is_intact = |&(seeds, layout): &(u8, &Layout)| match self.header.version {
            1 => version_1::is_intact(&self.bytes, seeds),
            _ => (0..layout.blocks()).all(|block| self.is_intact(seeds, block)),
        };
        (0..).zip(&self.layouts).take_while(is_intact).count() as u8
    }

    /// The entry of the board with this `number` and `seeds`, which are those of a readable layer.
    /// `None` if its block is damaged.
    #[inline(always)]
    pub fn entry(&self, seeds: u8, number: u64) -> Option<Entry> {
        if self.header.version == 1 {
            return Some(version_1::entry(&self.bytes, number));
        }
        let layout = &self.layouts[usize::from(seeds)];
        let place = (number - layout.first) as usize;
        self.is_intact(seeds, place / BLOCK_BOARDS)
            .then(|| layout.code.decode(layout.read(&self.bytes, place)))
    }

    #[inline(always)]
    pub fn prefetch(&self, seeds: u8, number: u64) {
        let layout = &self.layouts[usize::from(seeds)];
        let at = match self.header.version {
            1 => HEADER_BYTES + 2 * number as usize,
            _ => layout.bit((number - layout.first) as usize) / 8,
        };
        cache::prefetch(self.bytes.as_ptr().wrapping_add(at));
    }

    /// The lowest layer in which a read has met damage.
    pub fn damaged_layer(&self) -> Option<u8> {
        let layers = self.damaged.load(Relaxed);
        (layers != 0).then(|| layers.trailing_zeros() as u8)
    }

    #[inline(always)]
    fn is_intact(&self, seeds: u8, block: usize) -> bool {
        let bit = self.layouts[usize::from(seeds)].blocks_before + block;
        self.checked[bit / 64].load(Relaxed) >> (bit % 64) & 1 != 0 || self.check(seeds, block, bit)
    }

    #[cold]
    fn check(&self, seeds: u8, block: usize, bit: usize) -> bool {
        let is_intact = self.layouts[usize::from(seeds)].is_intact(&self.bytes, block);
        if is_intact {
            self.checked[bit / 64].fetch_or(1 << (bit % 64), Relaxed);
        } else {
            self.damaged.fetch_or(1 << seeds, Relaxed);
        }
        is_intact
    }
}
