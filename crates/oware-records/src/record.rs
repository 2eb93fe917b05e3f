//! A game with its tags.

use std::collections::BTreeMap;

use oware_core::{Game, Position};
use serde::{Serialize, Serializer};
use serde_json::{Map, json};

use crate::{Remark, tags};

/// A game and what is said about it. It displays as OGN.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The main line, up to the end of the game.
    pub game: Game,
    /// Names and values, in the order given.
    pub tags: Vec<(String, String)>,
    /// What is said after each ply, from 1, and at 0 before the first.
    pub remarks: BTreeMap<usize, Remark>,
    /// Oddities met in reading it, such as moves after the end.
    pub notes: Vec<String>,
    /// A declared result, and the position that it was declared in.
    result: Option<(String, Position)>,
}

impl Record {
    /// A record of `game` with no tags.
    pub fn new(game: Game) -> Self {
        Self { game, tags: Vec::new(), remarks: BTreeMap::new(), notes: Vec::new(), result: None }
    }

    /// Adds a tag. Its name must be a single word.
    pub fn with_tag(mut self, name: &str, value: impl ToString) -> Self {
        self.tags.push((name.to_owned(), value.to_string()));
        self
    }

    /// Adds to what is said after `ply`.
    pub fn add_remark(&mut self, ply: usize, remark: &Remark) {
        if !remark.is_empty() {
            self.remarks.entry(ply).or_default().add(remark);
        }
    }

    /// Declares a result, such as `1-0` for a game that North resigned.
    pub fn with_result(self, result: impl ToString) -> Self {
        Self { result: Some((result.to_string(), self.game.position())), ..self }
    }

    /// The value of a tag, whatever the case of its name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        tags::find(&self.tags, name)
    }

    /// The result that the record declares, as written. Playing on, or going back, voids it.
    pub fn result(&self) -> Option<&str> {
        let (result, declared_in) = self.result.as_ref()?;
        (*declared_in == self.game.position()).then_some(result)
    }
}

/// A game of `oware replay --json`.
impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (game, outcome) = (&self.game, self.game.outcome());
        let tags = self.tags.iter().map(|(name, value)| (name.clone(), value.as_str().into()));
        let fields = json!({
            "moves": game.notation(),
            "position": game.position().to_string(),
            "margin": outcome.map(|outcome| outcome.margin.0),
            "ending": outcome.map(|outcome| outcome.ending.to_string()),
            "result": self.result(),
            "plies": game.moves().len(),
            "rules": game.rules(),
            "start": game.start().to_string(),
            "tags": tags.collect::<Map<_, _>>(),
            "notes": self.notes,
        });
        fields.serialize(serializer)
    }
}
