//! CSV and TSV: a game to a row. The first column of moves is the game, and the others are its tags.

use std::ops::RangeInclusive;

use csv::StringRecord;
use oware_core::{Move, text};

use crate::{
    collector::Collector,
    draft::Draft,
    lexer::{Fault, Lexer},
    tags::{self, MAX_TAGS, Names},
};

/// Spreadsheets put titles and `sep=` lines above a header.
const MOST_TITLE_LINES: usize = 20;
/// Every game gets a copy of the headings.
const LONGEST_HEADING: usize = 200;
/// The most rows that are read before their games are handed over.
const ROWS_AT_ONCE: usize = 256;

/// Text with a column of moves.
pub struct Spreadsheet {
    delimiter: u8,
    /// Empty until the header has been read.
    headings: Vec<String>,
    /// The lines of the rows with no moves that no game's note has told of yet.
    passed_over: Option<RangeInclusive<usize>>,
}

/// Whether `heading` names a column of moves. In `moves FfBe` the word only leads up to them.
fn is_moves_heading(heading: &str) -> bool {
    let heading = heading.trim().trim_matches('"');
    heading.split_at_checked("moves".len()).is_some_and(|(word, rest)| {
        word.eq_ignore_ascii_case("moves") && !(rest.starts_with(' ') && is_moves(rest))
    })
}

fn is_moves(cell: &str) -> bool {
    cell.chars().all(|c| c == ' ' || Move::from_letter(c).is_some())
}

impl Spreadsheet {
    /// The spreadsheet that starts in `text`, if any, and the lines above its header.
    pub fn find(text: &str) -> Option<(Self, usize)> {
        let delimiter = |header: &str| {
            let has_moves =
                |&delimiter: &u8| header.split(char::from(delimiter)).any(is_moves_heading);
            [b'\t', b';', b',']
                .into_iter()
                .filter(has_moves)
                .max_by_key(|&delimiter| header.matches(char::from(delimiter)).count())
        };
        let lines =
            text.lines().take(MOST_TITLE_LINES).take_while(|line| !line.contains(['[', '{']));
        let (title_lines, delimiter) = lines
            .enumerate()
            .filter(|(_, line)| !line.starts_with(['#', ';', '%']))
            .find_map(|(above, line)| Some((above, delimiter(line)?)))?;
        Some((Self { delimiter, headings: Vec::new(), passed_over: None }, title_lines))
    }

    /// Reads some rows of `text`, which starts on `line`, and returns the bytes that they took.
    /// Unless the text `is_last`, a row that reaches its end is left.
    pub fn read(
        &mut self,
        text: &str,
        is_last: bool,
        line: &mut usize,
        collector: &mut Collector,
    ) -> Result<usize, Fault> {
        let mut rows = csv::ReaderBuilder::new()
            .delimiter(self.delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let (mut row, mut used) = (StringRecord::new(), 0);
        for _ in 0..ROWS_AT_ONCE {
            let found = rows.read_record(&mut row).map_err(|error| (*line, error.to_string()))?;
            let raw = &text[used..rows.position().byte() as usize];
            if !found || (used + raw.len() == text.len() && !is_last) {
                break;
            }
            let own_line = *line + raw.len() - raw.trim_start_matches('\n').len();
            // The parser lets an open quote run on to the end of the file.
            if row.iter().any(|cell| cell.contains('\n')) && raw.matches('"').count() % 2 == 1 {
                return Err((own_line, "a double quote opens, and is never closed".into()));
            }
            row.trim();
            self.read_row(&row, own_line, collector)?;
            (used, *line) = (used + raw.len(), *line + raw.matches('\n').count());
        }
        Ok(used)
    }

    fn read_row(
        &mut self,
        row: &StringRecord,
        line: usize,
        collector: &mut Collector,
    ) -> Result<(), Fault> {
        if self.headings.is_empty() {
            self.headings = headings(row).map_err(|problem| (line, problem))?;
            return Ok(());
        }
        let (mut draft, moves) = self.draft(row, line)?;
        if Lexer::new(moves, line).holds_nothing() {
            if row.iter().all(str::is_empty) {
                return Ok(());
            }
            if ["FEN", "Position"].iter().all(|name| tags::find(&draft.tags, name).is_none()) {
                let first = self.passed_over.take().map_or(line, |lines| *lines.start());
                self.passed_over = Some(first..=line);
                return Ok(());
            }
            draft.notes.push(format!("the row on line {line} has a position, but no moves"));
        }
        collector.draft = draft;
        let mut lexer = Lexer::new(moves, line);
        while let Some(token) = lexer.next_token()? {
            collector.add(token, lexer.line)?;
        }
        collector.end_game()?;
        if collector.ready.is_empty() { Ok(()) } else { self.note_passed_over(collector) }
    }

    /// Tells of the rows with no moves, in a note on the latest game.
    pub fn note_passed_over(&mut self, collector: &mut Collector) -> Result<(), Fault> {
        let Some((first, last)) = self.passed_over.take().map(RangeInclusive::into_inner) else {
            return Ok(());
        };
        let note = match first == last {
            true => format!("the row on line {first} has no moves, and is no game"),
            false => format!("the rows on lines {first} to {last} have no moves, and are no games"),
        };
        collector.ready.back_mut().ok_or((first, note.clone()))?.notes.push(note);
        Ok(())
    }

    /// The tags of a row, and its moves.
    fn draft<'r>(&self, row: &'r StringRecord, line: usize) -> Result<(Draft, &'r str), Fault> {
        let (mut draft, mut moves, mut strays) = (Draft::default(), None, Vec::new());
        draft.line = line;
        for (column, cell) in row.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let heading = self.headings.get(column).map_or("", String::as_str);
            draft.is_from_site |= heading.to_ascii_lowercase().contains("playstrategy");
            if is_moves_heading(heading) {
                moves.get_or_insert(cell);
            } else if heading.is_empty() && moves.is_some() {
                strays.push(cell);
            } else if column < self.headings.len() {
                if cell.contains('\n') && cell.contains(char::from(self.delimiter)) {
                    draft.notes.push(format!(
                        "a quoted cell on line {line} runs on over several lines: is a quote missing?"
                    ));
                }
                draft.tags.push((heading.to_owned(), cell.to_owned()));
            }
        }
        if let Some(stray) = strays.first() {
            let problem = format!("the cell `{}` has no heading", text::excerpt(stray));
            if Lexer::new(stray, line).holds_only_moves() {
                return Err((line, format!("{problem}: put all of a game's moves in one cell")));
            }
            draft.notes.push(format!("on line {line}, {problem}, and is left out"));
        }
        Ok((draft, moves.unwrap_or_default()))
    }
}

fn headings(header: &StringRecord) -> Result<Vec<String>, String> {
    if header.iter().filter(|heading| !heading.is_empty()).count() > MAX_TAGS {
        return Err(format!("a table has at most {MAX_TAGS} columns"));
    }
    if let Some(long) = header.iter().find(|heading| heading.chars().count() > LONGEST_HEADING) {
        let long = text::excerpt(long);
        return Err(format!(
            "the heading `{long}` is past the limit of {LONGEST_HEADING} characters"
        ));
    }
    let mut names = Names::default();
    Ok(header
        .iter()
        .map(|name| if name.is_empty() { String::new() } else { names.claim(name) })
        .collect())
}
