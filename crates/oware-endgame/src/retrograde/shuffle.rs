//! Lining up the boards that a move leads to with those that it starts from.
//!
//! Sowing the same seeds into many rows keeps their order, and only leaves gaps between them. So one
//! `pext` and one `pdep` move a word's worth of them.

use std::sync::atomic::AtomicU64;

use super::{grid::LANES, planes};

/// The lanes `from` of one cell, which go in order to the lanes `to` of another.
#[derive(Clone, Copy)]
pub struct Piece {
    source: u32,
    target: u32,
    from: u64,
    to: u64,
}

/// Adds to `pieces` that the board of rank `source` goes to rank `target`. Both must rise.
pub fn connect(pieces: &mut Vec<Piece>, source: usize, target: usize) {
    let (from, to) = (1 << (source % LANES), 1 << (target % LANES));
    let (source, target) = ((source / LANES) as u32, (target / LANES) as u32);
    match pieces.last_mut() {
        Some(last) if (last.source, last.target) == (source, target) => {
            (last.from, last.to) = (last.from | from, last.to | to);
        }
        _ => pieces.push(Piece { source, target, from, to }),
    }
}

#[derive(Clone, Copy)]
pub enum Shuffler {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Bmi2(fearless_simd::Avx2),
}

impl Shuffler {
    pub fn new() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
            // These two tell AMD before Zen 3, which takes hundreds of cycles over a `pext`.
            if !is_x86_feature_detected!("sse4a") || is_x86_feature_detected!("vpclmulqdq") {
                return Self::Bmi2(avx2);
            }
        }
        Self::Portable
    }

    /// Adds the `pieces` of `source` to `target`.
    #[inline(always)]
    pub fn shuffle<const BITS: usize>(
        self,
        pieces: &[Piece],
        source: &[[AtomicU64; BITS]],
        target: &mut [[u64; BITS]],
    ) {
        match self {
            Self::Portable => by_runs(pieces, source, target),
            #[cfg(target_arch = "x86_64")]
            Self::Bmi2(avx2) => by_pext(avx2, pieces, source, target),
        }
    }
}

#[inline(always)]
fn by_runs<const BITS: usize>(
    pieces: &[Piece],
    sources: &[[AtomicU64; BITS]],
    targets: &mut [[u64; BITS]],
) {
    for &Piece { source, target, mut from, mut to } in pieces {
        let (source, mut moved) = (planes::load(&sources[source as usize]), [0; BITS]);
        while from != 0 {
            let (start, end) = (from.trailing_zeros(), to.trailing_zeros());
            let both = from >> start & to >> end;
            let run = both & !both.wrapping_add(1);
            (0..BITS).for_each(|bit| moved[bit] |= (source[bit] >> start & run) << end);
            (from, to) = (from ^ run << start, to ^ run << end);
        }
        (0..BITS).for_each(|bit| targets[target as usize][bit] |= moved[bit]);
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn by_pext<const BITS: usize>(
        avx2: Avx2,
        pieces: &[Piece],
        sources: &[[AtomicU64; BITS]],
        targets: &mut [[u64; BITS]],
    ) {
        use std::arch::x86_64::{_pdep_u64, _pext_u64};
        for &Piece { source, target, from, to } in pieces {
            let source = planes::load(&sources[source as usize]);
            for (target, source) in targets[target as usize].iter_mut().zip(source) {
                *target |= _pdep_u64(_pext_u64(source, from), to);
            }
        }
    }
);
