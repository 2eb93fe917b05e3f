//! A board's entry in a table, in 16 bits.

use oware_core::{Action, Transition, Turn};

const OFFSET: i8 = 32;

/// The net seeds that the mover gets from here on, with no stop at 25.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The mover can force at least this.
    pub lower: i8,
    /// The opponent can hold the mover to this.
    pub upper: i8,
    /// A move that forces `lower`, and makes progress towards it.
    pub action: Action,
}

impl Entry {
    #[inline(always)]
    pub fn pack(self) -> u16 {
        (self.lower + OFFSET) as u16
            | ((self.upper + OFFSET) as u16) << 6
            | (self.action.index() as u16) << 12
    }

    #[inline(always)]
    pub fn unpack(bits: u16) -> Self {
        let value = |bits: u16| (bits & 63) as i8 - OFFSET;
        Self {
            lower: value(bits),
            upper: value(bits >> 6),
            action: Action::ALL[usize::from(bits >> 12).min(5)],
        }
    }

    /// The lower and upper bound of the move that led to this entry, for whoever made it.
    #[inline(always)]
    pub fn before(self, transition: Transition) -> (i8, i8) {
        let gain = transition.captured as i8;
        match transition.turn {
            Turn::Passes => (gain - self.upper, gain - self.lower),
            Turn::Stays => (gain + self.lower, gain + self.upper),
        }
    }
}
