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
    /// The line of the latest game's result.
    closing_line: usize,
}

impl Collector {
    pub fn new(rules: Option<Rules>, fallback: Rules) -> Self {
        Self { rules, fallback, ..Self::default() }
    }

    pub fn add(&mut self, token: Token, line: usize) -> Result<(), Fault> {
        if self.draft.ends_before(&token, line) {
            self.end_game()?;
        }
        let is_result = matches!(token, Token::Result(_));
        let is_afterword =
            self.draft.is_empty() && line == self.closing_line && matches!(token, Token::Remark(_));
        self.draft.add(token, line)?;
        if is_result {
            self.closing_line = line;
        }
        if is_result || is_afterword { self.end_game() } else { Ok(()) }
    }

    pub fn end_game(&mut self) -> Result<(), Fault> {
        let draft = std::mem::take(&mut self.draft);
        if draft.is_empty() {
            // Remarks with no game of their own follow the latest one's result.
            if let Some((latest, remark)) = self.ready.back_mut().zip(draft.remarks.get(&0)) {
                latest.add_remark(latest.game.moves().len(), remark);
            }
            return Ok(());
        }
        draft.finish(self.rules, self.fallback, |record| {
            self.games += 1;
            self.ready.push_back(record);
        })
    }
}
