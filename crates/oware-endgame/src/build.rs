//! Growing a table file a layer at a time. After each layer the file is a whole, smaller table.

use std::{
    fs::{self, File, OpenOptions, TryLockError},
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicU16, Ordering::Relaxed},
};

use oware_core::Rules;
use oware_host::{Stop, resources, workers};

use crate::{
    Error, MAX_SEEDS,
    header::{HEADER_BYTES, Header, layer_start},
    index, mapping,
    solver::{Layer, initial_entry},
};

/// The entries that are read or written at a time.
const BATCH: usize = 1 << 20;

/// A layer that has just been solved and stored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayerDone {
    /// Its seeds.
    pub seeds: u8,
    /// Its boards.
    pub boards: u64,
    /// The share of all the table's boards that is now done.
    pub progress: f64,
}

/// A build that is known to fit, and that holds the lock on its file.
pub struct Build {
    path: PathBuf,
    file: File,
    /// The layers that the file already has.
    header: Header,
    seeds: u8,
}

impl Build {
    /// The bytes of memory and of disk that a table of `seeds` seeds needs.
    pub fn needs(seeds: u8) -> Result<[u64; 2], Error> {
        if seeds > MAX_SEEDS {
            return Err(Error::TooManySeeds(seeds));
        }
        let (disk, pending_set) =
            (layer_start(seeds + 1), (index::first(seeds + 1) - index::first(seeds)) / 8);
        Ok([disk + pending_set + 4 * BATCH as u64, disk])
    }

    /// Prepares to solve up to `seeds` seeds into `path`, keeping the intact layers of a table there.
    /// Any other file is left alone.
    pub fn plan(path: &Path, rules: Rules, seeds: u8) -> Result<Self, Error> {
        let ([memory, disk], io) = (Self::needs(seeds)?, Error::io(path));
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            return Err(Error::Foreign(path.to_owned()));
        }
        let to_write = disk.saturating_sub(existing.map_or(0, |found| found.len()));
        for (resource, needed, available) in [
            ("memory", memory, resources::memory()),
            ("disk", to_write, resources::free_disk(path)),
        ] {
            if let Some(available) = available.filter(|&available| needed > available) {
                return Err(Error::TooLarge { resource, needed, available });
            }
        }

        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(io)?;
        let file = OpenOptions::new()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(io)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::Locked(path.to_owned()));
        }
        let mut header = Header { rules, checksums: Vec::new() };
        if file.metadata().map_err(io)?.len() > 0 {
            let bytes = mapping::map(&file).map_err(io)?;
            header = Header::read(&bytes, path)?;
            if header.rules != rules {
                return Err(Error::OtherRules { path: path.to_owned(), found: header.rules });
            }
            header.checksums.truncate(header.intact_layers(&bytes).into());
        }
        Ok(Self { path: path.to_owned(), file, header, seeds })
    }

    /// The most seeds that the file is solved for so far.
    pub fn solved(&self) -> Option<u8> {
        (self.header.checksums.len() as u8).checked_sub(1)
    }

    /// Solves the missing layers on `threads` threads, 0 meaning one for each core, until `stop`
    /// returns true.
    pub fn run(
        &mut self,
        threads: usize,
        stop: Stop,
        progress: &mut dyn FnMut(LayerDone),
    ) -> Result<(), Error> {
        let (path, pool) = (self.path.clone(), workers::pool(threads)?);
        let (io, rules, kept) =
            (Error::io(&path), self.header.rules, self.header.checksums.len() as u8);
        // This also disowns any layers that were found damaged.
        self.write_header().map_err(io)?;
        if kept > self.seeds {
            return Ok(());
        }
        let total = index::first(self.seeds + 1);
        let mut entries = self.read_entries(kept, total as usize).map_err(io)?;
        for seeds in kept..=self.seeds {
            let (first, end) = (index::first(seeds), index::first(seeds + 1));
            entries
                .resize_with(end as usize, || AtomicU16::new(initial_entry(rules, seeds).pack()));
            if !pool.install(|| Layer::new(rules, seeds, &entries).solve(stop)) {
                break;
            }
            self.append(seeds, &entries[first as usize..]).map_err(io)?;
            progress(LayerDone { seeds, boards: end - first, progress: end as f64 / total as f64 });
        }
        Ok(())
    }

    fn read_entries(&mut self, layers: u8, capacity: usize) -> io::Result<Vec<AtomicU16>> {
        let (mut entries, wanted) = (Vec::new(), index::first(layers) as usize);
        entries
            .try_reserve_exact(capacity)
            .map_err(|_| io::Error::from(io::ErrorKind::OutOfMemory))?;
        self.file.seek(SeekFrom::Start(HEADER_BYTES as u64))?;
        while entries.len() < wanted {
            let mut batch = vec![[0; 2]; BATCH.min(wanted - entries.len())];
            io::Read::read_exact(&mut self.file, batch.as_flattened_mut())?;
            entries
                .extend(batch.into_iter().map(|bytes| AtomicU16::new(u16::from_le_bytes(bytes))));
        }
        Ok(entries)
    }

    /// The layer reaches the disk before the header that vouches for it.
    fn append(&mut self, seeds: u8, layer: &[AtomicU16]) -> io::Result<()> {
        let mut checksum = crc32fast::Hasher::new();
        self.file.seek(SeekFrom::Start(layer_start(seeds)))?;
        for batch in layer.chunks(BATCH) {
            let bytes: Vec<_> =
                batch.iter().map(|entry| entry.load(Relaxed).to_le_bytes()).collect();
            checksum.update(bytes.as_flattened());
            self.file.write_all(bytes.as_flattened())?;
        }
        self.file.sync_data()?;
        self.header.checksums.push(checksum.finalize());
        self.write_header()
    }

    fn write_header(&mut self) -> io::Result<()> {
        self.file.rewind()?;
        self.file.write_all(&self.header.to_bytes())?;
        self.file.sync_data()
    }
}
