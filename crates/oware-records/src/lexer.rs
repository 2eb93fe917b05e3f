//! Splitting a record into the tokens of its main line. A variation is a remark.

use oware_core::{Action, Move, Position, Side, text};

use crate::{Remark, result::is_dash};

/// A line, and what is wrong on it.
pub type Fault = (usize, String);

pub enum Token {
    Tag(String, String),
    /// A position at the start of a line.
    Position(Position),
    MoveNumber(u32),
    Move(Move),
    /// A move in PlayStrategy's notation.
    SiteMove(Move),
    /// A `+n` after a move.
    Captured(u8),
    Remark(Remark),
    /// A result, or `*`.
    Result(String),
    BlankLine,
}

pub struct Lexer<'a> {
    pub rest: &'a str,
    /// The line that `rest` starts on.
    pub line: usize,
    pub at_line_start: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, first_line: usize) -> Self {
        Self { rest: text, line: first_line, at_line_start: true }
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        self.advance(self.rest.find(|c| !keep(c)).unwrap_or(self.rest.len()))
    }

    /// The next token, or `None` at the end.
    pub fn next_token(&mut self) -> Result<Option<Token>, Fault> {
        self.scan().map_err(|problem| (self.line, problem))
    }

    fn scan(&mut self) -> Result<Option<Token>, String> {
        loop {
            let line_breaks =
                self.take_while(|c| c.is_whitespace() || c == ',').matches('\n').count();
            self.at_line_start |= line_breaks > 0;
            if line_breaks > 1 {
                return Ok(Some(Token::BlankLine));
            }
            let Some(first) = self.rest.chars().next() else { return Ok(None) };
            let at_line_start = std::mem::take(&mut self.at_line_start);
            let text = |text| Ok(Some(Token::Remark(Remark::of_text(text))));
            let mark = |mark| Ok(Some(Token::Remark(Remark::of_mark(mark))));
            match first {
                '#' | '%' if at_line_start => _ = self.take_while(|c| c != '\n'),
                '.' | '\u{2026}' | '"' => _ = self.advance(first.len_utf8()),
                ';' => return text(&self.take_while(|c| c != '\n')[1..]),
                '{' => return text(self.comment()?),
                '(' => return text(self.variation()?),
                '!' | '?' => return mark(self.take_while(|c| c == '!' || c == '?')),
                '$' => {
                    let digits = self.rest[1..].bytes().take_while(u8::is_ascii_digit).count();
                    return mark(self.advance(1 + digits));
                }
                '[' => return self.tag().map(Some),
                '*' => return Ok(Some(Token::Result(self.advance(1).into()))),
                '+' => {
                    self.advance(1);
                    if let Ok(seeds) = self.take_while(|c| c.is_ascii_digit()).parse() {
                        return Ok(Some(Token::Captured(seeds)));
                    }
                }
                '0'..='9' | '\u{bd}' => return self.numeric(at_line_start).map(Some),
                _ if self.skip_word("startpos") => {
                    return Ok(Some(Token::Position(Position::START)));
                }
                // UCI's words, as in `position fen P moves Ff`.
                _ if self.skip_word("position") || self.skip_word("fen") => {
                    self.at_line_start = true
                }
                _ if self.skip_word("moves") => {}
                _ => return self.played().map(Some),
            }
        }
    }

    /// Whether the text is nothing but remarks.
    pub fn holds_nothing(mut self) -> bool {
        let mut tokens = std::iter::from_fn(|| self.next_token().transpose());
        tokens.all(|token| matches!(token, Ok(Token::Remark(_))))
    }

    /// Whether the text is some moves, with any numbers and marks.
    pub fn holds_only_moves(mut self) -> bool {
        let tokens: Result<Vec<_>, _> =
            std::iter::from_fn(|| self.next_token().transpose()).collect();
        tokens.is_ok_and(|all| {
            all.iter().any(|one| matches!(one, Token::Move(_) | Token::SiteMove(_)))
        })
    }

    fn skip_word(&mut self, word: &str) -> bool {
        let is_next = self.rest.split_at_checked(word.len()).is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphanumeric)
        });
        is_next && !self.advance(word.len()).is_empty()
    }

    fn comment(&mut self) -> Result<&'a str, String> {
        let Some(end) = self.rest.find('}') else {
            self.rest = "";
            return Err("a comment opens with { and is never closed".into());
        };
        Ok(&self.advance(end + 1)[1..end])
    }

    fn variation(&mut self) -> Result<&'a str, String> {
        let (whole, first_line, mut depth) = (self.rest, self.line, 0usize);
        loop {
            self.take_while(|c| !"(){;".contains(c));
            match self.rest.chars().next() {
                Some('{') => _ = self.comment()?,
                Some(';') => _ = self.take_while(|c| c != '\n'),
                Some(bracket) => {
                    self.advance(1);
                    depth = if bracket == '(' { depth + 1 } else { depth - 1 };
                    if depth == 0 {
                        return Ok(&whole[..whole.len() - self.rest.len()]);
                    }
                }
                None => {
                    self.line = first_line;
                    return Err("a variation opens with ( and is never closed".into());
                }
            }
        }
    }

    fn tag(&mut self) -> Result<Token, String> {
        let whole = self.rest;
        self.advance(1);
        self.take_while(|c| c == ' ' || c == '\t');
        let name = self.take_while(|c| c.is_alphanumeric() || c == '_');
        self.take_while(|c| c == ' ' || c == '\t');
        match quoted_value(self.rest) {
            Some((value, length)) if !name.is_empty() => {
                self.advance(length);
                Ok(Token::Tag(name.to_owned(), value))
            }
            _ => Err(format!(
                "`{}` is not a tag such as [South \"Name\"]",
                text::excerpt(whole.lines().next().unwrap_or_default())
            )),
        }
    }

    /// A position, a result or a move number.
    fn numeric(&mut self, at_line_start: bool) -> Result<Token, String> {
        if let Some(length) = position_length(self.rest).filter(|_| at_line_start) {
            return self
                .advance(length)
                .parse()
                .map(Token::Position)
                .map_err(|error| error.to_string());
        }
        let word = self.take_while(|c| c.is_ascii_digit() || is_dash(c) || "./\u{bd}".contains(c));
        match word.matches(is_dash).count() {
            1 => Ok(Token::Result(word.into())),
            0 if word.ends_with('.') || self.rest.starts_with('\u{2026}') => {
                Ok(Token::MoveNumber(word.trim_end_matches('.').parse().unwrap_or_default()))
            }
            0 => Err(format!(
                "`{}` is not a move: write pits as the letters A to F and a to f",
                text::excerpt(word)
            )),
            _ => Err(word
                .parse::<Position>()
                .err()
                .map_or("a position must start its line".into(), |error| error.to_string())),
        }
    }

    fn played(&mut self) -> Result<Token, String> {
        if let &[file @ b'a'..=b'f', rank @ (b'1' | b'2'), b'a'..=b'f', b'1' | b'2', ..] =
            self.rest.as_bytes()
        {
            self.advance(4);
            let column = usize::from(file - b'a');
            let (side, pit) =
                if rank == b'1' { (Side::South, column) } else { (Side::North, 5 - column) };
            return Ok(Token::SiteMove(Move { side, action: Action::ALL[pit] }));
        }
        let is_pit = |c| Move::from_letter(c).is_some();
        match self.rest.chars().next().and_then(Move::from_letter) {
            Some(played) => Ok((self.advance(1), Token::Move(played)).1),
            None => {
                let word = text::excerpt(
                    self.rest.split(|c: char| c.is_whitespace()).next().unwrap_or_default(),
                );
                let advice = if word.chars().all(|c| is_pit(c) || !c.is_alphabetic()) {
                    ""
                } else {
                    ", and remarks go in {braces}"
                };
                Err(format!("`{word}` is not a move: pits are A to F and a to f{advice}"))
            }
        }
    }
}

/// The value that `text` starts with, and its length up to the end of its tag.
fn quoted_value(text: &str) -> Option<(String, usize)> {
    const QUOTES: [char; 3] = ['"', '\u{201c}', '\u{201d}'];
    let inside = text.strip_prefix(QUOTES)?;
    let (mut chars, mut value, mut curly_end) = (inside.char_indices(), String::new(), None);
    while let Some((at, c)) = chars.next().filter(|&(_, c)| c != '\n') {
        let after = &inside[at + c.len_utf8()..];
        // People leave quotes inside values unescaped, so only one before the bracket closes it.
        let beyond = QUOTES.contains(&c).then(|| after.trim_start_matches([' ', '\t']));
        match beyond.and_then(|beyond| beyond.strip_prefix(']')).map(|rest| text.len() - rest.len())
        {
            Some(length) if c == '"' || !text.starts_with('"') => return Some((value, length)),
            // After a straight quote a curly one is text, unless no straight one closes the tag.
            Some(length) => curly_end = curly_end.or(Some((value.len(), length))),
            None if c == '"' && curly_end.is_some() => break,
            None => {}
        }
        let escaped = (c == '\\' && after.starts_with(['"', '\\'])).then(|| chars.next()).flatten();
        value.push(escaped.map_or(c, |(_, escaped)| escaped));
    }
    curly_end.map(|(kept, length)| (value[..kept].to_owned(), length))
}

/// The length of the position that `text` starts with, if it looks like one: up to the side to
/// move, and in PlayStrategy's FEN the move number after that.
fn position_length(text: &str) -> Option<usize> {
    const LONGEST: usize = 120;
    let bytes = &text.as_bytes()[..text.len().min(LONGEST)];
    let is_side = |at: usize| {
        b"SNsn".contains(&bytes[at])
            && !bytes[at - 1].is_ascii_alphanumeric()
            && !bytes.get(at + 1).is_some_and(u8::is_ascii_alphanumeric)
    };
    let side = (1..bytes.len())
        .take_while(|&at| !b"\n.{(".contains(&bytes[at]))
        .find(|&at| is_side(at))?;
    let after = &text[side + 1..];
    let beyond_number =
        after.trim_start_matches(' ').trim_start_matches(|c: char| c.is_ascii_digit());
    let has_number = text[..side].contains('/') && !beyond_number.starts_with('.');
    Some(text.len() - if has_number { beyond_number.len() } else { after.len() })
}
