//! The start of a table file. See `docs/formats.md`.

use std::{ops::Range, path::Path};

use oware_core::Rules;

use crate::{Error, index};

/// The version of the table format that this build writes, and the newest that it reads.
pub const FORMAT_VERSION: u32 = 1;
/// The most seeds that an entry's six bits can count.
pub const MAX_SEEDS: u8 = 31;

/// Within one disk sector, so that rewriting it is all or nothing.
pub const HEADER_BYTES: usize = 256;
const TAG: &[u8; 8] = b"OWARETAB";
const RULES_AT: Range<usize> = 16..48;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub rules: Rules,
    /// The CRC-32 of each finished layer, from 0 seeds up.
    pub checksums: Vec<u32>,
}

/// Where the layer of `seeds` seeds starts in a file.
pub fn layer_start(seeds: u8) -> u64 {
    HEADER_BYTES as u64 + 2 * index::first(seeds)
}

impl Header {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [
            &TAG[..],
            &FORMAT_VERSION.to_le_bytes(),
            &(self.checksums.len() as u32).to_le_bytes(),
            self.rules.name().as_bytes(),
        ]
        .concat();
        bytes.resize(RULES_AT.end, 0);
        bytes.extend(self.checksums.iter().flat_map(|checksum| checksum.to_le_bytes()));
        bytes.resize(HEADER_BYTES - 4, 0);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads the header of `file`, which is at `path`.
    pub fn read(file: &[u8], path: &Path) -> Result<Self, Error> {
        let foreign = || Error::Foreign(path.to_owned());
        let bytes =
            file.get(..HEADER_BYTES).filter(|bytes| bytes.starts_with(TAG)).ok_or_else(foreign)?;
        let word = |at: usize| u32::from_le_bytes(std::array::from_fn(|index| bytes[at + index]));
        if word(HEADER_BYTES - 4) != crc32fast::hash(&bytes[..HEADER_BYTES - 4]) {
            return Err(Error::DamagedHeader(path.to_owned()));
        }
        if word(8) > FORMAT_VERSION {
            return Err(Error::Newer { path: path.to_owned(), version: word(8) });
        }
        let rules = str::from_utf8(&bytes[RULES_AT])
            .ok()
            .and_then(|name| name.trim_end_matches('\0').parse().ok());
        let layers = Some(word(12) as usize).filter(|&layers| layers <= usize::from(MAX_SEEDS) + 1);
        let (rules, layers) = rules.zip(layers).ok_or_else(foreign)?;
        Ok(Self {
            rules,
            checksums: (0..layers).map(|layer| word(RULES_AT.end + 4 * layer)).collect(),
        })
    }

    /// How many layers of `file`, from the first, are there and match their checksums.
    pub fn intact_layers(&self, file: &[u8]) -> u8 {
        let is_intact = |&(seeds, &checksum): &(u8, &u32)| {
            let range = usize::try_from(layer_start(seeds))
                .ok()
                .zip(usize::try_from(layer_start(seeds + 1)).ok());
            range
                .and_then(|(start, end)| file.get(start..end))
                .is_some_and(|layer| crc32fast::hash(layer) == checksum)
        };
        (0..).zip(&self.checksums).take_while(is_intact).count() as u8
    }
}
