//! Reading text files however an editor saved them.

use std::{io, path::Path};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::files;

/// Reads a text file of at most `limit` bytes. See [`decode`].
pub fn read(path: &Path, limit: u64) -> io::Result<String> {
    Ok(decode(&files::read_at_most(path, limit)?))
}

/// Decodes UTF-8, UTF-16 or Latin-1, with or without a byte-order mark. Lines end in `\n`, and
/// non-breaking spaces are plain ones.
pub fn decode(bytes: &[u8]) -> String {
    // No detector will do: they don't know UTF-16 without a mark, and take short Latin-1 for other
    // alphabets, so files that users already have would read differently.
    let guess: &Encoding = match bytes {
        [0, 1..=255, ..] => UTF_16BE,
        [1..=255, 0, ..] => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte-order mark overrides the guess. Files that were joined hold more of them inside.
    let text = guess.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    text.replace(['\u{feff}', '\u{200b}', '\u{1a}'], "").replace('\u{a0}', " ")
}
