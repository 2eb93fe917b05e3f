//! Printing that never panics on a closed pipe, and progress that suits a terminal or a log.

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use oware_core::{Game, text};
use oware_records::Record;

/// Prints a line of results, and evaluates to an `io::Result`.
macro_rules! say {
    ($($argument:tt)+) => {
        $crate::console::write_text(std::io::stdout(), &format!($($argument)+))
    };
}

/// Prints a line of progress. Work goes on if nobody is listening.
macro_rules! note {
    ($($argument:tt)+) => {
        _ = $crate::console::write_text(std::io::stderr(), &format!($($argument)+))
    };
}

/// Writes `lines` and a line break. Nothing that a user or a file named can drive the terminal.
pub fn write_text(mut stream: impl Write, lines: &str) -> io::Result<()> {
    let lines = lines.split('\n').map(|line| text::printable(line) + "\n");
    stream.write_all(String::from_iter(lines).as_bytes())
}

/// Prints `value` as JSON.
pub fn say_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    serde_json::to_writer_pretty(&mut output, value).map_err(io::Error::from)?;
    Ok(writeln!(output).and_then(|()| output.flush())?)
}

/// A live bar in a terminal, and a plain line every few seconds anywhere else.
pub struct ProgressLine {
    bar: Option<ProgressBar>,
    started: Instant,
    last_line: Instant,
}

impl ProgressLine {
    const STEPS: f64 = 1000.0;

    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:20.cyan/dim} {percent:>3}% {wide_msg}").ok();
        let is_live = io::stderr().is_terminal()
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        let bar = style
            .filter(|_| is_live)
            .map(|style| ProgressBar::new(Self::STEPS as u64).with_style(style));
        Self { bar, started: Instant::now(), last_line: Instant::now() }
    }

    /// A bar in a terminal, and nothing elsewhere.
    pub fn only_live() -> Self {
        let mut progress = Self::new();
        progress.bar.get_or_insert_with(ProgressBar::hidden);
        progress
    }

    /// Shows that `fraction` of the work is done.
    pub fn update(&mut self, fraction: f64, message: impl FnOnce() -> String) {
        let interval =
            (self.started.elapsed() / 20).clamp(Duration::from_secs(5), Duration::from_secs(60));
        if let Some(bar) = &self.bar {
            bar.set_position((fraction * Self::STEPS) as u64);
            bar.set_message(text::printable(&message()));
        } else if self.last_line.elapsed() >= interval {
            self.last_line = Instant::now();
            note!("{:3.0}% {}", 100.0 * fraction, message());
        }
    }

    /// Prints a line that stays, above the bar.
    pub fn note(&self, line: &str) {
        match &self.bar {
            Some(bar) => bar.println(text::printable(line)),
            None => note!("{line}"),
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

/// The board, whose move it is or who won, and the position's notation.
pub fn describe(game: &Game) -> String {
    let status = game
        .outcome()
        .map_or_else(|| format!("{} to move", game.to_move()), |outcome| outcome.to_string());
    format!("{}\n\n{status}: {}", game.position().diagram(), game.position())
}

/// The OGN tags that say which command played a game, and when.
pub fn event_tags(command: &str) -> Vec<(&'static str, String)> {
    let today = jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string();
    vec![("Event", format!("oware {command}")), ("Date", today)]
}

/// `record` with those tags.
pub fn stamp(record: Record, command: &str) -> Record {
    event_tags(command)
        .into_iter()
        .fold(record, |record, (name, value)| record.with_tag(name, value))
}

/// The local date and time, for a file name.
pub fn timestamp() -> String {
    jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S").to_string()
}
