//! Building a table a layer at a time.

mod progress;
mod writer;

use std::{
    cell::RefCell,
    io::{Cursor, Write},
    path::Path,
    sync::atomic::{AtomicU8, Ordering::Relaxed},
};

use oware_core::{Monitor, Rules, SyncMonitor};
use oware_host::{parallel, resources};
use progress::Gauge;
pub use progress::Progress;
use writer::Writer;

use crate::{
    Clamp, Error, Table,
    file::{Header, Layout},
    is_exact,
    retrograde::{Below, Layer, Tracker, UpperBounds},
};

/// A build that is known to fit, and that holds the lock on its file.
pub struct Build {
    writer: Writer,
    seeds: u8,
    layouts: Vec<Layout>,
}

/// How large a table is, and what building it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The boards in it.
    pub boards: u64,
    /// The bytes of its file. Building needs no other disk.
    pub file: u64,
    /// The most bytes of memory that building needs.
    pub memory: u64,
}

impl Size {
    /// That of the table of up to `seeds` seeds.
    pub fn of(rules: Rules, seeds: u8) -> Result<Self, Error> {
        Ok(Self::total(rules, &layouts(rules, Clamp::of(rules), seeds)?))
    }

    fn total(rules: Rules, layouts: &[Layout]) -> Self {
        const BUFFERS: u64 = 50_000_000;
        let solved = layouts.iter().filter(|layout| layout.boards > 0);
        let layer = solved.map(|layout| Layer::memory(rules, layout.code)).max().unwrap_or(0);
        Self {
            boards: layouts.iter().map(|layout| layout.boards).sum(),
            file: layouts.last().map_or(0, |last| last.bytes().end),
            memory: layer + UpperBounds::memory(rules, layouts.len() as u8 - 1) + BUFFERS,
        }
    }
}

fn layouts(rules: Rules, clamp: Clamp, seeds: u8) -> Result<Vec<Layout>, Error> {
    let is_possible = clamp.suits(rules) && clamp.holds(seeds);
    let layouts = Layout::all(rules, clamp).take(usize::from(seeds) + 1);
    is_possible.then(|| layouts.collect()).ok_or(Error::TooManySeeds(seeds))
}

impl Build {
    /// Prepares to solve up to `seeds` seeds into `path`, keeping the intact layers of a table there.
    /// Any other file is left alone. A table that is whole and large enough may be read-only.
    pub fn plan(path: &Path, rules: Rules, seeds: u8) -> Result<Self, Error> {
        Self::prepare(path, rules, Clamp::of(rules), seeds, false)
    }

    /// The same for all of `awari-oracle` under another clamp, which makes a small model of the largest
    /// table.
    pub fn clamped(path: &Path, clamp: Clamp) -> Result<Self, Error> {
        Self::prepare(path, Rules::AwariOracle, clamp, clamp.start, false)
    }

    /// The same for a file that is ours whatever it holds, as one in the cache is.
    pub(crate) fn replacing(path: &Path, rules: Rules, seeds: u8) -> Result<Self, Error> {
        Self::prepare(path, rules, Clamp::of(rules), seeds, true)
    }

    fn prepare(
        path: &Path,
        rules: Rules,
        clamp: Clamp,
        seeds: u8,
        may_replace: bool,
    ) -> Result<Self, Error> {
        let path = &std::path::absolute(path).map_err(Error::io(path))?;
        let layouts = layouts(rules, clamp, seeds)?;
        let check_room = |writer: Option<&Writer>| match writer {
            Some(writer) if writer.layers > seeds => Ok(()),
            _ => {
                let (size, kept) =
                    (Size::total(rules, &layouts), writer.map_or(0, Writer::bytes_kept_in_place));
                // What a killed build wrote of its last layer is overwritten.
                let written =
                    if kept > 0 { path.metadata().map_or(kept, |file| file.len()) } else { 0 };
                check_fit("memory", size.memory, resources::memory())?;
                check_fit("disk", size.file.saturating_sub(written), resources::free_disk(path))
            }
        };
        let existing = match path.metadata() {
            Ok(found) if !found.is_file() => return Err(Error::Foreign(path.to_owned())),
            Ok(_) => Some(Writer::open(path, rules, clamp, may_replace)?),
            Err(_) => None,
        };
        // Before the file is read, which takes seconds, and again if less of it can be kept.
        check_room(existing.as_ref())?;
        let mut writer =
            existing.map_or_else(|| Writer::open(path, rules, clamp, may_replace), Ok)?;
        if writer.disown_damage()? {
            check_room(Some(&writer))?;
        }
        if writer.layers <= seeds || writer.is_damaged {
            writer.read_only.take().map_or(Ok(()), Err).map_err(Error::io(path))?;
        }
        Ok(Self { writer, seeds, layouts })
    }

    /// The most seeds that the file is solved for so far.
    pub fn solved(&self) -> Option<u8> {
        let is_held = |&seeds: &u8| {
            self.layouts.get(usize::from(seeds)).is_none_or(|layout| layout.boards > 0)
        };
        (0..self.writer.layers).rfind(is_held)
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
        let mut uppers = UpperBounds::below(rules, self.seeds).map_err(io)?;
        if kept > 0 && !is_exact(rules) {
            let table = self.writer.table()?;
            if parallel::run(threads, monitor, |monitor| uppers.load(&table, monitor))?.is_none() {
                return table.check();
            }
        }
        let (gauge, watch) = (Gauge::start(&self.layouts, kept), RefCell::new(watch));
        for seeds in kept..=self.seeds {
            if self.layouts[usize::from(seeds)].boards == 0 {
                self.writer.append(None).map_err(io)?;
                continue;
            }
            gauge.work.store(0, Relaxed);
            let poll = || {
                watch.borrow_mut()(gauge.read(seeds, false));
                monitor.should_stop()
            };
            let solve = |monitor: &SyncMonitor| {
                self.solve(&mut uppers, Tracker { monitor, work: &gauge.work })
            };
            if !parallel::run(threads, &poll, solve)?? {
                break;
            }
            watch.borrow_mut()(gauge.read(seeds, true));
        }
        Ok(())
    }

    /// Solves and stores the next layer. Returns `false` if it is stopped first.
    fn solve(&mut self, uppers: &mut UpperBounds, tracker: Tracker) -> Result<bool, Error> {
        let (seeds, path) = (self.writer.layers, self.writer.path.clone());
        let (io, code) = (Error::io(&path), self.layouts[usize::from(seeds)].code);
        let (mut layer, contents) =
            (Layer::new(self.writer.rules, code).map_err(io)?, self.writer.contents()?);
        let below = Below { file: contents.bytes(), layouts: &self.layouts, uppers };
        if layer.solve(&below, tracker).is_none() {
            return Ok(false);
        }
        drop(contents);
        self.writer.append(Some(&layer)).map_err(io)?;
        if seeds < self.seeds {
            uppers.add(&layer);
        }
        Ok(true)
    }
}

impl Table {
    /// Solves a table in memory alone, on `threads` threads, 0 meaning one for each core. `monitor` is
    /// told how far it is, and gets `None` if it stops it.
    pub fn build(
        rules: Rules,
        seeds: u8,
        threads: usize,
        monitor: &dyn Monitor,
    ) -> Result<Option<Self>, Error> {
        let clamp = Clamp::of(rules);
        let layouts = layouts(rules, clamp, seeds)?;
        let size = Size::total(rules, &layouts);
        check_fit("memory", size.memory + size.file, resources::memory())?;
        let (gauge, in_hand) = (Gauge::start(&layouts, 0), AtomicU8::new(0));
        let solve = |monitor: &SyncMonitor| {
            let (mut uppers, work) = (UpperBounds::below(rules, seeds)?, &gauge.work);
            let mut file = Cursor::new(Vec::with_capacity(size.file as usize));
            file.write_all(&Header::new(rules, clamp, seeds + 1).to_bytes())?;
            for layout in layouts.iter().filter(|layout| layout.boards > 0) {
                work.store(0, Relaxed);
                in_hand.store(layout.code.seeds, Relaxed);
                let mut layer = Layer::new(rules, layout.code)?;
                let below = Below { file: file.get_ref(), layouts: &layouts, uppers: &uppers };
                let Some(()) = layer.solve(&below, Tracker { monitor, work }) else {
                    return Ok(None);
                };
                writer::write_solved(&mut file, layout, &layer)?;
                if layout.code.seeds < seeds {
                    uppers.add(&layer);
                }
            }
            Ok(Some(file.into_inner()))
        };
        let poll = || {
            gauge.read(in_hand.load(Relaxed), false).tell(monitor);
            monitor.should_stop()
        };
        let bytes = parallel::run(threads, &poll, solve)?;
        bytes.map_err(Error::io(Path::new("in memory")))?.map(Self::from_bytes).transpose()
    }
}

fn check_fit(resource: &'static str, needed: u64, available: Option<u64>) -> Result<(), Error> {
    let too_large = |available| Err(Error::TooLarge { resource, needed, available });
    available.filter(|&available| needed > available).map_or(Ok(()), too_large)
}
