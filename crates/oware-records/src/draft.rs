//! A game as it is written, and playing it through.

use std::{collections::BTreeMap, ops::RangeBounds};

use oware_core::{Game, Move, Position, Rules, text};

use crate::{
    Remark,
    lexer::{Fault, Token},
    record::Record,
    result,
    tags::{self, DERIVED, Names, ROSTER},
    writer::FORMAT_VERSION,
};

/// Bare lines with more moves than this are no wrapped game, so they need not be held to find out.
const MOST_WRAPPED_PLIES: usize = 1 << 16;

#[derive(Clone, Copy)]
struct WrittenMove {
    played: Move,
    captured: Option<u8>,
    line: u32,
}

/// What a format's reader has gathered of a game, before any move has been tried.
#[derive(Default)]
pub struct Draft {
    pub tags: Vec<(String, String)>,
    pub notes: Vec<String>,
    /// By the number of moves before them.
    pub remarks: BTreeMap<usize, Remark>,
    pub line: usize,
    pub is_from_site: bool,
    names: Names,
    start: Option<Position>,
    moves: Vec<WrittenMove>,
    /// The result after the moves.
    result: Option<String>,
    is_numbered: bool,
}

impl Draft {
    pub fn is_empty(&self) -> bool {
        self.tags.is_empty() && self.start.is_none() && self.moves.is_empty()
    }

    /// Whether nothing but its layout says where it ends.
    fn is_loose(&self) -> bool {
        self.tags.is_empty() && !self.is_numbered
    }

    fn is_bare(&self) -> bool {
        self.is_loose() && self.start.is_none()
    }

    /// Whether `token` belongs to the next game.
    pub fn ends_before(&self, token: &Token, line: usize) -> bool {
        match token {
            Token::Tag(name, _) => !self.moves.is_empty() || self.names.contains(name),
            Token::Position(_) => !self.moves.is_empty() || self.start.is_some(),
            Token::MoveNumber(number) => *number == 1 && self.moves.len() > 1,
            Token::BlankLine => !self.moves.is_empty() && self.is_bare(),
            Token::Move(_) | Token::SiteMove(_) if self.moves.len() > MOST_WRAPPED_PLIES => {
                self.is_bare() && self.moves.last().is_some_and(|last| last.line != line as u32)
            }
            _ => false,
        }
    }

    pub fn add(&mut self, token: Token, line: usize) -> Result<(), Fault> {
        if self.is_empty() {
            self.line = line;
        }
        self.is_from_site |= matches!(token, Token::SiteMove(_));
        match token {
            Token::Tag(name, value) => {
                self.add_tag(name, value).map_err(|problem| (line, problem))?
            }
            Token::Position(position) => self.start = Some(position),
            Token::MoveNumber(_) => self.is_numbered = true,
            Token::Move(played) | Token::SiteMove(played) => {
                self.moves.push(WrittenMove { played, captured: None, line: line as u32 })
            }
            Token::Captured(seeds) => {
                self.moves.last_mut().into_iter().for_each(|last| last.captured = Some(seeds))
            }
            Token::Remark(remark) => self.remarks.entry(self.moves.len()).or_default().add(&remark),
            Token::Result(_) if self.is_empty() => {
                return Err((line, "a result or `*` has no game before it".into()));
            }
            Token::Result(result) => self.result = Some(result),
            Token::BlankLine => {}
        }
        Ok(())
    }

    fn add_tag(&mut self, name: String, value: String) -> Result<(), String> {
        self.tags.push((self.names.claim(&name), value));
        let is_extra = |(name, _): &&(String, String)| {
            !tags::is_among(&ROSTER, name) && !tags::is_among(&DERIVED, name)
        };
        if self.tags.len() > tags::MAX_TAGS
            && self.tags.iter().filter(is_extra).count() > tags::MAX_TAGS
        {
            return Err(format!("a game has at most {} tags", tags::MAX_TAGS));
        }
        Ok(())
    }

    /// Plays the moves, and hands the game, or the game of each line, to `receive`.
    pub fn finish(
        mut self,
        rules: Option<Rules>,
        fallback: Rules,
        mut receive: impl FnMut(Record),
    ) -> Result<(), Fault> {
        let start = self.start(rules, fallback).map_err(|problem| (self.line, problem))?;
        if self.is_bare() && self.lines().nth(1).is_some() && !self.is_wrapped(&start) {
            let mut before = 0;
            for line in self.lines() {
                let (mut record, end) = (replay(&start, line)?, before + line.len());
                self.annotate(&mut record, before, before + usize::from(before > 0)..=end);
                receive(if end == self.moves.len() { self.declare(record) } else { record });
                before = end;
            }
            return Ok(());
        }
        let ambiguity = self.ambiguity(&start);
        let mut record = replay(&start, &self.moves).map_err(|(line, problem)| {
            (
                line,
                ambiguity
                    .iter()
                    .fold(problem, |problem, ambiguity| format!("{problem}; {ambiguity}")),
            )
        })?;
        record.notes.extend(self.notes.drain(..).chain(ambiguity));
        self.annotate(&mut record, 0, ..);
        record = self.declare(record);
        record.tags = self.tags;
        receive(record);
        Ok(())
    }

    /// Gives `record`, which starts after `before` of the moves, the remarks at `places`.
    fn annotate(&self, record: &mut Record, before: usize, places: impl RangeBounds<usize>) {
        for (place, remark) in self.remarks.range(places) {
            record.add_remark((place - before).min(record.game.moves().len()), remark);
        }
    }

    fn lines(&self) -> impl Iterator<Item = &[WrittenMove]> {
        self.moves.chunk_by(|a, b| a.line == b.line)
    }

    /// Bare lines are a game each, unless they make sense only as one wrapped game.
    fn is_wrapped(&self, start: &Game) -> bool {
        let goes_on = |line| replay(start, line).is_ok_and(|first| !first.game.is_over());
        if !self.lines().next().is_some_and(goes_on) {
            return false;
        }
        let failures = self.lines().filter(|line| replay(start, line).is_err()).count();
        let joins_cleanly = || replay(start, &self.moves).is_ok_and(|whole| whole.notes.is_empty());
        failures > 0 && (2 * failures > self.lines().count() || joins_cleanly())
    }

    /// States the reading, where the lines under a position could as well be a game each.
    fn ambiguity(&self, start: &Game) -> Option<String> {
        let (first, last) = (self.moves.first()?.line, self.moves.last()?.line);
        let is_ambiguous = self.is_loose()
            && self.start.is_some()
            && first < last
            && self.lines().all(|line| replay(start, line).is_ok());
        is_ambiguous.then(|| {
            format!(
                "lines {first} to {last} are read as one game: for a game on each, start each with the position"
            )
        })
    }

    /// Gives `record` the result of the tag, or else the one after the moves.
    fn declare(&self, mut record: Record) -> Record {
        let [tagged, closing] = [tags::find(&self.tags, "Result"), self.result.as_deref()]
            .map(|result| result.map(result::trim).filter(|result| result::is_declared(result)));
        let Some(declared) = tagged.or(closing) else { return record };
        record.notes.extend(result::contradiction(declared, &record.game));
        if let Some(closing) =
            closing.filter(|&other| result::scores(other) != result::scores(declared))
        {
            let [declared, closing] = [declared, closing].map(text::excerpt);
            record
                .notes
                .push(format!("the Result tag says {declared}, but the moves end in {closing}"));
        }
        record.with_result(declared)
    }

    fn start(&self, rules: Option<Rules>, fallback: Rules) -> Result<Game, String> {
        let tag = |name| {
            tags::find(&self.tags, name).filter(|value| !["", "?", "-"].contains(&value.trim()))
        };
        if tag("OwareFormat")
            .and_then(|version| version.parse::<u64>().ok())
            .is_some_and(|version| version > FORMAT_VERSION)
        {
            return Err("it is from a newer oware: upgrade to read it".into());
        }
        let rules = match (rules, tag("Rules").or(tag("Variant")).map(text::keyword)) {
            (Some(rules), _) => rules,
            (None, Some(name)) if name.contains("abapa") => Rules::Abapa,
            // The site plays Abapa, and calls it Oware.
            (None, _) if self.is_from_site || tag("FEN").is_some_and(|fen| fen.contains('/')) => {
                Rules::Abapa
            }
            (None, Some(name)) => name.parse().map_err(|error| format!("{error}"))?,
            (None, None) => fallback,
        };
        let tagged = tag("FEN")
            .or(tag("Position"))
            .map(str::parse::<Position>)
            .transpose()
            .map_err(|error| error.to_string())?;
        Ok(Game::from_position(rules, self.start.or(tagged).unwrap_or_default()))
    }
}

fn replay(start: &Game, moves: &[WrittenMove]) -> Result<Record, Fault> {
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
    let mut record = Record::new(game);
    record.notes = notes;
    Ok(record)
}
