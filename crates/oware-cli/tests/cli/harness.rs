//! Running the binary in a scratch folder.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Child, Command, Output, Stdio},
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::TempDir;

/// Settings that make an iteration take milliseconds.
pub const TINY: &str = "--set network.hidden=16,8 --set selfplay.games=4 --set selfplay.simulations=8 \
    --set selfplay.final_simulations=16 --set learner.batch_size=128 --set evaluation.games=2 \
    --set evaluation.rating_games=2 --set evaluation.opponent=greedy --set evaluation.final_games=0";

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_oware"));
        command.args(shlex::split(line).unwrap()).current_dir(&self.0).env_remove("CARGO_PKG_NAME");
        command.env("OWARE_CACHE", self.path("cache"));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Standard output, from a command that must succeed.
    pub fn ok(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", stderr(&output));
        stdout(&output)
    }

    /// Standard output, from a command that must succeed when `input` is typed at it.
    pub fn typed(&self, line: &str, input: &str) -> String {
        let mut child = self.command(line).stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{line}: {}", stderr(&output));
        stdout(&output)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Copies a folder, with all that is in it, to `name`.
    pub fn copy(&self, from: &Path, name: &str) {
        fs::create_dir_all(self.path(name)).unwrap();
        for entry in from.read_dir().unwrap().map(Result::unwrap) {
            let to = format!("{name}/{}", entry.file_name().display());
            if entry.path().is_dir() {
                self.copy(&entry.path(), &to);
            } else {
                self.write(&to, fs::read(entry.path()).unwrap());
            }
        }
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// Checks that a command fails cleanly, with `cause` in its message.
    pub fn refuses(&self, line: &str, cause: &str) {
        let output = self.command(line).output().unwrap();
        assert!(
            matches!(output.status.code(), Some(1 | 2)),
            "{line}: {:?} {}",
            output.status,
            stderr(&output)
        );
        assert!(stderr(&output).contains(cause), "{line}: {cause:?} is not in {}", stderr(&output));
    }

    /// The hash of a run's latest weights, and the iteration that they are from.
    pub fn latest(&self, run: &str) -> Option<(String, u64)> {
        let network = oware_net::Network::load(&self.path(run)).ok()?;
        Some((network.sha256().to_owned(), network.checkpoint().provenance.iterations))
    }

    /// The files of a run's `state` folder that start with `prefix`, oldest first.
    pub fn state_files(&self, run: &str, prefix: &str) -> Vec<PathBuf> {
        let paths =
            self.path(run).join("state").read_dir().unwrap().map(|entry| entry.unwrap().path());
        let mut found: Vec<_> = paths
            .filter(|path| path.file_name().unwrap().to_str().unwrap().starts_with(prefix))
            .collect();
        found.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
        found
    }

    pub fn logged_iterations(&self, run: &str) -> Vec<u64> {
        self.metrics(run).iter().map(|line| line["iteration"].as_u64().unwrap()).collect()
    }

    pub fn metrics(&self, run: &str) -> Vec<Value> {
        self.read(&format!("{run}/metrics.jsonl"))
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

pub fn stdout(output: &Output) -> String {
    String::from_utf8_lossy(&output.stdout).into_owned()
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// Waits, for up to a minute, until `condition` holds.
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Sends a signal, such as `INT`, to a process that the test started.
#[cfg(unix)]
pub fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}
