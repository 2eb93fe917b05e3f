//! Grouping tokens into games, whatever format they come from.

use std::collections::VecDeque;

use oware_core::Rules;

use crate::{
    draft::Draft,
    lexer::{Fault, Token},
    record::Record,
};

#[derive(Default)]
pub struct Collector {
    rules: Option<Rules>,
    fallback: Rules,
    /// The game that the next token may go on with.
    pub draft: Draft,
    /// The games that have not been handed over.
    pub ready: VecDeque<Record>,
    /// All games so far.
    pub games: usize,
}

impl Collector {
    pub fn new(rules: Option<Rules>, fallback: Rules) -> Self {
        Self { rules, fallback, ..Self::default() }
    }

    pub fn add(&mut self, token: Token, line: usize) -> Result<(), Fault> {
        if self.draft.ends_before(&token, line) {
            self.end_game()?;
        }
        let is_last = matches!(token, Token::Result(_));
        self.draft.add(token, line)?;
        if is_last { self.end_game() } else { Ok(()) }
    }

    pub fn end_game(&mut self) -> Result<(), Fault> {
        let draft = std::mem::take(&mut self.draft);
        if draft.is_empty() {
            return Ok(());
        }
        draft.finish(self.rules, self.fallback, |record| {
            self.games += 1;
            self.ready.push_back(record);
        })
    }
}
