//! The board as the mover sees it, and what a move does to it.

mod quiet;

use std::fmt;

use crate::{
    Action, ActionSet, ForMover, PositionError, Rules, Turn,
    sowing::{self, KALAH, OWARE, PIT_BYTES, STORE_SHIFT},
};

/// The pits in a row.
pub const PITS: usize = 6;
/// The seeds in a game.
pub const SEEDS: u8 = 48;
/// The length of an [`Observation`].
pub const OBSERVATION_LEN: usize = 14;

/// Seed counts: the mover's pits, the opponent's pits, the mover's store, the opponent's store.
pub type Observation = [u8; OBSERVATION_LEN];

/// Both rows and stores, from the side of the player to move. It always holds 48 seeds.
///
/// Methods that take [`Rules`] are inlined, so a constant rule set costs nothing: see
/// [`specialise!`](crate::specialise).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    own: u64,
    other: u64,
}

/// The effect of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition {
    /// The new board, seen by whoever moves next.
    pub board: Board,
    /// Who that is.
    pub turn: Turn,
    /// The seeds that went into the mover's store.
    pub captured: u8,
}

/// Why an action can't be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// Nothing can be played any more.
    #[error("the game is over")]
    GameOver,
    /// There is nothing to sow.
    #[error("the pit is empty")]
    EmptyPit,
    /// The opponent's row is empty, and the move doesn't reach it.
    #[error("the opponent has no seeds and must be fed")]
    MustFeed,
    /// The move is a grand slam.
    #[error("it would starve the opponent by capturing all their seeds")]
    WouldStarve,
}

impl Board {
    /// Four seeds in each pit.
    pub const START: Self = Self { own: 0x0404_0404_0404, other: 0x0404_0404_0404 };

    /// The board with these counts, which must add up to 48.
    #[inline]
    pub fn from_observation(counts: Observation) -> Result<Self, PositionError> {
        // Whole words, since the compiler would move the fourteen bytes one by one.
        let word =
            |start: usize| u64::from_le_bytes(std::array::from_fn(|index| counts[start + index]));
        let (first, last) = (word(0), word(PITS));
        let own = first & PIT_BYTES | last & 0xff << STORE_SHIFT;
        let other = last & PIT_BYTES | last >> 56 << STORE_SHIFT;
        Self::from_rows([own, other])
    }

    /// The board with the mover's row and the opponent's, each as the bytes of a number: its pits
    /// from the lowest byte up, and then its store. They must add up to 48.
    #[inline]
    pub fn from_rows(rows: [u64; 2]) -> Result<Self, PositionError> {
        const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
        let [own, other] = rows.map(|row| row & u64::MAX >> 8);
        let pairs = [own, own >> 8, other, other >> 8].map(|bytes| bytes & EVEN_BYTES);
        match pairs.iter().sum::<u64>().wrapping_mul(0x0001_0001_0001_0001) >> 48 {
            seeds if seeds == u64::from(SEEDS) => Ok(Self { own, other }),
            seeds => Err(PositionError::SeedCount(seeds)),
        }
    }

    /// The counts, as the environment and the networks see them.
    #[inline]
    pub fn observation(self) -> Observation {
        let first = self.own & PIT_BYTES | self.other << 48;
        let rest = (self.other & PIT_BYTES) >> 16
            | self.own >> STORE_SHIFT << 32
            | self.other >> STORE_SHIFT << 40;
        let mut counts = [0; OBSERVATION_LEN];
        counts[..8].copy_from_slice(&first.to_le_bytes());
        counts[8..].copy_from_slice(&rest.to_le_bytes()[..6]);
        counts
    }

    /// The same seeds, seen by the opponent.
    #[inline]
    pub fn flipped(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    /// The seeds in the pit that `action` would lift.
    #[inline]
    pub fn seeds(self, action: Action) -> u8 {
        (self.own >> (8 * action.index())) as u8
    }

    /// The seeds in the mover's store.
    #[inline]
    pub fn store(self) -> u8 {
        (self.own >> STORE_SHIFT) as u8
    }

    /// The seeds in each of the mover's pits as the bytes of a number, the first pit lowest.
    #[inline]
    pub fn row_bytes(self) -> u64 {
        self.own & PIT_BYTES
    }

    /// The seeds in the mover's six pits.
    #[inline]
    pub fn row_seeds(self) -> u8 {
        sowing::sum(self.own)
    }

    /// The seeds in all twelve pits.
    #[inline]
    pub fn seeds_in_play(self) -> u8 {
        SEEDS - self.store() - self.flipped().store()
    }

    /// Whether these pits are among the quarter that tests of accuracy draw from, and that a run which
    /// learns from a table leaves out. Trained networks rely on it, so it must never change.
    pub fn is_held_out(self) -> bool {
        let rows = [self.own & PIT_BYTES, self.other & PIT_BYTES];
        crate::random::derive_seed(0, &rows).is_multiple_of(4)
    }

    /// The difference between the stores.
    #[inline]
    pub fn store_margin(self) -> ForMover<i8> {
        ForMover(self.store() as i8 - self.flipped().store() as i8)
    }

    /// The final margin if each side now takes its own row.
    #[inline]
    pub fn swept_margin(self) -> ForMover<i8> {
        ForMover(2 * (self.store() + self.row_seeds()) as i8 - SEEDS as i8)
    }

    /// The final margin if this board is a repetition.
    #[inline]
    pub fn repetition_margin(self, rules: Rules) -> ForMover<i8> {
        if rules == Rules::AwariOracle { self.store_margin() } else { self.swept_margin() }
    }

    /// Whether a store holds more than half of the seeds.
    #[inline]
    pub fn has_majority(self) -> bool {
        self.store().max(self.flipped().store()) > SEEDS / 2
    }

    /// A well-mixed hash, for tables.
    #[inline]
    pub fn key(self) -> u64 {
        let product = u128::from(self.own ^ 0x9e37_79b9_7f4a_7c15)
            * u128::from(self.other ^ 0xbf58_476d_1ce4_e5b9);
        ((product >> 64) as u64 ^ product as u64).wrapping_mul(0x94d0_49bb_1331_11eb)
    }

    /// The legal actions. There are none if the board alone shows that the game is over.
    #[inline(always)]
    pub fn legal_actions(self, rules: Rules) -> ActionSet {
        if rules != Rules::Bantumi && self.has_majority() {
            return ActionSet::EMPTY;
        }
        self.playable_actions(rules)
    }

    /// The actions that the pits allow, whatever the stores hold.
    #[inline(always)]
    pub fn playable_actions(self, rules: Rules) -> ActionSet {
        let starved = self.other & PIT_BYTES == 0;
        let occupied = sowing::occupied(self.own);
        let feeding = if starved { sowing::reaching(self.own) } else { occupied };
        // A grand slam needs every pit of the row to end up with three seeds at most.
        let safe_pile = if rules == Rules::AwariAntilles { 4 } else { 3 };
        match rules {
            Rules::Bantumi if starved => ActionSet::EMPTY,
            Rules::Bantumi => occupied,
            Rules::Abapa => feeding,
            _ if sowing::any_at_least(self.other, safe_pile) => occupied,
            _ => {
                let sparing = self.sparing_actions(rules, feeding);
                if rules == Rules::AwariOracle && sparing.is_empty() { occupied } else { sparing }
            }
        }
    }

    /// Those of `candidates` that are not grand slams.
    #[inline(always)]
    fn sparing_actions(self, rules: Rules, candidates: ActionSet) -> ActionSet {
        let mut bits = 0;
        for action in Action::ALL {
            let (other, run) = self.sow_opponent(rules, action);
            bits |= u8::from(other & PIT_BYTES & !run != 0) << action.index();
        }
        ActionSet::from_bits(bits & candidates.bits())
    }

    /// The opponent's row after sowing, and the bytes of it that are open to capture.
    #[inline(always)]
    fn sow_opponent(self, rules: Rules, action: Action) -> (u64, u64) {
        let sowing = OWARE.get(self.own, action);
        let other = self.other + sowing.other;
        (other, sowing::captured_run(other, sowing.last_other, rules == Rules::AwariAntilles))
    }

    /// Why `action` is illegal, if it is.
    pub fn check(self, rules: Rules, action: Action) -> Result<(), Illegal> {
        let legal = self.legal_actions(rules);
        if legal.contains(action) {
            Ok(())
        } else if legal.is_empty() {
            Err(Illegal::GameOver)
        } else if self.seeds(action) == 0 {
            Err(Illegal::EmptyPit)
        } else if !sowing::reaching(self.own).contains(action) {
            Err(Illegal::MustFeed)
        } else {
            Err(Illegal::WouldStarve)
        }
    }

    /// Plays `action` if it is legal.
    pub fn try_play(self, rules: Rules, action: Action) -> Result<Transition, Illegal> {
        self.check(rules, action).map(|()| self.play_unchecked(rules, action))
    }

    /// Plays `action` without checking it. An illegal one gives a valid but meaningless board.
    #[inline(always)]
    pub fn play_unchecked(self, rules: Rules, action: Action) -> Transition {
        if rules == Rules::Bantumi {
            return self.play_kalah(action);
        }
        let (other, mut run) = self.sow_opponent(rules, action);
        if rules == Rules::Abapa && other & PIT_BYTES & !run == 0 {
            run = 0;
        }
        let captured = sowing::sum(other & run);
        let own = self.own.wrapping_add(OWARE.get(self.own, action).own);
        let own = own + (u64::from(captured) << STORE_SHIFT);
        Transition { board: Self { own: other & !run, other: own }, turn: Turn::Passes, captured }
    }

    #[inline(always)]
    fn play_kalah(self, action: Action) -> Transition {
        let sowing = KALAH.get(self.own, action);
        let (mut own, mut other) = (self.own.wrapping_add(sowing.own), self.other + sowing.other);
        let last = sowing.last_own & PIT_BYTES;
        let opposite = sowing::facing(last);
        if sowing::sum(own & last) == 1 && other & opposite != 0 {
            own = (own & !last) + (u64::from(1 + sowing::sum(other & opposite)) << STORE_SHIFT);
            other &= !opposite;
        }
        let board = Self { own, other };
        let captured = board.store() - self.store();
        if sowing.last_own > PIT_BYTES {
            Transition { board, turn: Turn::Stays, captured }
        } else {
            Transition { board: board.flipped(), turn: Turn::Passes, captured }
        }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board{:?}", self.observation())
    }
}
