//! The start of a table file. See `docs/reference/formats.md`.

use std::{ops::Range, path::Path};

use oware_core::Rules;

use super::{Clamp, FORMAT_VERSION};
use crate::Error;

/// Within one disk sector, so that rewriting it is all or nothing.
pub const HEADER_BYTES: usize = 256;
const TAG: &[u8; 8] = b"OWARETAB";
pub const RULES_AT: Range<usize> = 16..48;
/// The version of a table in which every layer keeps whole margins.
pub const WHOLE_VERSION: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub version: u32,
    pub rules: Rules,
    pub clamp: Clamp,
    /// The finished layers, from 0 seeds up.
    pub layers: u8,
}

impl Header {
    pub fn new(rules: Rules, clamp: Clamp, layers: u8) -> Self {
        let is_whole = clamp == Clamp::of(rules) && layers <= clamp.whole + 1;
        Self {
            version: if is_whole { WHOLE_VERSION } else { FORMAT_VERSION },
            rules,
            clamp,
            layers,
        }
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let (version, layers) = (self.version.to_le_bytes(), u32::from(self.layers).to_le_bytes());
        let mut bytes = [&TAG[..], &version, &layers, self.rules.name().as_bytes()].concat();
        if self.version > WHOLE_VERSION {
            bytes.resize(RULES_AT.end, 0);
            bytes.extend([self.clamp.whole, self.clamp.start]);
        }
        bytes.resize(HEADER_BYTES - 4, 0);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads the header of `file`, which is at `path`.
    pub fn read(file: &[u8], path: &Path) -> Result<Self, Error> {
        let foreign = || Error::Foreign(path.to_owned());
        // A copy, since a build may be rewriting it.
        let bytes: [u8; HEADER_BYTES] =
            *file.first_chunk().filter(|bytes| bytes.starts_with(TAG)).ok_or_else(foreign)?;
        if word(&bytes, HEADER_BYTES - 4) != crc32fast::hash(&bytes[..HEADER_BYTES - 4]) {
            return Err(Error::DamagedHeader(path.to_owned()));
        }
        let version = word(&bytes, 8);
        if version > FORMAT_VERSION {
            return Err(Error::Newer { path: path.to_owned(), version });
        }
        let rules = str::from_utf8(&bytes[RULES_AT])
            .ok()
            .and_then(|name| name.trim_end_matches('\0').parse().ok());
        let rules = rules.filter(|_| version > 0).ok_or_else(foreign)?;
        let clamp = match version {
            ..=WHOLE_VERSION => Clamp::of(rules),
            _ => Clamp { whole: bytes[RULES_AT.end], start: bytes[RULES_AT.end + 1] },
        };
        let most = if version > WHOLE_VERSION { clamp.start } else { clamp.whole };
        let fits = |&layers: &u8| clamp.suits(rules) && layers <= most + 1;
        let layers = u8::try_from(word(&bytes, 12)).ok().filter(fits).ok_or_else(foreign)?;
        Ok(Self { version, rules, clamp, layers })
    }
}

pub fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|index| bytes[at + index]))
}
