//! What a network sees: groups of flags, of which a board sets exactly one each.
//!
//! A [plain](crate::plain) network sees counts, and is run on flags that stand for them.

use std::{array::from_fn, ops::Deref};

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u64x2};
use oware_core::{Board, OBSERVATION_LEN, Observation, PITS, Rules, SEEDS};

use crate::{
    outlook::{MOST_CAPTURED, Outlook},
    rows,
};

/// The inputs for each count. The last stands for 25 seeds or more.
pub const BUCKETS: usize = 26;
/// The inputs for all 14 counts: the width of a version 1 network's input.
pub const INPUTS: usize = OBSERVATION_LEN * BUCKETS;

/// The 14 inputs of a version 1 network that are one.
#[inline(always)]
pub fn active_inputs(observation: &Observation) -> [usize; OBSERVATION_LEN] {
    from_fn(|slot| slot * BUCKETS + usize::from(observation[slot]).min(BUCKETS - 1))
}

/// Inputs of which exactly one is set.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    /// The first of them.
    pub first: usize,
    /// How many there are.
    pub flags: usize,
    /// If the flags count something, the learner also sees that as a number.
    pub number: Option<Number>,
}

/// A count, centred and scaled. Stored runs have weights for these, so they must never change.
#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub(crate) typical: f32,
    pub(crate) step: f32,
}

impl Number {
    /// The number that goes with a group's `flag`.
    #[inline(always)]
    pub fn of(self, flag: usize) -> f32 {
        (flag as f32 - self.typical) * self.step
    }
}

/// Some groups of one kind: how many, the flags of each, and its number.
type Kind = (usize, usize, Option<Number>);

const fn number(typical: f32, step: f32) -> Option<Number> {
    Some(Number { typical, step })
}

const fn lay_out<const GROUPS: usize>(kinds: &[Kind]) -> [Group; GROUPS] {
    let mut groups = [Group { first: 0, flags: 0, number: None }; GROUPS];
    let (mut index, mut first, mut kind, mut of_kind) = (0, 0, 0, 0);
    while kind < kinds.len() {
        let (count, flags, number) = kinds[kind];
        groups[index] = Group { first, flags, number };
        (index, first, of_kind) = (index + 1, first + flags, (of_kind + 1) % count);
        kind += (of_kind == 0) as usize;
    }
    assert!(index == GROUPS);
    groups
}

const PIT_GROUPS: Kind = (2 * PITS, BUCKETS, number(3.0, 0.08));
/// One for each move, and one for each side.
const CAPTURE_GROUPS: Kind = (PITS + 2, MOST_CAPTURED as usize + 1, None);

const VERSION_0: [Group; 14] = {
    const COUNTS: usize = SEEDS as usize + 1;
    lay_out(&[(2 * PITS, COUNTS, number(3.0, 0.3)), (2, COUNTS, number(10.0, 0.15))])
};
const VERSION_1: [Group; 14] = lay_out(&[PIT_GROUPS, (2, BUCKETS, number(10.0, 0.05))]);
const VERSION_2: [Group; 20] = lay_out(&[PIT_GROUPS, CAPTURE_GROUPS]);
const VERSION_3: [Group; MOST_GROUPS] = lay_out(&[
    (2 * PITS, BUCKETS, number(3.0, 0.3)),
    CAPTURE_GROUPS,
    (2 * PITS, 10, None),
    (2, 26, number(8.0, 0.12)),
    (1, 25, number(8.0, 0.12)),
    (2, 16, number(4.0, 0.2)),
    (1, 21, number(10.0, 0.15)),
    (2, 20, number(4.0, 0.15)),
]);
const MOST_GROUPS: usize = 40;

/// A network's inputs, by its version. `docs/reference/formats.md` lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inputs {
    /// The pits and the stores, as 14 numbers.
    Plain,
    /// The same, as flags.
    Counts,
    /// The pits, and what can be captured within two plies of these rules: `Oware` or `Bantumi`.
    Captures(Rules),
    /// The same, and for each row where it is landed on, its seeds, its spare moves and its reach.
    Rows(Rules),
}

/// Some of the inputs that a board sets.
#[derive(Clone, Copy, Debug)]
pub struct Active {
    inputs: [u16; MOST_GROUPS],
    count: u16,
}

impl Deref for Active {
    type Target = [u16];

    #[inline(always)]
    fn deref(&self) -> &[u16] {
        &self.inputs[..self.count.into()]
    }
}

impl Inputs {
    /// Its groups, in order.
    #[inline(always)]
    pub fn groups(self) -> &'static [Group] {
        match self {
            Self::Plain => &VERSION_0,
            Self::Counts => &VERSION_1,
            Self::Captures(_) => &VERSION_2,
            Self::Rows(_) => &VERSION_3,
        }
    }

    /// The groups that have a number, with that number.
    #[inline(always)]
    pub fn numbers(self) -> impl Iterator<Item = (Group, Number)> + Clone {
        self.groups().iter().filter_map(|group| Some((*group, group.number?)))
    }

    /// The number of flags.
    pub fn flags(self) -> usize {
        self.groups().last().map_or(0, |last| last.first + last.flags)
    }

    /// The inputs of a checkpoint's first layer.
    pub fn width(self) -> usize {
        if self == Self::Plain { OBSERVATION_LEN } else { self.flags() }
    }

    /// Writes those into `row`, which starts as zeros.
    pub fn encode(self, observation: &Observation, row: &mut [u8]) {
        if self == Self::Plain {
            row.copy_from_slice(observation)
        } else {
            self.raise(observation, row)
        }
    }

    /// The inputs that are one. For counts that don't add up to 48, the other groups have their first.
    pub fn active(self, observation: &Observation) -> Active {
        let board = Board::from_observation(*observation).ok();
        dispatch!(Level::new(), simd => self.list::<_, true>(simd, observation, board))
    }

    /// Sets them in `flags`, which has room for all, and is otherwise left as it is.
    pub fn raise<T: From<u8>>(self, observation: &Observation, flags: &mut [T]) {
        self.active(observation).iter().for_each(|&input| flags[usize::from(input)] = 1.into());
    }

    /// The same, leaving out any that is the first of its group, as over half are. A layer that has
    /// those in its bias, and the others as differences from them, sums half as many rows.
    #[inline(always)]
    pub fn departures<S: Simd>(self, simd: S, board: Board) -> Active {
        self.list::<S, false>(simd, &board.observation(), Some(board))
    }

    #[inline(always)]
    fn list<S: Simd, const ALL: bool>(
        self,
        simd: S,
        observation: &Observation,
        board: Option<Board>,
    ) -> Active {
        let mut flags = [0; MOST_GROUPS];
        let counts =
            if matches!(self, Self::Plain | Self::Counts) { OBSERVATION_LEN } else { 2 * PITS };
        flags[..counts].copy_from_slice(&observation[..counts]);
        if let (Self::Captures(rules) | Self::Rows(rules), Some(board)) = (self, board) {
            flags[2 * PITS..VERSION_2.len()].copy_from_slice(&capture_flags(simd, board, rules));
        }
        if let (Self::Rows(_), Some(board)) = (self, board) {
            flags[VERSION_2.len()..].copy_from_slice(&row_flags(simd, board));
        }
        match self {
            Self::Plain => Active::of::<ALL, _>(&VERSION_0, &flags),
            Self::Counts => Active::of::<ALL, _>(&VERSION_1, &flags),
            Self::Captures(_) => Active::of::<ALL, _>(&VERSION_2, &flags),
            Self::Rows(_) => Active::of::<ALL, _>(&VERSION_3, &flags),
        }
    }
}

impl Active {
    /// A flag past its group's last counts as that.
    #[inline(always)]
    fn of<const ALL: bool, const GROUPS: usize>(
        groups: &[Group; GROUPS],
        flags: &[u8; MOST_GROUPS],
    ) -> Self {
        // Apart from the choosing, this is a few vector instructions.
        let all: [u16; GROUPS] = from_fn(|at| {
            groups[at].first as u16 + u16::from(flags[at].min(groups[at].flags as u8 - 1))
        });
        let (mut inputs, mut count) = ([0; MOST_GROUPS], 0);
        for at in 0..GROUPS {
            inputs[count] = all[at];
            count += usize::from(ALL || flags[at] > 0);
        }
        Self { inputs, count: count as u16 }
    }
}

#[inline(always)]
fn capture_flags<S: Simd>(simd: S, board: Board, rules: Rules) -> [u8; PITS + 2] {
    let Outlook { own, threats, replies } = Outlook::of(simd, board, rules);
    // Nothing, one pit's worth, or more.
    let (size, seeds) = (|seeds: u8| (seeds / 2).min(2), board.row_bytes().to_le_bytes());
    from_fn(|group| match group {
        ..PITS => 3 * size(own[group]) + size(replies[group]) * u8::from(seeds[group] > 0),
        PITS => own.into_iter().fold(0, u8::max),
        _ => threats.into_iter().fold(0, u8::max),
    })
}

#[inline(always)]
fn row_flags<S: Simd>(simd: S, board: Board) -> [u8; 2 * PITS + 8] {
    let (own, other) = (board.row_bytes(), board.flipped().row_bytes());
    let seeds: u8x16<S> = u64x2::simd_from(simd, [own, other]).bitcast();
    let landings: u8x16<S> =
        u64x2::simd_from(simd, [rows::landings(other), rows::landings(own)]).bitcast();
    let is_open = seeds.simd_lt(3) & landings.simd_gt(0);
    let open = is_open.select(landings + landings + landings - 2 + seeds, u8x16::splat(simd, 0));
    let spare = [rows::spare_moves(own), rows::spare_moves(other)];
    let totals = [
        board.row_seeds(),
        board.flipped().row_seeds(),
        board.seeds_in_play() / 2,
        spare[0],
        spare[1],
        (10 + spare[0]).saturating_sub(spare[1]),
        rows::reach(own).saturating_sub(8),
        rows::reach(other).saturating_sub(8),
    ];
    from_fn(|group| match group.checked_sub(2 * PITS) {
        None => open[group / PITS * 8 + group % PITS],
        Some(total) => totals[total],
    })
}
