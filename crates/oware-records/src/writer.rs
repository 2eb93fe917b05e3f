//! Writing OGN, as Aualé reads it.

use std::fmt;

use oware_core::{Game, Position, Rules};

use crate::{
    Remark,
    record::Record,
    result,
    tags::{self, DERIVED, Names, PREFACE, ROSTER},
};

/// The version of the tags that we add to OGN.
pub const FORMAT_VERSION: u64 = 1;

const LINE_WIDTH: usize = 79;

impl fmt::Display for Record {
    /// The record as OGN.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = &self.game;
        let result = (self.result().map(str::to_owned))
            .or(game.outcome().map(result::of))
            .unwrap_or_else(|| "*".into());
        let mut tag = |name: &str, value: &str| {
            writeln!(
                f,
                "[{name} \"{}\"]",
                value.replace('\\', r"\\").replace('"', "\\\"").replace(char::is_control, " ")
            )
        };
        tag(
            "Variant",
            if game.rules() == Rules::Abapa { "Oware Abapa" } else { game.rules().name() },
        )?;
        ROSTER.iter().try_for_each(|name| tag(name, self.tag(name).unwrap_or("?")))?;
        tag("Result", &result)?;
        if game.start() != Position::START {
            tag("FEN", &game.start().to_string())?;
        }
        tag("OwareFormat", &FORMAT_VERSION.to_string())?;
        let mut names = Names::default();
        for name in DERIVED {
            names.claim(name);
        }
        let is_kept = |name: &str| !name.is_empty() && !tags::is_among(&DERIVED, name);
        for (name, value) in self.tags.iter().filter(|(name, _)| is_kept(name)) {
            let name = names.claim(&name.replace(|c: char| !c.is_alphanumeric(), "_"));
            if !tags::is_among(&ROSTER, &name) {
                tag(&name, value)?;
            }
        }
        if let Some(preface) = self.tidy_remark(0).filter(|remark| !remark.text.is_empty()) {
            tag(&names.claim(PREFACE), &preface.text)?;
        }
        // Words such as `win` can stand in the tag, but not after the moves.
        let closing = if result::scores(&result).is_some() { result } else { "*".into() };
        let mut column = LINE_WIDTH;
        for token in self.movetext().into_iter().chain([closing]) {
            column += 1 + token.len();
            if column > LINE_WIDTH {
                column = token.len();
                write!(f, "\n{token}")?;
            } else {
                write!(f, " {token}")?;
            }
        }
        writeln!(f)
    }
}

impl Record {
    /// The moves with their captures and remarks, and a number before every other one.
    fn movetext(&self) -> Vec<String> {
        let game = &self.game;
        let mut replayed = Game::from_position(game.rules(), game.start());
        let mut tokens = Vec::new();
        for (index, played) in game.moves().iter().enumerate() {
            if index % 2 == 0 {
                tokens.push(format!("{}.", index / 2 + 1));
            }
            let Remark { marks, text } = self.tidy_remark(index + 1).unwrap_or_default();
            let gap = if marks.starts_with('$') { " " } else { "" };
            tokens.push(match replayed.play(played.action).captured {
                0 => format!("{played}{gap}{marks}"),
                seeds => format!("{played}+{seeds}{gap}{marks}"),
            });
            tokens.extend((!text.is_empty()).then(|| format!("{{{text}}}")));
        }
        tokens
    }

    /// The remark after `ply` as it can be written, since anyone may have set it.
    fn tidy_remark(&self, ply: usize) -> Option<Remark> {
        let mut tidy = Remark::default();
        tidy.add(self.remarks.get(&ply)?);
        Some(tidy)
    }
}
