//! The file that a build grows. After each layer it is a whole, smaller table.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, Seek, SeekFrom, Write},
    ops::Range,
    path::{Path, PathBuf},
};

use oware_core::{Action, Rules};
use oware_host::{FileLock, files};
use rayon::prelude::*;

use crate::{
    Error, Table,
    file::{BLOCK_BOARDS, Clamp, Contents, Header, Layout, WHOLE_VERSION},
    retrograde::Layer,
};

/// The blocks that are packed together, and then written.
const BLOCKS_AT_ONCE: usize = 1024;

/// It holds the lock on its file.
pub struct Writer {
    pub path: PathBuf,
    pub rules: Rules,
    clamp: Clamp,
    /// The layers that are kept.
    pub layers: u8,
    /// Whether the header vouches for more than those.
    pub is_damaged: bool,
    is_outdated: bool,
    /// Why it can't be written, if it can't.
    pub read_only: Option<io::Error>,
    file: FileLock,
}

impl Writer {
    /// Opens or creates the table at `path`. Any other file is left alone, unless it `may_replace` it.
    pub fn open(path: &Path, rules: Rules, clamp: Clamp, may_replace: bool) -> Result<Self, Error> {
        let io = Error::io(path);
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(io)?;
        let mut options = OpenOptions::new();
        let (file, read_only) =
            match options.read(true).write(true).create(true).truncate(false).open(path) {
                Ok(file) => (file, None),
                Err(refusal) => match File::open(path) {
                    Ok(file) => (file, Some(refusal)),
                    Err(_) => return Err(io(refusal)),
                },
            };
        let file = FileLock::acquire(file).ok_or_else(|| Error::Locked(path.to_owned()))?;
        if let Some((folder, name)) = path.parent().zip(path.file_name()) {
            files::remove_partial(folder, &[&format!("{}.", name.to_string_lossy())]);
        }
        if file.metadata().map_err(io)?.len() == 0 && read_only.is_none() {
            write_header(&file, Header::new(rules, clamp, 0)).map_err(io)?;
        }
        let found = Contents::map(&file, path).map(|contents| contents.header).and_then(|header| {
            match header.rules {
                found if found != rules => Err(Error::OtherRules { path: path.to_owned(), found }),
                _ if header.clamp != clamp => Err(Error::Foreign(path.to_owned())),
                _ => Ok(header),
            }
        });
        let is_damaged = may_replace && found.is_err();
        let header = if is_damaged { Header::new(rules, clamp, 0) } else { found? };
        let (layers, is_outdated) = (header.layers, header.version < WHOLE_VERSION);
        Ok(Self {
            path: path.to_owned(),
            rules,
            clamp,
            layers,
            is_damaged,
            is_outdated,
            read_only,
            file,
        })
    }

    /// Checks the whole file, and keeps only the layers below any damage. Returns whether there was any.
    pub fn disown_damage(&mut self) -> Result<bool, Error> {
        if self.layers > 0 {
            let intact = self.contents()?.intact_layers();
            (self.is_damaged, self.layers) = (intact < self.layers, intact);
        }
        Ok(self.is_damaged)
    }

    /// Whether the file can't just be appended to.
    fn is_stale(&self) -> bool {
        self.is_damaged || self.is_outdated
    }

    pub fn contents(&self) -> Result<Contents, Error> {
        Contents::map(&self.file, &self.path)
    }

    /// The table so far, which must have a layer.
    pub fn table(&self) -> Result<Table, Error> {
        Table::if_whole(self.layers, self.contents()?)
    }

    fn next_layout(&self) -> Layout {
        Layout::of(self.rules, self.clamp, self.layers)
    }

    fn header(&self) -> Header {
        Header::new(self.rules, self.clamp, self.layers)
    }

    /// The bytes that needn't be written again.
    pub fn bytes_kept_in_place(&self) -> u64 {
        if self.is_stale() { 0 } else { self.next_layout().bytes().start }
    }

    /// Leaves only the intact layers, in the newest version. They go to a new file, since
    /// others may be reading this one.
    pub fn renew(&mut self) -> Result<(), Error> {
        let (path, io) = (self.path.clone(), Error::io(&self.path));
        if !self.is_stale() {
            return Ok(());
        }
        let target = path.canonicalize().map_err(io)?;
        let mut new = files::partial(&target).map_err(io)?;
        for (seeds, layout) in (0..self.layers).zip(Layout::all(self.rules, self.clamp)) {
            let old = self.contents()?;
            let code = |place: usize| {
                let entry = old.entry(seeds, layout.first + place as u64).expect("it was checked");
                let lower = entry.lower.clamp(-(seeds as i8), seeds as i8);
                layout.code.encode(lower, entry.action.unwrap_or(Action::ALL[0]))
            };
            write_layer(new.as_file_mut(), &layout, |places, codes| codes.extend(places.map(code)))
                .map_err(io)?;
        }
        write_header(new.as_file(), self.header()).map_err(io)?;
        let (file, name) = new.into_parts();
        // This closes the old file, which Windows would otherwise not let go.
        self.file = FileLock::acquire(file).ok_or_else(|| Error::Locked(path.clone()))?;
        files::rename(&name, &target).map_err(io)?;
        (self.is_damaged, self.is_outdated) = (false, false);
        Ok(())
    }

    /// Adds the next layer, or skips it. It reaches the disk before the header that vouches for it.
    pub fn append(&mut self, layer: Option<&Layer>) -> io::Result<()> {
        layer.map_or(Ok(()), |layer| write_solved(&*self.file, &self.next_layout(), layer))?;
        files::sync(&self.file)?;
        self.layers += 1;
        write_header(&self.file, self.header())
    }
}

pub fn write_solved(file: impl Write + Seek, layout: &Layout, layer: &Layer) -> io::Result<()> {
    write_layer(file, layout, |places, codes| {
        let results = layer.results(places);
        codes.extend(results.map(|(bounds, action)| layout.code.encode(bounds.lower, action)));
    })
}

fn write_layer(
    mut file: impl Write + Seek,
    layout: &Layout,
    encode: impl Fn(Range<usize>, &mut Vec<u8>) + Sync,
) -> io::Result<()> {
    let pack = |block| {
        let mut codes = Vec::with_capacity(BLOCK_BOARDS);
        encode(layout.places(block), &mut codes);
        layout.pack(block, &codes)
    };
    file.seek(SeekFrom::Start(layout.bytes().start))?;
    (0..layout.blocks()).step_by(BLOCKS_AT_ONCE).try_for_each(|first| {
        let blocks = first..(first + BLOCKS_AT_ONCE).min(layout.blocks());
        file.write_all(&blocks.into_par_iter().map(pack).collect::<Vec<_>>().concat())
    })
}

fn write_header(mut file: &File, header: Header) -> io::Result<()> {
    file.rewind()?;
    file.write_all(&header.to_bytes())?;
    files::sync(file)
}
