//! `--save`: the games of a match, as OGN.

use std::{io, path::Path};

use oware_arena::Progress;
use oware_records::{Archive, Record};

use crate::console::today;

/// Says which command played `record`, and when.
pub fn stamp(record: Record, event: &str) -> Record {
    record.with_tag("Event", event).with_tag("Date", today())
}

/// Where a command's games go, if they are wanted.
pub struct Saving {
    archive: Option<Archive>,
    event: &'static str,
}

impl Saving {
    pub fn open(path: Option<&Path>, event: &'static str) -> io::Result<Self> {
        Ok(Self { archive: path.map(Archive::create).transpose()?, event })
    }

    pub fn add(&mut self, played: &Progress) {
        if let Some(archive) = &mut self.archive {
            played.records().into_iter().for_each(|record| archive.add(stamp(record, self.event)));
        }
    }

    pub fn close(self) -> io::Result<()> {
        self.archive.map_or(Ok(()), Archive::close)
    }
}
