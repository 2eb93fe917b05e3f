//! Telling formats apart, and grouping tokens into games.

use oware_core::Rules;

use crate::{
    Record,
    draft::{Draft, Fault},
    lexer::{Lexer, Token},
    table::Table,
};

/// The most games in a file.
const MAX_GAMES: usize = 1_000_000;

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

/// Reads every game in `text`: under `rules` if given, else those that it names, else `fallback`.
pub fn parse(
    text: &str,
    rules: Option<Rules>,
    fallback: Rules,
) -> Result<Vec<Record>, RecordError> {
    let mut records = Vec::new();
    for_each(text, rules, fallback, |record| records.push(record))?;
    Ok(records)
}

/// Like [`parse`], but hands over the games one by one, so that they need not all fit in memory.
pub fn for_each(
    text: &str,
    rules: Option<Rules>,
    fallback: Rules,
    mut receive: impl FnMut(Record),
) -> Result<(), RecordError> {
    let mut reader = Reader { rules, fallback, games: 0, latest: None, receive: &mut receive };
    let outcome = match Table::find(text) {
        Some(table) => table.read(&mut reader),
        None => reader.read_text(Draft::default(), text, 1),
    };
    outcome.map_err(|(line, problem)| RecordError { game: reader.games + 1, line, problem })?;
    reader.latest.into_iter().for_each(reader.receive);
    Ok(())
}

/// Where every format's drafts become records.
pub struct Reader<'a> {
    rules: Option<Rules>,
    fallback: Rules,
    games: usize,
    /// Held back, since what follows it may call for a note.
    pub latest: Option<Record>,
    receive: &'a mut dyn FnMut(Record),
}

impl Reader<'_> {
    /// Reads the games in `text`. The first goes on from `draft`.
    pub fn read_text(
        &mut self,
        mut draft: Draft,
        text: &str,
        first_line: usize,
    ) -> Result<(), Fault> {
        let mut lexer = Lexer::new(text, first_line);
        while let Some(token) = lexer.next_token().map_err(|problem| (lexer.line, problem))? {
            if draft.ends_before(&token) {
                self.finish(std::mem::take(&mut draft))?;
            }
            let is_last = matches!(token, Token::Result(_));
            draft.add(token, lexer.line)?;
            if is_last {
                self.finish(std::mem::take(&mut draft))?;
            }
        }
        self.finish(draft)
    }

    fn finish(&mut self, draft: Draft) -> Result<(), Fault> {
        if draft.is_empty() {
            return Ok(());
        }
        draft.finish(self.rules, self.fallback, |record, line| {
            if self.games == MAX_GAMES {
                return Err((line, format!("a file holds at most {MAX_GAMES} games")));
            }
            self.games += 1;
            self.latest.replace(record).into_iter().for_each(&mut self.receive);
            Ok(())
        })
    }
}
