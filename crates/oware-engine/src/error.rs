//! What can go wrong in readying a player, or in asking it for a move.

use std::{io, path::PathBuf};

use oware_core::{Board, Illegal, Position, Rules, SeedsPerPit, Side, text::compact};
use oware_endgame::{Table, is_exact};
use oware_net::LoadError;
use oware_search::{SearchError, batch::BadAnswer};
use oware_uci::ClientError;

/// A player that can't be used, or that fails.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum Error {
    #[error("in the player `{spec}`: {problem}")]
    Spec { spec: String, problem: String },
    #[error(transparent)]
    Checkpoint(#[from] LoadError),
    #[error(transparent)]
    Table(#[from] oware_endgame::Error),
    #[error("{} is a table for {found}, and says nothing about {wanted}", path.display())]
    TableRules { path: PathBuf, found: Rules, wanted: Rules },
    #[error("{} is for {} but {} is for {}", .0[0].0, .0[0].1, .0[1].0, .0[1].1)]
    MixedRules([(String, Rules); 2]),
    #[error("{} learned the {}-seed game but {} the {}-seed one", .0[0].0, .0[0].1, .0[1].0, .0[1].1)]
    MixedSizes([(String, SeedsPerPit); 2]),
    #[error("nothing says which rule set a function is for")]
    NoRules,
    #[error("a player that was readied for {own} was asked for a move under {asked}")]
    WrongRules { own: Rules, asked: Rules },
    #[error("the simulations are for a network without a budget of its own, and no player is one")]
    UnusedSimulations,
    #[error(
        "the searches of {games} game{} at once may take {}B, and this machine has {}B: give the \
         players a smaller `hash`",
        if *games == 1 { "" } else { "s" }, compact(*needed as f64), compact(*available as f64)
    )]
    Memory { games: usize, needed: u64, available: u64 },
    #[error(
        "`perfect` can't solve this {rules} position, which has {seeds} seeds in play: its table \
         reaches {reach}"
    )]
    BeyondTable { rules: Rules, seeds: u8, reach: u8 },
    #[error(
        "`perfect` can't be exact in {position} under {rules}: the result turns on repetitions, \
         and a table has only bounds on it"
    )]
    Undecided { rules: Rules, position: Position },
    #[error(
        "`perfect` can't be exact in {position}: with over {whole} seeds in play, its table tells \
         who wins only in positions that its own game could have"
    )]
    Clamped { position: Position, whole: u8 },
    #[error("row {row}: {cause}")]
    Row { row: usize, cause: Box<Error> },
    #[error("the game is over, so there is no move to choose")]
    GameOver,
    #[error("a player chose action {action} in {position}, which is illegal: {reason}")]
    IllegalMove { action: usize, position: Position, reason: Illegal },
    #[error("{player} answered {answer} in {position}, which is not a legal move: {reason}")]
    IllegalAnswer { player: String, answer: String, position: Position, reason: String },
    #[error("a player gave no legal move in {0}, and only a match or a test can be forfeited")]
    Forfeit(Position),
    #[error("this program has no Python to import a player with")]
    NoPython,
    #[error("the policy gave {given} actions for {asked} games")]
    PolicyCount { given: usize, asked: usize },
    #[error(transparent)]
    Evaluator(#[from] BadAnswer),
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error(transparent)]
    Uci(#[from] ClientError),
    #[error("can't start a thread ({0}); ask for fewer threads")]
    Thread(io::Error),
    /// What a user's own player failed with.
    #[error(transparent)]
    Custom(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// Why `table` has no exact answer for `board`.
    pub(crate) fn unsolved(table: &Table, board: Board) -> Self {
        let (rules, seeds, position) =
            (table.rules(), board.seeds_in_play(), Position::new(board, Side::South));
        if seeds > table.seeds() {
            Self::BeyondTable { rules, seeds, reach: table.seeds() }
        } else if is_exact(rules) {
            Self::Clamped { position, whole: table.whole_seeds() }
        } else {
            Self::Undecided { rules, position }
        }
    }

    /// The seeds of a table that would answer what this is about, if one can be built.
    pub fn wanted_table(&self) -> Option<(Rules, u8)> {
        match *self {
            Self::BeyondTable { rules, seeds, .. } => {
                oware_endgame::Size::of(rules, seeds).ok().map(|_| (rules, seeds))
            }
            _ => None,
        }
    }

    /// Whether it is about a player's answer that is no legal move.
    pub(crate) fn is_illegal(&self) -> bool {
        matches!(self, Self::IllegalMove { .. } | Self::IllegalAnswer { .. })
    }

    /// Any error or message, as a failure of your own player.
    pub fn custom(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Custom(cause.into())
    }
}

impl From<rayon::ThreadPoolBuildError> for Error {
    fn from(error: rayon::ThreadPoolBuildError) -> Self {
        Self::Thread(io::Error::other(error))
    }
}
