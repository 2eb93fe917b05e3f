//! The later steps: growing the boards that secure one level, and those that concede it.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use oware_core::{Action, Board, Rules, specialise};
use oware_host::cache;
use rayon::prelude::*;

use super::{LOW_BITS, LOW_MASK, Layer, Scale, Tracker, WAVE_WORK};
use crate::index::{self, Walk};

const SCAN_CHUNK: usize = 1 << 18;
/// The most boards in a thread's share of a wave.
const PART: usize = 4096;
/// The boards whose predecessors are fetched from memory together.
const BATCH: usize = 64;

/// A board's pits in five bits each, since a wave can hold a tenth of the layer. The mover's row
/// stays as it is, and the opponent's fills the bits that this leaves spare.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    const LOW_THREE: u64 = 0x0707_0707_0707;
    const FIVE: u64 = 0x1f1f_1f1f_1f1f;

    #[inline(always)]
    fn new(board: Board) -> Self {
        let other = board.flipped().row_bytes();
        let high = other >> 3 & 0x0303_0303_0303;
        let gathered = (high | high >> 14 | high >> 28) & 0xffff;
        Self(board.row_bytes() | (other & Self::LOW_THREE) << 5 | gathered << 48)
    }

    #[inline(always)]
    fn board(self, seeds: u8) -> Board {
        let gathered = self.0 >> 48;
        let high = gathered & 0x0303 | (gathered & 0x0c0c) << 14 | (gathered & 0x3030) << 28;
        index::with_rows([self.0 & Self::FIVE, self.0 >> 5 & Self::LOW_THREE | high << 3], seeds)
    }
}

/// Boards that have just joined a set, in parts that are freed as they are used.
type Wave = Vec<Vec<Packed>>;

#[derive(Clone, Copy)]
struct Predecessor {
    board: Packed,
    place: u32,
    action: Action,
}

impl Layer {
    pub(super) fn settle(&mut self, level: u8, tracker: Tracker) -> Option<()> {
        let (scale, mark) = (self.scale, level << LOW_BITS);
        let mut securing = scan(&self.walk, &self.secured, |byte| byte & !LOW_MASK == mark);
        let mut conceding = scan(&self.walk, &self.conceded, |byte| byte == mark);
        let secured: &[AtomicU8] = self.secured.items();
        let conceded: &[AtomicU8] = self.conceded.items();

        let secure = |byte: &AtomicU8, action: Action| {
            // A race can only swap one action for another of the same wave.
            byte.load(Relaxed) < mark && byte.swap(mark | action.index() as u8, Relaxed) < mark
        };
        let concede = |byte: &AtomicU8, _| {
            let before = byte.fetch_sub(1, Relaxed);
            let was_the_last = (before & LOW_MASK == 1) & (before > mark);
            if was_the_last {
                byte.store(mark, Relaxed);
            }
            was_the_last
        };
        loop {
            securing.extend(advance(scale, conceding, secured, secure, tracker)?);
            if securing.is_empty() {
                return Some(());
            }
            conceding = advance(scale, std::mem::take(&mut securing), conceded, concede, tracker)?;
        }
    }
}

/// The boards whose byte is `wanted`.
fn scan(walk: &Walk, bytes: &[u8], wanted: impl Fn(u8) -> bool + Sync) -> Wave {
    let scan_chunk = |(chunk, bytes): (usize, &[u8])| {
        let places = bytes.chunks(32).enumerate().flat_map(|(group, bytes)| {
            let mut hits = hits(bytes, &wanted);
            std::iter::from_fn(move || {
                let hit = (hits != 0).then(|| hits.trailing_zeros() as usize)?;
                hits &= hits - 1;
                Some(chunk * SCAN_CHUNK + 32 * group + hit)
            })
        });
        let mut found = Vec::new();
        walk.visit(places, |_, board| found.push(Packed::new(board)));
        in_parts(&found)
    };
    bytes.par_chunks(SCAN_CHUNK).enumerate().flat_map_iter(scan_chunk).collect()
}

/// A bit for each of up to 32 bytes, in a form that compiles to vector instructions.
#[inline(always)]
fn hits(bytes: &[u8], wanted: impl Fn(u8) -> bool) -> u32 {
    let mut flags = [0; 32];
    flags.iter_mut().zip(bytes).for_each(|(flag, &byte)| *flag = u8::from(wanted(byte)));
    let gather = |eight: &[u8; 8]| {
        (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
    };
    flags.as_chunks().0.iter().rfold(0, |hits, eight| hits << 8 | gather(eight))
}

fn in_parts(boards: &[Packed]) -> Wave {
    boards.chunks(PART).map(<[_]>::to_vec).collect()
}

/// Tells each predecessor of `wave` about it, and returns those that `join` says are settled by that.
fn advance(
    Scale { rules, seeds }: Scale,
    wave: Wave,
    bytes: &[AtomicU8],
    join: impl Fn(&AtomicU8, Action) -> bool + Sync,
    tracker: Tracker,
) -> Option<Wave> {
    let tell = |(mut next, mut joined): (Wave, Vec<Packed>), part: Vec<Packed>| {
        specialise!(rules, RULES => tell::<RULES>(seeds, &part, bytes, &join, &mut joined));
        if joined.len() >= PART {
            next.extend(in_parts(&joined));
            joined.clear();
        }
        tracker.report(WAVE_WORK * part.len() as u64).map(|()| (next, joined))
    };
    let shares: Option<Vec<_>> = wave.into_par_iter().try_fold(Default::default, tell).collect();
    let (parts, rest): (Vec<Wave>, Vec<Vec<Packed>>) = shares?.into_iter().unzip();
    Some(parts.into_iter().flatten().chain(in_parts(&rest.concat())).collect())
}

fn tell<const RULES: usize>(
    seeds: u8,
    part: &[Packed],
    bytes: &[AtomicU8],
    join: impl Fn(&AtomicU8, Action) -> bool,
    joined: &mut Vec<Packed>,
) {
    let (first, mut predecessors) = (index::first(seeds), Vec::with_capacity(8 * BATCH));
    for batch in part.chunks(BATCH) {
        for packed in batch {
            packed.board(seeds).for_each_quiet_predecessor(Rules::ALL[RULES], |board, action| {
                // The largest layer has just under 2^32 boards.
                let place = (index::number(board) - first) as u32;
                cache::prefetch(bytes.as_ptr().wrapping_add(place as usize));
                predecessors.push(Predecessor { board: Packed::new(board), place, action });
            });
        }
        for Predecessor { board, place, action } in predecessors.drain(..) {
            if join(&bytes[place as usize], action) {
                joined.push(board);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::MAX_SEEDS;

    #[test]
    fn the_largest_boards_pack_and_their_places_fit() {
        let boards = index::count(MAX_SEEDS);
        assert!(u32::try_from(boards).is_ok());
        let places = (0..boards as usize).step_by(100_003).chain([boards as usize - 1]);
        Walk::new(MAX_SEEDS).visit(places, |_, board| {
            assert_eq!(Packed::new(board).board(MAX_SEEDS), board);
        });
    }
}
