//! Building a table a layer at a time.

mod progress;
mod scratch;
mod writer;

use std::{
    cell::RefCell,
    io::{self, Cursor, Write},
    path::Path,
    sync::atomic::Ordering::Relaxed,
    time::{Duration, Instant},
};

use oware_core::{Monitor, Rules, SyncMonitor};
use oware_host::{parallel, resources};
use progress::Gauge;
pub use progress::Progress;
use writer::Writer;

use crate::{
    Error, MAX_SEEDS, Table,
    file::{Header, Layout},
    index,
    retrograde::{Layer, SolvedLayers, Tracker},
};

/// A build that is known to fit, and that holds the lock on its file.
pub struct Build {
    writer: Writer,
    seeds: u8,
    save_interval: Duration,
}

impl Build {
    /// The most bytes of memory and of disk that building a table needs.
    pub fn needs(rules: Rules, seeds: u8) -> Result<[u64; 2], Error> {
        const BUFFERS: u64 = 50_000_000;
        if seeds > MAX_SEEDS {
            return Err(Error::TooManySeeds(seeds));
        }
        // Two saves of the last layer, while one replaces the other.
        let disk = Layout::of(rules, seeds).bytes().start + 4 * (index::count(seeds) + 16);
        Ok([SolvedLayers::memory(rules, seeds) + Layer::memory(rules, seeds) + BUFFERS, disk])
    }

    /// The bytes of the finished table, which has at most [`MAX_SEEDS`].
    pub fn file_size(rules: Rules, seeds: u8) -> u64 {
        Layout::of(rules, seeds.min(MAX_SEEDS)).bytes().end
    }

    /// Prepares to solve up to `seeds` seeds into `path`, keeping the intact layers of a table there.
    /// Any other file is left alone. A table that is whole and large enough may be read-only.
    pub fn plan(path: &Path, rules: Rules, seeds: u8) -> Result<Self, Error> {
        Self::prepare(path, rules, seeds, false)
    }

    /// The same for a file that is ours whatever it holds, as one in the cache is.
    pub(crate) fn replacing(path: &Path, rules: Rules, seeds: u8) -> Result<Self, Error> {
        Self::prepare(path, rules, seeds, true)
    }

    fn prepare(path: &Path, rules: Rules, seeds: u8, may_replace: bool) -> Result<Self, Error> {
        let path = &std::path::absolute(path).map_err(Error::io(path))?;
        let needs = Self::needs(rules, seeds)?;
        let check_room = |writer: Option<&Writer>| match writer {
            Some(writer) if writer.layers > seeds => Ok(()),
            _ => check_room(path, needs, writer.map_or(0, Writer::bytes_kept_in_place)),
        };
        let existing = match path.metadata() {
            Ok(found) if !found.is_file() => return Err(Error::Foreign(path.to_owned())),
            Ok(_) => Some(Writer::open(path, rules, may_replace)?),
            Err(_) => None,
        };
        // Before the file is read, which takes seconds, and again if less of it can be kept.
        check_room(existing.as_ref())?;
        let mut writer = existing.map_or_else(|| Writer::open(path, rules, may_replace), Ok)?;
        if writer.disown_damage()? {
            check_room(Some(&writer))?;
        }
        if writer.layers <= seeds || writer.is_damaged {
            writer.read_only.take().map_or(Ok(()), Err).map_err(Error::io(path))?;
        }
        Ok(Self { writer, seeds, save_interval: Duration::from_secs(45) })
    }

    /// Saves a half-solved layer after the first step that ends this long after the last save.
    pub fn saving_every(self, save_interval: Duration) -> Self {
        Self { save_interval, ..self }
    }

    /// The most seeds that the file is solved for so far.
    pub fn solved(&self) -> Option<u8> {
        self.writer.layers.checked_sub(1)
    }

    /// The table so far.
    pub fn table(&self) -> Result<Table, Error> {
        Table::open(&self.writer.path)
    }

    /// Solves the missing layers on `threads` threads, 0 meaning one for each core, unless `monitor`
    /// stops it. `watch` hears from it many times a second. Both run on the calling thread.
    pub fn run(
        &mut self,
        threads: usize,
        monitor: &dyn Monitor,
        watch: &mut dyn FnMut(Progress),
    ) -> Result<(), Error> {
        let (rules, kept, path) = (self.writer.rules, self.writer.layers, self.writer.path.clone());
        let io = Error::io(&path);
        if kept <= self.seeds || self.writer.is_damaged {
            parallel::run(threads, &|| false, |_| self.writer.renew())??;
        }
        if kept > self.seeds {
            return Ok(());
        }
        let mut below = SolvedLayers::below(rules, self.seeds).map_err(io)?;
        if kept > 0 {
            let table = self.writer.table()?;
            if parallel::run(threads, monitor, |monitor| below.load(&table, monitor))?.is_none() {
                return table.check();
            }
        }
        let (mut gauge, watch) = (Gauge::start(rules, kept, self.seeds), RefCell::new(watch));
        for seeds in kept..=self.seeds {
            let mut layer = Layer::new(rules, seeds).map_err(io)?;
            let restored = scratch::restore(&path, rules, seeds, &mut layer).unwrap_or(0);
            gauge.inherited += restored;
            gauge.work.store(restored, Relaxed);
            let poll = || {
                watch.borrow_mut()(gauge.read(seeds, false));
                monitor.should_stop()
            };
            let solve = |monitor: &SyncMonitor| {
                self.solve(layer, &mut below, Tracker { monitor, work: &gauge.work })
            };
            if !parallel::run(threads, &poll, solve)?.map_err(io)? {
                break;
            }
            scratch::remove(&path);
            watch.borrow_mut()(gauge.read(seeds, true));
        }
        Ok(())
    }

    /// Solves and stores the next layer. Returns `false` if it is stopped first.
    fn solve(
        &mut self,
        mut layer: Layer,
        below: &mut SolvedLayers,
        tracker: Tracker,
    ) -> io::Result<bool> {
        let (seeds, mut last_save) = (self.writer.layers, Instant::now());
        while !layer.is_solved() {
            if layer.step(below, tracker).is_none() {
                return Ok(false);
            }
            if last_save.elapsed() >= self.save_interval && !layer.is_solved() {
                let Writer { path, rules, .. } = &self.writer;
                scratch::save(path, *rules, seeds, &layer, tracker.work.load(Relaxed))?;
                last_save = Instant::now();
            }
        }
        self.writer.append(&layer)?;
        if seeds < self.seeds {
            below.add(&layer);
        }
        Ok(true)
    }
}

impl Table {
    /// Solves a table in memory alone, on `threads` threads, 0 meaning one for each core. `None` if
    /// `monitor` stops it.
    pub fn build(
        rules: Rules,
        seeds: u8,
        threads: usize,
        monitor: &dyn Monitor,
    ) -> Result<Option<Self>, Error> {
        let ([memory, _], size) = (Build::needs(rules, seeds)?, Build::file_size(rules, seeds));
        check_fit("memory", memory + size, resources::memory())?;
        let solve = |monitor: &SyncMonitor| {
            let (mut below, work) = (SolvedLayers::below(rules, seeds)?, 0.into());
            let mut file = Cursor::new(Vec::with_capacity(size as usize));
            file.write_all(&Header::new(rules, seeds + 1).to_bytes())?;
            for (count, layout) in (0..=seeds).zip(Layout::all(rules)) {
                let mut layer = Layer::new(rules, count)?;
                while !layer.is_solved() {
                    let Some(()) = layer.step(&below, Tracker { monitor, work: &work }) else {
                        return Ok(None);
                    };
                }
                writer::write_solved(&mut file, &layout, &layer)?;
                if count < seeds {
                    below.add(&layer);
                }
            }
            Ok(Some(file.into_inner()))
        };
        let bytes = parallel::run(threads, monitor, solve)?;
        bytes.map_err(Error::io(Path::new("in memory")))?.map(Self::from_bytes).transpose()
    }
}

/// Refuses a build at `path` that won't fit, given the bytes of it that are `written` already.
fn check_room(path: &Path, [memory, disk]: [u64; 2], written: u64) -> Result<(), Error> {
    let unwritten = disk.saturating_sub(written + scratch::bytes(path));
    check_fit("memory", memory, resources::memory())?;
    check_fit("disk", unwritten, resources::free_disk(path))
}

fn check_fit(resource: &'static str, needed: u64, available: Option<u64>) -> Result<(), Error> {
    let too_large = |available| Err(Error::TooLarge { resource, needed, available });
    available.filter(|&available| needed > available).map_or(Ok(()), too_large)
}
