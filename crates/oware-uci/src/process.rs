//! An outside engine's process, which can neither block us nor outlive us.

use std::{
    io::{self, Write},
    path::Path,
    process::{self, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use oware_core::text;
use oware_host::read_lines;
use process_wrap::std::{ChildWrapper, CommandWrap};

/// How long an engine gets to exit by itself.
const GRACE: Duration = Duration::from_millis(300);

pub struct Process {
    child: Box<dyn ChildWrapper>,
    /// The process that started it, and has the threads that talk to it.
    parent: u32,
    /// To a thread that does the writing, since a write blocks if the engine never reads.
    input: Sender<String>,
    output: Receiver<String>,
    /// The last line of its standard error, once that has closed.
    last_words: Receiver<String>,
}

impl Process {
    /// Starts a program with its arguments, without a shell.
    pub fn start(words: &[String], folder: Option<&Path>) -> io::Result<Self> {
        let (program, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        folder.map(|folder| command.current_dir(folder));
        // A group of its own lets us end whatever a wrapper script starts.
        #[cfg(unix)]
        let group = process_wrap::std::ProcessGroup::leader();
        #[cfg(windows)]
        let group = process_wrap::std::JobObject;
        let mut child = CommandWrap::from(command).wrap(group).spawn()?;
        let pipes = child.stdin().take().zip(child.stdout().take()).zip(child.stderr().take());
        let ((mut stdin, stdout), stderr) = pipes.expect("all three were piped");

        let ((input, to_write), (said_last, last_words)) = (mpsc::channel(), mpsc::channel());
        // From here on, dropping `started` ends the child.
        let mut started =
            Self { child, parent: process::id(), input, output: mpsc::channel().1, last_words };
        started.output = read_lines(stdout)?;
        let errors = read_lines(stderr)?;
        thread::Builder::new().spawn(move || {
            to_write.iter().try_for_each(|line| stdin.write_all((line + "\n").as_bytes()))
        })?;
        thread::Builder::new().spawn(move || {
            errors.iter().filter(|line| !line.is_empty()).last().map(|line| said_last.send(line))
        })?;
        Ok(started)
    }

    /// Whether this is a forked child's copy, which must leave the engine to the parent.
    pub fn is_inherited(&self) -> bool {
        self.parent != process::id()
    }

    /// Sends a line. If the engine has gone, the next read says so.
    pub fn send(&self, line: impl Into<String>) {
        self.input.send(line.into()).ok();
    }

    pub fn read(&self, timeout: Duration) -> Result<String, RecvTimeoutError> {
        self.output.recv_timeout(timeout)
    }

    /// How the engine ended, once its output has closed.
    pub fn ending(&mut self) -> String {
        // Its standard error closes as it exits.
        let said = self.last_words.recv_timeout(GRACE);
        let status = self.end().map_or("ended".into(), |status| format!("ended ({status})"));
        match said.or_else(|_| self.last_words.recv_timeout(GRACE)) {
            Ok(line) => {
                let line = String::from_iter(line.chars().take(200));
                format!("{status} saying `{}`", text::printable(&line))
            }
            Err(_) => status,
        }
    }

    fn end(&mut self) -> io::Result<ExitStatus> {
        // It fails only if there is nothing left to end.
        self.child.start_kill().ok();
        self.child.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.is_inherited() {
            self.send("quit");
            let deadline = Instant::now() + GRACE;
            let time_left = || deadline.checked_duration_since(Instant::now());
            while time_left().is_some_and(|time| self.read(time).is_ok()) {}
            self.end().ok();
        }
    }
}
