//! An outside engine's process, which can neither block us nor outlive us.

use std::{
    io::{self, Write},
    process::{Child, Command, Stdio},
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use oware_core::text;
use oware_host::read_lines;

/// How long an engine gets to exit by itself.
const GRACE: Duration = Duration::from_millis(300);

pub struct Process {
    child: Child,
    /// To a thread that does the writing, since a write blocks if the engine never reads.
    input: Sender<String>,
    output: Receiver<String>,
    last_error_line: Arc<Mutex<String>>,
}

impl Process {
    /// Starts `program`, without a shell.
    pub fn start(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // A group of its own lets us end whatever a wrapper script starts.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.expect("all three were piped");

        let (input, to_write) = mpsc::channel::<String>();
        // From here on, dropping `process` ends the child.
        let mut process =
            Self { child, input, output: mpsc::channel().1, last_error_line: Arc::default() };
        process.output = read_lines(stdout)?;
        let (errors, last) = (read_lines(stderr)?, process.last_error_line.clone());
        thread::Builder::new().spawn(move || {
            to_write.iter().try_for_each(|line| stdin.write_all((line + "\n").as_bytes()))
        })?;
        thread::Builder::new().spawn(move || {
            for line in errors.iter().filter(|line| !line.is_empty()) {
                *last.lock().unwrap_or_else(PoisonError::into_inner) = line;
            }
        })?;
        Ok(process)
    }

    /// Sends a line. If the engine has gone, the next read says so.
    pub fn send(&self, line: impl Into<String>) {
        self.input.send(line.into()).ok();
    }

    pub fn read(&self, timeout: Duration) -> Result<String, RecvTimeoutError> {
        self.output.recv_timeout(timeout)
    }

    /// How the engine ended, once its output has closed.
    pub fn obituary(&mut self) -> String {
        let status = self
            .wait_briefly()
            .map_or("closed its output".into(), |status| format!("ended ({status})"));
        thread::sleep(Duration::from_millis(20));
        match self.last_error_line.lock().unwrap_or_else(PoisonError::into_inner).as_str() {
            "" => status,
            line => format!(
                "{status} saying `{}`",
                text::printable(&line.chars().take(200).collect::<String>())
            ),
        }
    }

    fn wait_briefly(&mut self) -> Option<std::process::ExitStatus> {
        let started = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if started.elapsed() < GRACE => thread::sleep(Duration::from_millis(2)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        self.wait_briefly();
        // Each of these fails only if there is nothing left to end.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            kill_process_group(Pid::from_child(&self.child), Signal::KILL).ok();
        }
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
