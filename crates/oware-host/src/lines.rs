//! Waiting for lines of input without being stuck.

use std::{
    io::{self, BufRead, Read},
    sync::mpsc::{self, Receiver},
    thread,
};

/// The longest line read. The moves of any game fit many times over.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// The lines of `input`, read on a thread so that the caller can wait for them with a timeout.
///
/// The channel closes at the end of the input. A line over the limit arrives as a single word that
/// no command starts with, and bytes that aren't UTF-8 are replaced.
pub fn read_lines(input: impl Read + Send + 'static) -> io::Result<Receiver<String>> {
    let (sender, lines) = mpsc::sync_channel(64);
    let mut input = io::BufReader::new(input);
    let mut next_line = move || {
        let mut line = Vec::new();
        match input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).ok()? as u64 {
            0 => None,
            MAX_LINE_BYTES if !line.ends_with(b"\n") => {
                input.skip_until(b'\n').ok().map(|_| "(a-line-over-1-MB)".into())
            }
            _ => Some(
                String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned(),
            ),
        }
    };
    thread::Builder::new()
        .spawn(move || while next_line().is_some_and(|line| sender.send(line).is_ok()) {})?;
    Ok(lines)
}
