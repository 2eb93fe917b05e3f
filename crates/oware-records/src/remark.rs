//! What a record says of a move.

use serde::{Deserialize, Serialize};

/// The marks and the words after a move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Remark {
    /// Marks such as `??` or `$14`, with spaces between them.
    pub marks: String,
    /// Its comments, and its variations in their brackets, on one line.
    pub text: String,
}

impl Remark {
    pub(crate) fn of_mark(mark: &str) -> Self {
        Self { marks: mark.into(), ..Self::default() }
    }

    pub(crate) fn of_text(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        self.marks.is_empty() && self.text.is_empty()
    }

    /// Adds what `more` says, less anything that would end a comment or be taken for a move.
    pub fn add(&mut self, more: &Self) {
        let is_mark = |word: &&str| match word.strip_prefix('$') {
            Some(number) => !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()),
            None => word.chars().all(|c| c == '!' || c == '?'),
        };
        append(&mut self.marks, more.marks.split_whitespace().filter(is_mark));
        let text = more.text.replace('{', "(").replace('}', ")");
        // A byte-order mark would not be read back.
        let is_gap = |c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}';
        append(&mut self.text, text.split(is_gap).filter(|word| !word.is_empty()));
    }
}

fn append<'a>(line: &mut String, words: impl Iterator<Item = &'a str>) {
    for word in words {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(word);
    }
}
