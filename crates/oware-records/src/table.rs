//! CSV and TSV: a game to a row. The first column of moves is the game, and the others are its tags.

use std::ops::RangeInclusive;

use csv::StringRecord;
use oware_core::{Move, text};

use crate::{
    draft::{Draft, Fault},
    lexer::Lexer,
    reader::Reader,
    tags::{self, MAX_TAGS, Names},
};

/// Spreadsheets put titles and `sep=` lines above a header.
const MOST_TITLE_LINES: usize = 20;
/// Every game gets a copy of the headings.
const LONGEST_HEADING: usize = 200;

/// Text with a column of moves.
pub struct Table<'a> {
    /// From the header on.
    text: &'a str,
    title_lines: usize,
    delimiter: u8,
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

impl<'a> Table<'a> {
    pub fn find(text: &'a str) -> Option<Self> {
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
        Some(Self { text: text.splitn(title_lines + 1, '\n').last()?, title_lines, delimiter })
    }

    pub fn read(&self, reader: &mut Reader) -> Result<(), Fault> {
        let mut rows = self.rows();
        let Some((line, header)) = rows.next().transpose()? else { return Ok(()) };
        let headings = headings(&header).map_err(|problem| (line, problem))?;
        let mut passed_over = None::<RangeInclusive<usize>>;
        for row in rows {
            let (line, row) = row?;
            let (mut draft, moves) = self.draft(&headings, &row, line)?;
            if !says_anything(moves) {
                if row.iter().all(str::is_empty) {
                    continue;
                } else if ["FEN", "Position"]
                    .iter()
                    .all(|name| tags::find(&draft.tags, name).is_none())
                {
                    passed_over = Some(passed_over.map_or(line, |lines| *lines.start())..=line);
                    continue;
                }
                draft.notes.push(format!("the row on line {line} has a position, but no moves"));
            }
            reader.read_text(draft, moves, line)?;
            if let Some(record) = &mut reader.latest {
                record.notes.extend(passed_over.take().map(without_moves));
            }
        }
        match (passed_over, &mut reader.latest) {
            (Some(lines), Some(record)) => record.notes.push(without_moves(lines)),
            (Some(lines), None) => return Err((*lines.start(), without_moves(lines))),
            (None, _) => {}
        }
        Ok(())
    }

    /// The header and the rows, each with its line.
    fn rows(&self) -> impl Iterator<Item = Result<(usize, StringRecord), Fault>> {
        let mut rows = csv::ReaderBuilder::new()
            .delimiter(self.delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(self.text.as_bytes());
        std::iter::from_fn(move || {
            let (from, mut row) = (rows.position().clone(), StringRecord::new());
            let found = rows.read_record(&mut row);
            let raw = &self.text[from.byte() as usize..rows.position().byte() as usize];
            let blank_lines = raw.len() - raw.trim_start_matches('\n').len();
            let line = self.title_lines + from.line() as usize + blank_lines;
            // The parser lets an open quote run on to the end of the file.
            let runs_on = row.iter().any(|cell| cell.contains('\n'));
            if runs_on && raw.matches('"').count() % 2 == 1 {
                return Some(Err((line, "a double quote opens, and is never closed".into())));
            }
            row.trim();
            found
                .map(|found| found.then_some((line, row)))
                .map_err(|e| (line, e.to_string()))
                .transpose()
        })
    }

    /// The tags of a row, and its moves.
    fn draft<'r>(
        &self,
        headings: &[String],
        row: &'r StringRecord,
        line: usize,
    ) -> Result<(Draft, &'r str), Fault> {
        let (mut draft, mut moves, mut strays) = (Draft::default(), None, Vec::new());
        draft.line = line;
        for (column, cell) in row.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let heading = headings.get(column).map_or("", String::as_str);
            draft.is_from_site |= heading.to_ascii_lowercase().contains("playstrategy");
            if is_moves_heading(heading) {
                moves.get_or_insert(cell);
            } else if heading.is_empty() && moves.is_some() {
                strays.push(cell);
            } else if column < headings.len() {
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

/// Whether a cell holds more than remarks.
fn says_anything(cell: &str) -> bool {
    !matches!(Lexer::new(cell, 0).next_token(), Ok(None))
}

fn without_moves(lines: RangeInclusive<usize>) -> String {
    match lines.into_inner() {
        (first, last) if first == last => {
            format!("the row on line {first} has no moves, and is no game")
        }
        (first, last) => {
            format!("the rows on lines {first} to {last} have no moves, and are no games")
        }
    }
}
