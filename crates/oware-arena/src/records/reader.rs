//! Grouping tokens into games, and playing them through.

use oware_core::{Game, Move, Position, Rules, text};

use super::{
    Record, RecordError, find_tag,
    lexer::{Lexer, Token},
    writer::FORMAT_VERSION,
};

/// The most games in a file.
const MAX_GAMES: usize = 1_000_000;

#[derive(Clone, Copy)]
struct Written {
    played: Move,
    captured: Option<u8>,
    line: u32,
}

/// A game as written, before any move has been tried.
#[derive(Default)]
struct Draft {
    tags: Vec<(String, String)>,
    start: Option<Position>,
    moves: Vec<Written>,
    line: usize,
    is_numbered: bool,
    is_from_site: bool,
}

struct Reader {
    rules: Option<Rules>,
    fallback: Rules,
    records: Vec<Record>,
    draft: Draft,
}

/// Reads every game in `text`: under `rules` if given, else those that it names, else `fallback`.
pub fn parse(
    text: &str,
    rules: Option<Rules>,
    fallback: Rules,
) -> Result<Vec<Record>, RecordError> {
    let mut reader = Reader { rules, fallback, records: Vec::new(), draft: Draft::default() };
    match find_table(text) {
        Some((title_lines, delimiter)) => reader.read_table(text, title_lines, delimiter)?,
        None => reader.read_text(text, 1)?,
    }
    Ok(reader.records)
}

fn is_moves_heading(heading: &str) -> bool {
    heading.trim().trim_matches('"').to_ascii_lowercase().starts_with("moves")
}

/// The lines above the header and the delimiter, if `text` is a table with a column of moves.
fn find_table(text: &str) -> Option<(usize, u8)> {
    // Spreadsheets put titles and `sep=` lines above a header.
    const MOST_TITLE_LINES: usize = 20;
    let delimiter = |header: &str| {
        let has_moves = |&delimiter: &u8| header.split(char::from(delimiter)).any(is_moves_heading);
        [b'\t', b';', b',']
            .into_iter()
            .filter(has_moves)
            .max_by_key(|&delimiter| header.matches(char::from(delimiter)).count())
    };
    let lines = text.lines().take(MOST_TITLE_LINES).take_while(|line| !line.contains(['[', '{']));
    lines
        .enumerate()
        .filter(|(_, line)| !line.starts_with(['#', ';', '%']))
        .find_map(|(above, line)| Some((above, delimiter(line)?)))
}

impl Reader {
    fn error(&self, line: usize, problem: impl ToString) -> RecordError {
        RecordError { game: self.records.len() + 1, line, problem: problem.to_string() }
    }

    /// One game to a row. The first column of moves is the game, and the other columns are its tags.
    fn read_table(
        &mut self,
        text: &str,
        title_lines: usize,
        delimiter: u8,
    ) -> Result<(), RecordError> {
        let header_on = text.splitn(title_lines + 1, '\n').last().unwrap_or_default();
        let mut table = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .flexible(true)
            .trim(csv::Trim::All)
            .from_reader(header_on.as_bytes());
        let headings = table.headers().map_err(|error| self.error(1, error))?.clone();
        for row in table.records() {
            let row = row.map_err(|error| self.error(1, error))?;
            let line = title_lines + row.position().map_or(1, |position| position.line() as usize);
            let cells = || headings.iter().zip(&row).filter(|(_, cell)| !cell.is_empty());
            let tags = cells().filter(|(heading, _)| !is_moves_heading(heading));
            self.draft.tags =
                tags.map(|(heading, cell)| (heading.to_owned(), cell.to_owned())).collect();
            self.draft.line = line;
            self.draft.is_from_site =
                cells().any(|(heading, _)| heading.to_ascii_lowercase().contains("playstrategy"));
            self.read_text(
                cells().find(|(heading, _)| is_moves_heading(heading)).map_or("", |(_, cell)| cell),
                line,
            )?;
        }
        Ok(())
    }

    fn read_text(&mut self, text: &str, first_line: usize) -> Result<(), RecordError> {
        let mut lexer = Lexer::new(text, first_line);
        while let Some(token) =
            lexer.next_token().map_err(|problem| self.error(lexer.line, problem))?
        {
            let draft = &self.draft;
            let ends_draft = match &token {
                Token::Tag(name, _) => {
                    !draft.moves.is_empty()
                        || find_tag(&draft.tags, name).is_some()
                        || draft.tags.len() >= 1000
                }
                Token::Position(_) => !draft.moves.is_empty() || draft.start.is_some(),
                Token::MoveNumber(number) => *number == 1 && draft.moves.len() > 1,
                Token::BlankLine => !draft.moves.is_empty() && draft.is_bare(),
                Token::Result if draft.is_empty() => {
                    return Err(self.error(lexer.line, "a result or `*` has no game before it"));
                }
                Token::Result => true,
                _ => false,
            };
            if ends_draft {
                self.finish()?;
            }
            self.draft.add(token, lexer.line);
        }
        self.finish()
    }

    fn finish(&mut self) -> Result<(), RecordError> {
        let draft = std::mem::take(&mut self.draft);
        if draft.is_empty() {
            return Ok(());
        }
        let start = self.start_of(&draft).map_err(|problem| self.error(draft.line, problem))?;
        let lines: Vec<_> =
            draft.moves.chunk_by(|a, b| a.line == b.line).take(MAX_GAMES + 1).collect();
        if self.records.len() + lines.len().min(if draft.is_bare() { usize::MAX } else { 1 })
            > MAX_GAMES
        {
            return Err(self.error(draft.line, format!("a file holds at most {MAX_GAMES} games")));
        }
        let whole = replay(&start, &draft.moves);
        let games = if draft.is_bare() && lines.len() > 1 {
            // Bare lines are a game each, unless they make sense only as one wrapped game.
            let apart: Vec<_> = lines.iter().map(|line| replay(&start, line)).collect();
            let failures = apart.iter().filter(|game| game.is_err()).count();
            let first_goes_on = apart[0].as_ref().is_ok_and(|(game, _)| !game.is_over());
            let joins_cleanly = whole.as_ref().is_ok_and(|(_, notes)| notes.is_empty());
            let is_wrapped =
                first_goes_on && failures > 0 && (joins_cleanly || 2 * failures > apart.len());
            if is_wrapped { vec![whole] } else { apart }
        } else {
            vec![whole]
        };
        for game in games {
            let (game, notes) = game.map_err(|(line, problem)| self.error(line, problem))?;
            self.records.push(Record { game, tags: draft.tags.clone(), notes });
        }
        Ok(())
    }

    fn start_of(&self, draft: &Draft) -> Result<Game, String> {
        let tag = |name| {
            find_tag(&draft.tags, name).filter(|value| !["", "?", "-"].contains(&value.trim()))
        };
        if tag("OwareFormat")
            .and_then(|version| version.parse::<u64>().ok())
            .is_some_and(|version| version > FORMAT_VERSION)
        {
            return Err("it is from a newer oware: upgrade to read it".into());
        }
        let rules = match (self.rules, tag("Rules").or(tag("Variant")).map(text::keyword)) {
            (Some(rules), _) => rules,
            (None, Some(name)) if name.contains("abapa") => Rules::Abapa,
            // The site plays Abapa, and calls it Oware.
            (None, _) if draft.is_from_site || tag("FEN").is_some_and(|fen| fen.contains('/')) => {
                Rules::Abapa
            }
            (None, Some(name)) => name.parse().map_err(|error| format!("{error}, with --rules"))?,
            (None, None) => self.fallback,
        };
        let tagged = tag("FEN")
            .or(tag("Position"))
            .map(str::parse::<Position>)
            .transpose()
            .map_err(|error| error.to_string())?;
        Ok(Game::from_position(rules, draft.start.or(tagged).unwrap_or_default()))
    }
}

impl Draft {
    fn is_empty(&self) -> bool {
        self.tags.is_empty() && self.start.is_none() && self.moves.is_empty()
    }

    /// Whether nothing but its layout says where it ends.
    fn is_bare(&self) -> bool {
        self.tags.is_empty() && self.start.is_none() && !self.is_numbered
    }

    fn add(&mut self, token: Token, line: usize) {
        if self.tags.is_empty() && self.moves.is_empty() {
            self.line = line;
        }
        self.is_from_site |= matches!(token, Token::SiteMove(_));
        match token {
            Token::Tag(name, value) => self.tags.push((name, value)),
            Token::Position(position) => self.start = Some(position),
            Token::MoveNumber(_) => self.is_numbered = true,
            Token::Move(played) | Token::SiteMove(played) => {
                self.moves.push(Written { played, captured: None, line: line as u32 })
            }
            Token::Captured(seeds) => {
                self.moves.last_mut().into_iter().for_each(|last| last.captured = Some(seeds))
            }
            Token::Result | Token::BlankLine => {}
        }
    }
}

/// A game and its notes, or the line and the cause of an illegal move.
type Replayed = Result<(Game, Vec<String>), (usize, String)>;

fn replay(start: &Game, moves: &[Written]) -> Replayed {
    let (mut game, mut notes) = (start.clone(), Vec::new());
    for (index, written) in moves.iter().enumerate() {
        if let Some(outcome) = game.outcome() {
            let extra = moves.len() - index;
            notes.push(format!(
                "the record goes on past the end: the game ended at ply {index} ({}), and {extra} more {} ignored",
                outcome.ending,
                if extra == 1 { "ply is" } else { "plies are" }
            ));
            break;
        }
        let fail =
            |error| (written.line as usize, format!("{error} (under {} rules)", start.rules()));
        let captured = game.play_move(written.played).map_err(fail)?.captured;
        // Some programs count the final sweep into the last mark.
        if let Some(marked) = written
            .captured
            .filter(|&marked| marked != captured && !game.is_over() && notes.is_empty())
        {
            notes.push(format!(
                "ply {}: {} is marked +{marked} but captures {captured}; are the rules right?",
                index + 1,
                written.played
            ));
        }
    }
    Ok((game, notes))
}
