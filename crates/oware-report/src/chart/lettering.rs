//! Fitting text whose font the reader's machine chooses.

use oware_core::text;

/// About the width of `text` in the widest of the usual sans-serif fonts.
pub fn width(text: &str, size: f64) -> f64 {
    let ems = |letter: char| match letter {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | '/' | '·' => 0.33,
        'f' | 'r' | 't' | '(' | ')' | '[' | ']' | '-' => 0.41,
        'm' | 'M' | 'W' | '%' | '@' | '\u{1100}'.. => 1.0,
        'w' | '=' | '<' | '>' | '+' | '&' | '#' | 'A'..='Z' => 0.82,
        _ => 0.64,
    };
    size * text.chars().map(ems).sum::<f64>()
}

/// `text` made printable, in lines that fit `room`. A phrase or a word is split only if no line can
/// hold it.
pub fn wrap(text: &str, size: f64, room: f64) -> Vec<String> {
    let make_room = |lines: &mut Vec<String>, more: &str| {
        let (used, needed) =
            (lines.last().map(|line| width(line, size)), width(more.trim_end(), size));
        if used.is_none_or(|used| used > 0.0 && needed > 0.0 && used + needed > room + 0.01) {
            lines.push(String::new());
        }
    };
    let mut lines = Vec::new();
    for phrase in text::printable(text).split_inclusive(" · ") {
        make_room(&mut lines, phrase);
        for word in phrase.split_inclusive([' ', '/', '-']) {
            make_room(&mut lines, word);
            for letter in word.split_inclusive(|_| true) {
                make_room(&mut lines, letter);
                lines.last_mut().expect("room was made").push_str(letter);
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_fits_the_room_and_loses_nothing() {
        let name = format!("sweep/{} against 漢字 minimax:depth=8", "W".repeat(70));
        let lines = wrap(&name, 13.0, 200.0);
        assert_eq!(lines.concat(), name);
        assert!(lines.iter().all(|line| width(line.trim_end(), 13.0) <= 200.01));
        assert_eq!(wrap("Rules: oware · Run: a long name", 13.0, 150.0)[1], "Run: a long name");
    }
}
