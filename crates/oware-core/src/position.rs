//! A board together with whose move it is, and its notation.

use std::{fmt, str::FromStr};

use crate::{Board, OBSERVATION_LEN, Observation, PITS, Side, Transition, text};

/// A board and the player to move, written as in `4-4-4-4-4-4-4-4-4-4-4-4-0-0-S`: pits A to F and
/// a to f, South's store, North's store, and the side to move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    board: Board,
    to_move: Side,
}

/// Why some text or counts are not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    /// The wrong number of fields.
    #[error(
        "a position has 12 pits, 2 stores and S or N, as in {start}, but this has {0} fields",
        start = Position::START
    )]
    FieldCount(usize),
    /// A field that is no seed count.
    #[error("field {index} of the position is `{text}`, but must be a seed count from 0 to 48")]
    Count {
        /// Which field, from 1.
        index: usize,
        /// What it holds.
        text: String,
    },
    /// A last field that is no side.
    #[error("a position ends with the side to move, S or N, but this ends with `{0}`")]
    Side(String),
    /// Text with a slash that is not PlayStrategy's FEN.
    #[error("`{0}` is not a PlayStrategy FEN such as 4S,4S,4S,4S,4S,4S/4S,4S,4S,4S,4S,4S 0 0 S 1")]
    Fen(String),
    /// Counts that don't add up.
    #[error("a position holds 48 seeds in its pits and stores, but this holds {0}")]
    SeedCount(u64),
}

impl Position {
    /// Four seeds in each pit, with South to move.
    pub const START: Self = Self::new(Board::START, Side::South);

    /// The position in which `to_move` sees `board`.
    #[inline]
    pub const fn new(board: Board, to_move: Side) -> Self {
        Self { board, to_move }
    }

    /// The position with these counts, given in the order of the notation.
    pub fn from_counts(counts: Observation, to_move: Side) -> Result<Self, PositionError> {
        let south = Board::from_observation(counts)?;
        Ok(Self::new(if to_move == Side::South { south } else { south.flipped() }, to_move))
    }

    /// The counts in the order of the notation.
    pub fn counts(self) -> Observation {
        self.seen_by(Side::South).observation()
    }

    /// The board as the mover sees it.
    #[inline]
    pub const fn board(self) -> Board {
        self.board
    }

    /// The board as `side` sees it.
    #[inline]
    pub fn seen_by(self, side: Side) -> Board {
        if side == self.to_move { self.board } else { self.board.flipped() }
    }

    /// Whose move it is.
    #[inline]
    pub const fn to_move(self) -> Side {
        self.to_move
    }

    /// The position that a move from here leads to.
    #[inline]
    pub fn after(self, transition: Transition) -> Self {
        Self::new(transition.board, transition.turn.next(self.to_move))
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::START
    }
}

impl FromStr for Position {
    type Err = PositionError;

    /// Fields may be separated by dashes, commas or spaces. PlayStrategy's FEN is read too.
    fn from_str(notation: &str) -> Result<Self, PositionError> {
        if notation.contains('/') {
            return from_site_fen(notation)
                .ok_or_else(|| PositionError::Fen(text::excerpt(notation)))?
                .parse();
        }
        let separates = |c: char| c.is_whitespace() || "-,\u{2013}\u{2014}\u{feff}".contains(c);
        let fields = || notation.split(separates).filter(|field| !field.is_empty());
        let field_count = fields().count();
        if field_count != OBSERVATION_LEN + 1 {
            return Err(PositionError::FieldCount(field_count));
        }
        let mut counts = [0; OBSERVATION_LEN];
        for (index, (count, field)) in counts.iter_mut().zip(fields()).enumerate() {
            *count = field.parse().map_err(|_| PositionError::Count {
                index: index + 1,
                text: text::excerpt(field),
            })?;
        }
        let side = fields().next_back().unwrap_or_default();
        match side.to_ascii_lowercase().as_str() {
            "s" | "south" => Self::from_counts(counts, Side::South),
            "n" | "north" => Self::from_counts(counts, Side::North),
            _ => Err(PositionError::Side(text::excerpt(side))),
        }
    }
}

/// PlayStrategy's FEN in our notation. Its rows are f to a and A to F, with `4S` for four seeds and
/// a bare number for a run of empty pits. The stores, the side and perhaps a move number follow.
fn from_site_fen(fen: &str) -> Option<String> {
    fn row(text: &str) -> Option<Vec<&str>> {
        let mut pits = Vec::new();
        for item in text.split(',').take(PITS + 1) {
            match item.strip_suffix(['S', 's']) {
                Some(seeds) => pits.push(seeds),
                None => pits.extend(std::iter::repeat_n("0", item.parse::<u8>().ok()?.into())),
            }
        }
        (pits.len() == PITS).then_some(pits)
    }
    let fields: Vec<&str> = fen.split_whitespace().take(6).collect();
    let (&[rows, south_store, north_store, side] | &[rows, south_store, north_store, side, _]) =
        fields.as_slice()
    else {
        return None;
    };
    let (north, south) = rows.split_once('/')?;
    let pits = row(south)?.into_iter().chain(row(north)?.into_iter().rev());
    Some(pits.chain([south_store, north_store, side]).collect::<Vec<_>>().join("-"))
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.counts().iter().try_for_each(|count| write!(f, "{count}-"))?;
        f.write_str(["S", "N"][self.to_move.index()])
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
