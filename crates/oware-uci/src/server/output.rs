//! The lines that go to the GUI.

use std::{
    io::{self, Write},
    sync::atomic::{AtomicBool, Ordering},
};

use oware_core::text;
use parking_lot::Mutex;

/// Standard output, or whatever stands for it, shared by both threads.
pub struct Output<W> {
    writer: Mutex<W>,
    closed: AtomicBool,
}

impl<W: Write> Output<W> {
    pub fn new(writer: W) -> Self {
        Self { writer: Mutex::new(writer), closed: AtomicBool::new(false) }
    }

    pub fn is_closed(&self) -> bool {
        self.closed.load(Ordering::Relaxed)
    }

    pub fn send(&self, line: &str) {
        let mut writer = self.writer.lock();
        let sent: io::Result<()> = writeln!(writer, "{line}").and_then(|()| writer.flush());
        self.closed.fetch_or(sent.is_err(), Ordering::Relaxed);
    }

    pub fn complain(&self, problem: &str) {
        self.send(&format!("info string {}", text::printable(problem)));
    }
}
