//! Values that carry their point of view in their type, so that a sign error doesn't compile.

use std::ops::Neg;

use crate::Side;

/// Who moves after a move. The players don't always alternate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// The opponent moves next.
    Passes,
    /// The same player moves again.
    Stays,
}

impl Turn {
    /// Who moves after `mover`.
    #[inline]
    pub fn next(self, mover: Side) -> Side {
        if self == Self::Passes { !mover } else { mover }
    }
}

/// A quantity that is higher the better things are for the player to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ForMover<T>(pub T);

/// A quantity that is higher the better things are for South.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ForSouth<T>(pub T);

impl<T: Neg<Output = T>> ForMover<T> {
    /// The same quantity for the player whose move led here.
    #[inline]
    pub fn before(self, turn: Turn) -> Self {
        Self(if turn == Turn::Passes { -self.0 } else { self.0 })
    }

    /// The same quantity for South, given who is to move.
    #[inline]
    pub fn for_south(self, mover: Side) -> ForSouth<T> {
        ForSouth(if mover == Side::South { self.0 } else { -self.0 })
    }
}

impl<T: Neg<Output = T>> ForSouth<T> {
    /// The same quantity for `mover`.
    #[inline]
    pub fn for_mover(self, mover: Side) -> ForMover<T> {
        ForMover(if mover == Side::South { self.0 } else { -self.0 })
    }
}
