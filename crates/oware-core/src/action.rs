//! Players, and the pits that they choose.

use std::{fmt, ops::Not};

/// One of the two players. South moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// Owns pits A to F; seat 0.
    South,
    /// Owns pits a to f; seat 1.
    North,
}

impl Side {
    /// Both sides, by seat.
    pub const ALL: [Self; 2] = [Self::South, Self::North];

    /// The seat: 0 for South, 1 for North.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::ALL[1 - self.index()]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["South", "North"][self.index()])
    }
}

/// A pit of the mover's own row, numbered 0 to 5 in sowing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Action(u8);

impl Action {
    /// All six actions.
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// The action with this index, if it is below 6.
    #[inline]
    pub const fn new(index: usize) -> Option<Self> {
        if index < 6 { Some(Self(index as u8)) } else { None }
    }

    /// The index, 0 to 5.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of actions, such as the legal ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ActionSet(u8);

impl ActionSet {
    /// The set with no actions.
    pub const EMPTY: Self = Self(0);

    /// The set that has action `i` if bit `i` is set. The top two bits are ignored.
    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & 0x3f)
    }

    /// The set as a bit mask.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// The set that has action `i` if `mask[i]`.
    pub fn from_mask(mask: [bool; 6]) -> Self {
        Self(mask.into_iter().rfold(0, |bits, flag| bits << 1 | u8::from(flag)))
    }

    /// One flag for each action.
    #[inline]
    pub fn mask(self) -> [bool; 6] {
        MASKS[usize::from(self.0 & 0x3f)]
    }

    /// Whether `action` is a member.
    #[inline]
    pub const fn contains(self, action: Action) -> bool {
        self.0 >> action.0 & 1 != 0
    }

    /// The actions that are in both sets.
    #[inline]
    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The number of members.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are no members.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The only member, if there is exactly one.
    #[inline]
    pub const fn single(self) -> Option<Action> {
        if self.0.is_power_of_two() { Some(Action(self.0.trailing_zeros() as u8)) } else { None }
    }
}

/// The flags of each set.
static MASKS: [[bool; 6]; 64] = {
    let (mut masks, mut flag) = ([[false; 6]; 64], 0);
    while flag < 64 * 6 {
        masks[flag / 6][flag % 6] = (flag / 6) >> (flag % 6) & 1 != 0;
        flag += 1;
    }
    masks
};

/// The members of an [`ActionSet`], in rising order.
#[derive(Clone, Debug)]
pub struct Actions(u8);

impl Iterator for Actions {
    type Item = Action;

    #[inline]
    fn next(&mut self) -> Option<Action> {
        let action = (self.0 != 0).then(|| Action(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(action)
    }
}

impl IntoIterator for ActionSet {
    type Item = Action;
    type IntoIter = Actions;

    #[inline]
    fn into_iter(self) -> Actions {
        Actions(self.0)
    }
}

impl FromIterator<Action> for ActionSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        Self(actions.into_iter().fold(0, |bits, action| bits | 1 << action.0))
    }
}

/// An action and who takes it, written as a letter: `A` to `F` for South, `a` to `f` for North.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// Who moves.
    pub side: Side,
    /// From which of their pits.
    pub action: Action,
}

impl Move {
    /// The move that `letter` stands for.
    pub fn from_letter(letter: char) -> Option<Self> {
        match letter {
            'A'..='F' => Some(Self { side: Side::South, action: Action(letter as u8 - b'A') }),
            'a'..='f' => Some(Self { side: Side::North, action: Action(letter as u8 - b'a') }),
            _ => None,
        }
    }

    /// The move's letter.
    pub fn letter(self) -> char {
        char::from([b'A', b'a'][self.side.index()] + self.action.0)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}
