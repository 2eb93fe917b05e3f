//! Reading the first format: two bytes for each board, and a checksum for each layer in the header.

use oware_core::Action;

use super::{
    Entry, HEADER_BYTES,
    header::{RULES_AT, word},
};
use crate::index;

fn layer_start(seeds: u8) -> u64 {
    HEADER_BYTES as u64 + 2 * index::first(seeds)
}

pub fn is_intact(file: &[u8], seeds: u8) -> bool {
    let layer = file.get(layer_start(seeds) as usize..layer_start(seeds + 1) as usize);
    let checksum = word(file, RULES_AT.end + 4 * usize::from(seeds));
    layer.is_some_and(|layer| crc32fast::hash(layer) == checksum)
}

pub fn entry(file: &[u8], number: u64) -> Entry {
    const OFFSET: i8 = 32;
    let at = HEADER_BYTES + 2 * number as usize;
    Entry { lower: (file[at] & 63) as i8 - OFFSET, action: Action::new((file[at + 1] >> 4).into()) }
}
