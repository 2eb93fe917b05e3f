//! What a network sees: groups of flags, of which a board sets exactly one each.

use std::{iter::repeat_n, ops::Deref};

use fearless_simd::{Level, Simd, dispatch};
use oware_core::{Board, OBSERVATION_LEN, Observation, PITS, Rules};

use crate::outlook::{MOST_CAPTURED, Outlook};

/// The inputs for each count. The last stands for 25 seeds or more.
pub const BUCKETS: usize = 26;
/// The inputs for all 14 counts: the width of a version 1 network's input.
pub const INPUTS: usize = OBSERVATION_LEN * BUCKETS;

/// The groups that say what can be captured: one for each move, and one for each side.
const CAPTURE_GROUPS: usize = PITS + 2;
/// The inputs in each of those.
const CAPTURE_FLAGS: usize = MOST_CAPTURED as usize + 1;

/// The 14 inputs of a version 1 network that are one.
#[inline(always)]
pub fn active_inputs(observation: &Observation) -> [usize; OBSERVATION_LEN] {
    std::array::from_fn(|slot| slot * BUCKETS + usize::from(observation[slot]).min(BUCKETS - 1))
}

/// A network's inputs. `docs/reference/formats.md` lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inputs {
    /// The pits and the stores.
    Counts,
    /// The pits, and what can be captured within two plies of Oware.
    OwareCaptures,
    /// The same with Bantumi's sowing and capturing.
    BantumiCaptures,
}

/// The inputs that a board sets: one of each group.
#[derive(Clone, Copy, Debug)]
pub struct Active {
    inputs: [u16; 2 * PITS + CAPTURE_GROUPS],
    groups: usize,
}

impl Deref for Active {
    type Target = [u16];

    #[inline(always)]
    fn deref(&self) -> &[u16] {
        &self.inputs[..self.groups]
    }
}

impl Inputs {
    /// How many of an observation's counts are seen. Their groups come first.
    #[inline(always)]
    pub fn counts(self) -> usize {
        if self == Self::Counts { OBSERVATION_LEN } else { 2 * PITS }
    }

    /// The size of each group.
    pub fn groups(self) -> impl Iterator<Item = usize> {
        let captures = if self == Self::Counts { 0 } else { CAPTURE_GROUPS };
        repeat_n(BUCKETS, self.counts()).chain(repeat_n(CAPTURE_FLAGS, captures))
    }

    /// The number of inputs.
    pub fn width(self) -> usize {
        self.groups().sum()
    }

    /// The inputs that are one. Counts that don't add up to 48 are taken to allow no capture.
    pub fn active(self, observation: &Observation) -> Active {
        let board = Board::from_observation(*observation).ok();
        dispatch!(Level::new(), simd => self.active_on(simd, observation, board))
    }

    /// Sets them in `flags`, which has the [`width`](Self::width), and is otherwise left as it is.
    pub fn raise<T: From<u8>>(self, observation: &Observation, flags: &mut [T]) {
        self.active(observation).iter().for_each(|&input| flags[usize::from(input)] = 1.into());
    }

    #[inline(always)]
    pub(crate) fn active_on<S: Simd>(
        self,
        simd: S,
        observation: &Observation,
        board: Option<Board>,
    ) -> Active {
        let mut inputs = [0; _];
        inputs[..OBSERVATION_LEN].copy_from_slice(&active_inputs(observation).map(|at| at as u16));
        let Outlook { own, threats, replies } = match (self, board) {
            (Self::Counts, _) => return Active { inputs, groups: OBSERVATION_LEN },
            (Self::OwareCaptures, Some(board)) => Outlook::of(simd, board, Rules::Oware),
            (Self::BantumiCaptures, Some(board)) => Outlook::of(simd, board, Rules::Bantumi),
            (_, None) => Outlook::default(),
        };
        let mut set = |group: usize, flag: u8| {
            let first = 2 * PITS * BUCKETS + group * CAPTURE_FLAGS;
            inputs[2 * PITS + group] = first as u16 + u16::from(flag);
        };
        // Nothing, one pit's worth, or more.
        let size = |seeds: u8| (seeds / 2).min(2);
        for pit in 0..PITS {
            set(pit, 3 * size(own[pit]) + size(replies[pit]) * u8::from(observation[pit] > 0));
        }
        set(PITS, own.into_iter().fold(0, u8::max));
        set(PITS + 1, threats.into_iter().fold(0, u8::max));
        Active { inputs, groups: 2 * PITS + CAPTURE_GROUPS }
    }
}
