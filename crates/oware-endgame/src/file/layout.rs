//! Where a layer lies in the file, from version 2 on: in blocks of codes, each followed by its checksum.

use std::ops::Range;

use oware_core::Rules;

use super::{Clamp, Code, HEADER_BYTES, header::word};
use crate::index;

/// Checking one takes a few cache misses' time, and its checksum adds a two-thousandth.
pub const BLOCK_BOARDS: usize = 8192;
const CHECKSUM_BYTES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub code: Code,
    /// The number of its first board.
    pub first: u64,
    /// None in a layer that the table skips.
    pub boards: u64,
    /// The blocks of all the layers below.
    pub blocks_before: usize,
    bits: usize,
    start: u64,
}

impl Layout {
    /// The layers from 0 seeds up.
    pub fn all(rules: Rules, clamp: Clamp) -> impl Iterator<Item = Self> {
        (0..).scan((0, HEADER_BYTES as u64), move |(blocks_before, start), seeds| {
            let (code, first) =
                (Code::new(rules, seeds, clamp.ceiling(seeds)), index::first(seeds));
            let boards = if clamp.holds(seeds) { index::count(seeds) } else { 0 };
            let bits = code.bits() as usize;
            let layout =
                Self { code, first, boards, blocks_before: *blocks_before, bits, start: *start };
            (*blocks_before, *start) = (*blocks_before + layout.blocks(), layout.bytes().end);
            Some(layout)
        })
    }

    pub fn of(rules: Rules, clamp: Clamp, seeds: u8) -> Self {
        Self::all(rules, clamp).nth(seeds.into()).expect("the layers never run out")
    }

    pub fn blocks(&self) -> usize {
        self.boards.div_ceil(BLOCK_BOARDS as u64) as usize
    }

    /// Its place in the file.
    pub fn bytes(&self) -> Range<u64> {
        let checksums = (CHECKSUM_BYTES * self.blocks()) as u64;
        self.start..self.start + (self.boards * self.bits as u64).div_ceil(8) + checksums
    }

    /// The places in the layer of the boards in `block`.
    pub fn places(&self, block: usize) -> Range<usize> {
        block * BLOCK_BOARDS..((block + 1) * BLOCK_BOARDS).min(self.boards as usize)
    }

    /// The bit of the file at which the code of the board at `place` starts.
    #[inline(always)]
    pub fn bit(&self, place: usize) -> usize {
        8 * (self.start as usize + place / BLOCK_BOARDS * CHECKSUM_BYTES) + place * self.bits
    }

    #[inline(always)]
    pub fn read(&self, file: &[u8], place: usize) -> u8 {
        let bit = self.bit(place);
        // A checksum follows the last code, so the second byte is there.
        let pair = u16::from_le_bytes([file[bit / 8], file[bit / 8 + 1]]);
        (pair >> (bit % 8) & ((1 << self.bits) - 1)) as u8
    }

    /// The bytes of `block`, given the codes of its boards.
    pub fn pack(&self, block: usize, codes: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(BLOCK_BOARDS + 8);
        for eight in codes.chunks(8) {
            let packed =
                eight.iter().rfold(0, |packed, &code| packed << self.bits | u64::from(code));
            let end = bytes.len() + (eight.len() * self.bits).div_ceil(8);
            bytes.extend(packed.to_le_bytes());
            bytes.truncate(end);
        }
        bytes.extend(self.checksum(block, &bytes).to_le_bytes());
        bytes
    }

    pub fn is_intact(&self, file: &[u8], block: usize) -> bool {
        let places = self.places(block);
        let (start, length) = (self.bit(places.start) / 8, (places.len() * self.bits).div_ceil(8));
        file.get(start..start + length + CHECKSUM_BYTES)
            .is_some_and(|bytes| self.checksum(block, &bytes[..length]) == word(bytes, length))
    }

    /// It starts from the block's number, so a whole block in the wrong place fails too.
    fn checksum(&self, block: usize, bytes: &[u8]) -> u32 {
        let mut checksum = crc32fast::Hasher::new_with_initial((self.blocks_before + block) as u32);
        checksum.update(bytes);
        checksum.finalize()
    }
}
