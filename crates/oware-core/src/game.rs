//! A game: positions, the moves between them, and how it ended.

use std::{cmp::Ordering, fmt};

use crate::{
    Action, ActionSet, Board, ForSouth, Illegal, Move, Position, Rules, SEEDS, Side, Transition,
    Variant, stretch::StretchIndex,
};

/// Where environments and matches cut a game off unless told otherwise. It is not a rule.
pub const DEFAULT_PLY_LIMIT: u32 = 1000;

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// A store holds more than 24 seeds.
    Majority,
    /// The mover has no legal move, or in `bantumi` a row is empty.
    NoMove,
    /// A position occurred for the second time.
    Repetition,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Majority => "majority",
            Self::NoMove => "no move",
            Self::Repetition => "repetition",
        })
    }
}

/// The result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// What ended it.
    pub ending: Ending,
    /// South's seeds minus North's, with the rows shared out.
    pub margin: ForSouth<i8>,
}

impl Outcome {
    /// Who won, unless it was a draw.
    pub fn winner(self) -> Option<Side> {
        match self.margin.0.cmp(&0) {
            Ordering::Greater => Some(Side::South),
            Ordering::Equal => None,
            Ordering::Less => Some(Side::North),
        }
    }

    /// The seeds that `side` ends with. An even split can leave a half.
    pub fn seeds(self, side: Side) -> f32 {
        (f32::from(SEEDS) + f32::from(self.margin.for_mover(side).0)) / 2.0
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner() {
            Some(side) => write!(
                f,
                "{side} wins {}-{} ({})",
                self.seeds(side),
                self.seeds(!side),
                self.ending
            ),
            None => write!(f, "A draw, 24-24 ({})", self.ending),
        }
    }
}

/// Why a written move can't be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum MoveError {
    #[error("ply {ply}: {letter:?} is not a move: South plays A to F and North a to f")]
    Letter { ply: usize, letter: char },
    #[error("ply {ply}: {played} is {}'s pit, but it is {}'s turn", played.side, !played.side)]
    OutOfTurn { ply: usize, played: Move },
    #[error("ply {ply}: {played} is illegal: {reason}")]
    Illegal { ply: usize, played: Move, reason: Illegal },
}

/// A game under one rule set, with the history that decides repetition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    /// The board before each move, and then the current one.
    boards: Vec<Board>,
    moves: Vec<Move>,
    position: Position,
    /// The index in `boards` of the first board since the latest capture.
    quiet_from: usize,
    stretch: StretchIndex,
    legal: ActionSet,
    repeated: bool,
}

impl Game {
    /// A game from its start. A [`Rules`] stands for its four-seed game.
    pub fn new(variant: impl Into<Variant>) -> Self {
        let variant = variant.into();
        Self::from_position(variant.rules, variant.start())
    }

    /// A game from `position`, with no history. It may be over already.
    pub fn from_position(rules: Rules, position: Position) -> Self {
        Self {
            rules,
            boards: vec![position.board()],
            moves: Vec::new(),
            position,
            quiet_from: 0,
            stretch: StretchIndex::default(),
            legal: position.board().legal_actions(rules),
            repeated: false,
        }
    }

    /// Starts again from `position`, reusing this game's memory.
    pub fn restart(&mut self, position: Position) {
        self.boards.clear();
        self.moves.clear();
        self.boards.push(position.board());
        (self.position, self.quiet_from, self.repeated) = (position, 0, false);
        self.legal = position.board().legal_actions(self.rules);
    }

    /// The rule set.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The current position. At the end of a game the rows are still unswept.
    #[inline]
    pub fn position(&self) -> Position {
        self.position
    }

    /// The position that the game began from.
    pub fn start(&self) -> Position {
        Position::new(self.boards[0], self.moves.first().map_or(self.to_move(), |first| first.side))
    }

    /// The current board, as the mover sees it.
    #[inline]
    pub fn board(&self) -> Board {
        self.position.board()
    }

    /// Whose move it is.
    #[inline]
    pub fn to_move(&self) -> Side {
        self.position.to_move()
    }

    /// The moves so far.
    #[inline]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves so far, run together as in `FfBe`.
    pub fn notation(&self) -> String {
        self.moves.iter().map(|played| played.letter()).collect()
    }

    /// The letters of `actions` if they were played from here, as far as they are legal.
    pub fn spell(&self, actions: &[Action]) -> String {
        let mut game = self.clone();
        let legal = actions.iter().take_while(|&&action| game.try_play(action).is_ok()).count();
        game.moves[game.moves.len() - legal..].iter().map(|played| played.letter()).collect()
    }

    /// The boards that could still come back, oldest first and ending with the current one.
    #[inline]
    pub fn boards_since_capture(&self) -> &[Board] {
        &self.boards[self.quiet_from..]
    }

    /// The legal actions: none once the game is over.
    #[inline]
    pub fn legal_actions(&self) -> ActionSet {
        self.legal
    }

    /// Whether the rules have ended the game.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.legal.is_empty()
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        let ending = if self.repeated {
            Ending::Repetition
        } else if self.rules != Rules::Bantumi && self.board().has_majority() {
            Ending::Majority
        } else {
            Ending::NoMove
        };
        self.is_over().then(|| Outcome { ending, margin: self.adjudicated_margin() })
    }

    /// The final margin, or for an unfinished game the margin if each side took its own row now.
    pub fn adjudicated_margin(&self) -> ForSouth<i8> {
        let board = self.board();
        let margin =
            if self.repeated { board.repetition_margin(self.rules) } else { board.swept_margin() };
        margin.for_south(self.to_move())
    }

    /// Why `action` is illegal, if it is.
    #[inline]
    pub fn check(&self, action: Action) -> Result<(), Illegal> {
        if self.legal.contains(action) {
            Ok(())
        } else if self.is_over() {
            Err(Illegal::GameOver)
        } else {
            self.board().check(self.rules, action)
        }
    }

    /// Plays `action` if it is legal, and otherwise changes nothing.
    #[inline]
    pub fn try_play(&mut self, action: Action) -> Result<Transition, Illegal> {
        self.check(action)?;
        let transition = self.board().play_unchecked(self.rules, action);
        self.moves.push(Move { side: self.to_move(), action });
        self.position = self.position.after(transition);
        if transition.captured > 0 || !self.rules.has_cycles() {
            self.quiet_from = self.boards.len();
        }
        self.repeated = self.stretch.repeats(&self.boards[self.quiet_from..], transition.board);
        self.boards.push(transition.board);
        self.legal =
            if self.repeated { ActionSet::EMPTY } else { self.board().legal_actions(self.rules) };
        Ok(transition)
    }

    /// Plays an action that is known to be legal.
    ///
    /// # Panics
    /// If it isn't. Use [`try_play`](Self::try_play) for input from outside.
    #[inline]
    pub fn play(&mut self, action: Action) -> Transition {
        self.try_play(action).unwrap_or_else(|reason| panic!("{action:?} is illegal: {reason}"))
    }

    /// Plays a move that names its side, as one read from a record does.
    pub fn play_move(&mut self, played: Move) -> Result<Transition, MoveError> {
        let ply = self.moves.len() + 1;
        if played.side != self.to_move() && !self.is_over() {
            return Err(MoveError::OutOfTurn { ply, played });
        }
        self.try_play(played.action).map_err(|reason| MoveError::Illegal { ply, played, reason })
    }

    /// Plays moves that are run together or spaced. On an error none of them is played.
    pub fn play_moves(&mut self, notation: &str) -> Result<(), MoveError> {
        let mut game = self.clone();
        for letter in notation.chars().filter(|&c| !c.is_whitespace() && c != ',') {
            let ply = game.moves.len() + 1;
            game.play_move(Move::from_letter(letter).ok_or(MoveError::Letter { ply, letter })?)?;
        }
        *self = game;
        Ok(())
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let undone = self.moves.pop()?;
        self.boards.pop();
        self.stretch.forget();
        let board = self.boards[self.moves.len()];
        self.position = Position::new(board, undone.side);
        self.quiet_from = if self.rules.has_cycles() {
            self.boards.partition_point(|earlier| earlier.seeds_in_play() > board.seeds_in_play())
        } else {
            self.moves.len()
        };
        (self.legal, self.repeated) = (board.legal_actions(self.rules), false);
        Some(undone)
    }
}
