//! What can go wrong in setting up or playing a match.

use std::{io, path::PathBuf};

use oware_core::{Illegal, Position, Rules, SeedsPerPit, text};
use oware_net::LoadError;
use oware_records::{ReadError, RecordError};
use oware_search::{SearchError, batch::BadAnswer, solver::SolverError};
use oware_uci::ClientError;

/// A player, file or setting that can't be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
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
    #[error(
        "{first} is for {first_rules} but {second} is for {second_rules}: name the rule set to play, \
         as in `--rules {first_rules}`"
    )]
    MixedRules { first: String, first_rules: Rules, second: String, second_rules: Rules },
    #[error(
        "{first} learned the {first_size}-seed game but {second} the {second_size}-seed one: name the \
         game to play, as in `--seeds-per-pit {first_size}`"
    )]
    MixedSizes { first: String, first_size: SeedsPerPit, second: String, second_size: SeedsPerPit },
    #[error(
        "`perfect` can't solve this {rules} position, which has {seeds} seeds in play: {}",
        unsolved_advice(*rules, *seeds, *reach)
    )]
    Unsolved { rules: Rules, seeds: u8, reach: Option<u8> },
    #[error("{0}")]
    Setting(String),
    #[error("can't read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("the game is over, so there is no move to choose")]
    GameOver,
    #[error("stopped before there was a result")]
    Stopped,
    #[error("a player chose action {action} in {position}, which is illegal: {reason}")]
    IllegalMove { action: usize, position: Position, reason: Illegal },
    #[error("can't start a thread ({0}); ask for fewer threads")]
    Thread(io::Error),
    #[error("the engine `{}` {problem}", text::printable(command))]
    Engine { command: String, problem: String },
    #[error("{}, {cause}", path.display())]
    Record { path: PathBuf, cause: RecordError },
    #[error(transparent)]
    Evaluator(#[from] BadAnswer),
    /// What a user's own player failed with.
    #[error(transparent)]
    Custom(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// Any error or message, as a failure of your own player.
    pub fn custom(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Custom(cause.into())
    }
}

fn unsolved_advice(rules: Rules, seeds: u8, reach: Option<u8>) -> String {
    let table = reach.map(|reach| format!("its table reaches {reach}. ")).unwrap_or_default();
    let advice = if seeds > oware_endgame::MAX_SEEDS {
        "No table reaches that far. It plays all of `--rules bantumi`, and of `--seeds-per-pit 1`"
            .into()
    } else {
        format!(
            "Make a table with `oware solve --rules {rules} --seeds {seeds} --out FILE`, and name it in `perfect:table=FILE`"
        )
    };
    if table.is_empty() { format!("it needs a table. {advice}") } else { table + &advice }
}

impl From<SolverError> for Error {
    fn from(error: SolverError) -> Self {
        match error {
            SolverError::Table(error) => error.into(),
            SolverError::Threads(error) => error.into(),
            other => Self::Setting(other.to_string()),
        }
    }
}

impl From<SearchError> for Error {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::Threads(error) => error.into(),
            other => Self::Setting(other.to_string()),
        }
    }
}

impl From<ClientError> for Error {
    fn from(ClientError { command, problem, .. }: ClientError) -> Self {
        Self::Engine { command, problem }
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Io { path, cause } => Self::Read { path, cause },
            ReadError::Record { path, cause } => Self::Record { path, cause },
            other => Self::Setting(other.to_string()),
        }
    }
}

impl From<rayon::ThreadPoolBuildError> for Error {
    fn from(error: rayon::ThreadPoolBuildError) -> Self {
        Self::Thread(io::Error::other(error))
    }
}
