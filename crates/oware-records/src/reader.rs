//! Reading games one by one, in memory that doesn't grow with their number.

use std::io::Read;

use oware_core::Rules;

use crate::{
    blocks::TextBlocks,
    collector::Collector,
    lexer::{Fault, Lexer},
    record::Record,
    spreadsheet::Spreadsheet,
};

/// The most input in which no game or no line ends. A game of a million plies takes a tenth of it.
const MAX_GAME_BYTES: u64 = 64 << 20;

/// What is wrong with a record, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, line {line}: {problem}")]
pub struct RecordError {
    /// Which game of the file, from 1.
    pub game: usize,
    /// Which line, from 1.
    pub line: usize,
    /// The cause.
    pub problem: String,
}

/// The games in some input, in any of our formats and encodings. It ends after its first error.
pub struct Reader<R> {
    input: TextBlocks<R>,
    /// Whole lines of the input, of which the first `used` bytes have been dealt with.
    text: String,
    used: usize,
    /// Where that is.
    line: usize,
    at_line_start: bool,
    spreadsheet: Option<Spreadsheet>,
    collector: Collector,
    /// How much input had been read when the latest game ended.
    bytes_at_latest_game: u64,
    is_done: bool,
    fault: Option<Fault>,
}

impl<R: Read> Reader<R> {
    /// Reads each game under `rules` if given, else those that it names, else `fallback`.
    pub fn new(input: R, rules: Option<Rules>, fallback: Rules) -> Self {
        Self {
            input: TextBlocks::new(input),
            text: String::new(),
            used: 0,
            line: 1,
            at_line_start: true,
            spreadsheet: None,
            collector: Collector::new(rules, fallback),
            bytes_at_latest_game: 0,
            is_done: false,
            fault: None,
        }
    }

    /// Deals with a token or some rows. What reaches the end of the text may go on beyond it, so
    /// that is tried again once there is more.
    fn advance(&mut self) -> Result<(), Fault> {
        let (rest, is_last) = (&self.text[self.used..], self.input.has_ended);
        let used = if let Some(spreadsheet) = &mut self.spreadsheet {
            spreadsheet.read(rest, is_last, &mut self.line, &mut self.collector)?
        } else {
            let mut lexer = Lexer { rest, line: self.line, at_line_start: self.at_line_start };
            let token = lexer.next_token();
            if lexer.rest.is_empty() && !is_last {
                return self.read_more();
            }
            (self.line, self.at_line_start) = (lexer.line, lexer.at_line_start);
            token?.map_or(Ok(()), |token| self.collector.add(token, lexer.line))?;
            rest.len() - lexer.rest.len()
        };
        self.used += used;
        match (used, is_last) {
            (1.., _) => Ok(()),
            (0, false) => self.read_more(),
            (0, true) => {
                self.is_done = true;
                match &mut self.spreadsheet {
                    Some(spreadsheet) => spreadsheet.note_passed_over(&mut self.collector),
                    None => self.collector.end_game(),
                }
            }
        }
    }

    fn read_more(&mut self) -> Result<(), Fault> {
        if self.input.bytes_read - self.bytes_at_latest_game > MAX_GAME_BYTES {
            let limit = MAX_GAME_BYTES >> 20;
            return Err((self.line, format!("a game, or a line, is longer than {limit} MB")));
        }
        let is_start = self.text.is_empty() && self.line == 1;
        self.text.drain(..std::mem::take(&mut self.used));
        self.input.append_to(&mut self.text).map_err(|cause| (self.line, cause.to_string()))?;
        if is_start && let Some((spreadsheet, titles)) = Spreadsheet::find(&self.text) {
            self.used = self.text.split_inclusive('\n').take(titles).map(str::len).sum();
            (self.spreadsheet, self.line) = (Some(spreadsheet), 1 + titles);
        }
        Ok(())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        // The latest game is held back, since what follows it may call for a note.
        while self.collector.ready.len() < 2 && !self.is_done {
            let games = self.collector.games;
            self.fault = self.advance().err();
            self.is_done |= self.fault.is_some();
            if self.collector.games > games {
                self.bytes_at_latest_game = self.input.bytes_read;
            }
        }
        self.collector.ready.pop_front().map(Ok).or_else(|| {
            let (line, problem) = self.fault.take()?;
            Some(Err(RecordError { game: self.collector.games + 1, line, problem }))
        })
    }
}
