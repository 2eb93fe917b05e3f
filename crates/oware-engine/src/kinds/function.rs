//! A user's function of the whole game, which may be slow, and may answer nonsense.

use std::{str::FromStr, sync::Arc};

use oware_core::{Action, Game, Line, Monitor, text};
use oware_search::Budget;
use serde::Serialize;

use crate::{Engine, Error};

/// What becomes of an answer that is not a legal move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum OnIllegal {
    /// It is an error.
    #[default]
    Error,
    /// It loses the game.
    Forfeit,
    /// A random legal move is played for it.
    Random,
}

impl FromStr for OnIllegal {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match text::keyword(name).as_str() {
            "error" => Ok(Self::Error),
            "forfeit" => Ok(Self::Forfeit),
            "random" => Ok(Self::Random),
            _ => Err(text::unknown("on_illegal", name, &["error", "forfeit", "random"])),
        }
    }
}

type Answer = dyn Fn(&Game) -> Result<Action, Error> + Send + Sync;

#[derive(Clone)]
pub struct Function {
    pub answer: Arc<Answer>,
    pub on_illegal: OnIllegal,
}

impl Engine for Function {
    fn think(&mut self, game: &Game, _: Budget, _: &dyn Monitor) -> Result<Line, Error> {
        (self.answer)(game).map(Line::unsearched)
    }
}
