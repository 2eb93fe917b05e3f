//! Driving an outside engine.

use std::{
    path::PathBuf,
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

use oware_core::{Game, Line, Monitor, Move, Position, Rules, Side, text};
use oware_host::POLL_INTERVAL;
use oware_search::Budget;

use crate::{parse_info, process::Process};

/// How long an engine may take to start, or overrun its time for a move.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
/// How long it may search to a depth or a node count.
const UNTIMED_TIMEOUT: Duration = Duration::from_secs(600);
/// How long it gets to answer `stop`.
const STOP_TIMEOUT: Duration = Duration::from_millis(500);
/// How long it gets to search one node. Aalina, which can't count nodes, then takes 3.6 s.
const ONE_NODE_TIMEOUT: Duration = Duration::from_secs(2);
/// A position that no opening book holds.
const OUT_OF_BOOK: &str = "3-2-5-1-4-3-2-6-1-3-4-2-6-6-S";
/// The option that tells an engine its side, which its contempt for a draw needs.
const ENGINE_TURN: &str = "EngineTurn";

/// How to start and set up an engine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Launch {
    /// Its command line.
    pub command: String,
    /// Names and values for `setoption`.
    pub options: Vec<(String, String)>,
    /// How long it may take to start or to overrun its time, if not the default.
    pub timeout: Option<Duration>,
    /// The program and its arguments.
    words: Vec<String>,
    /// Where the command was given, which its relative paths are from.
    folder: Option<PathBuf>,
}

/// An engine that can't be started, or that misbehaves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the engine `{}` {problem}", text::printable(command))]
pub struct ClientError {
    /// Its command line.
    pub command: String,
    /// What it did.
    pub problem: String,
}

impl Launch {
    /// Splits `command` as a shell would, but with nothing expanded.
    pub fn new(
        command: String,
        options: Vec<(String, String)>,
        timeout: Option<Duration>,
    ) -> Result<Self, &'static str> {
        // A line break would end the UCI command that carries the option.
        let breaks_line = |(name, value): &(String, String)| {
            name.contains(char::is_control) || value.contains(['\n', '\r'])
        };
        if options.iter().any(breaks_line) {
            return Err("an option can't hold a line break");
        }
        // On Windows a backslash belongs to a path.
        let escaped = if cfg!(windows) { command.replace('\\', r"\\") } else { command.clone() };
        let words = shlex::split(&escaped).filter(|words| !words.is_empty());
        let words = words.ok_or("cmd is empty or has an unclosed quote")?;
        Ok(Self { command, options, timeout, words, folder: std::env::current_dir().ok() })
    }
}

/// An outside engine, which ends when this is dropped. A forked copy starts an engine of its own.
pub struct Client {
    launch: Launch,
    process: Process,
    /// Whether it has yet to answer `uci`.
    is_new: bool,
    /// Whether it has yet to be told of a new game.
    game_is_new: bool,
    /// Whether it has shown that it keeps to `go nodes`.
    counts_nodes: bool,
    /// Whether it is to be told its side, and which it was last told.
    wants_turn: bool,
    turn: Option<Side>,
}

impl Client {
    /// Starts the process. The handshake waits for the first move, where it can be interrupted.
    pub fn start(launch: &Launch) -> Result<Self, ClientError> {
        let fail = |problem| ClientError { command: launch.command.clone(), problem };
        let process = Process::start(&launch.words, launch.folder.as_deref())
            .map_err(|error| fail(format!("can't be started: {error}")))?;
        Ok(Self {
            launch: launch.clone(),
            process,
            is_new: true,
            game_is_new: true,
            counts_nodes: false,
            wants_turn: false,
            turn: None,
        })
    }

    /// The next search is of another game.
    pub fn new_game(&mut self) {
        (self.game_is_new, self.turn) = (true, None);
    }

    /// Does any setting up that is due, so that it isn't counted as thinking time.
    pub fn prepare(&mut self, monitor: &dyn Monitor) -> Result<(), ClientError> {
        if self.process.is_inherited() {
            *self = Self::start(&self.launch)?;
        }
        let timeout = self.launch.timeout.unwrap_or(DEFAULT_TIMEOUT);
        if std::mem::take(&mut self.is_new) {
            let mut known = Vec::new();
            self.ask("uci", "uciok", timeout, monitor, |line| {
                let name =
                    line.strip_prefix("option name ").and_then(|rest| rest.split(" type ").next());
                known.extend(name.filter(|_| known.len() < 1000).map(str::to_owned));
            })?;
            let is_turn = |name: &String| name.eq_ignore_ascii_case(ENGINE_TURN);
            self.wants_turn =
                known.iter().any(is_turn) && !self.launch.options.iter().any(|set| is_turn(&set.0));
            for (name, value) in &self.launch.options {
                // An engine ignores a mistyped option, and the match would measure the wrong thing.
                let Some(name) = known.iter().find(|known| known.eq_ignore_ascii_case(name)) else {
                    let known: Vec<&str> = known.iter().map(String::as_str).collect();
                    return Err(self.fail(format!(
                        "has an {}",
                        text::printable(&text::unknown("option", name, &known))
                    )));
                };
                self.process.send(format!("setoption name {name} value {value}"));
            }
        }
        if std::mem::take(&mut self.game_is_new) {
            self.process.send("ucinewgame");
            self.ask("isready", "readyok", timeout, monitor, |_| {})?;
        }
        Ok(())
    }

    /// Refuses an engine that has no `go nodes`. It would search for its usual time, or never answer.
    fn check_node_limit(&mut self, monitor: &dyn Monitor) -> Result<(), ClientError> {
        self.process.send(format!("position fen {OUT_OF_BOOK}"));
        let (timeout, started) = (ONE_NODE_TIMEOUT, Instant::now());
        let answer = self.ask("go nodes 1", "bestmove", timeout, monitor, |_| {});
        if answer.is_err() && started.elapsed() >= timeout {
            return Err(self.fail(format!(
                "doesn't keep to `nodes=`: it took over {} for `go nodes 1`. Give it `time=` or `depth=` instead",
                text::format_duration(timeout)
            )));
        }
        (self.counts_nodes, self.game_is_new) = (true, true);
        answer.and_then(|_| self.prepare(monitor))
    }

    /// The line that the engine finds within `budget`.
    pub fn think(
        &mut self,
        game: &Game,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<Line, ClientError> {
        let first = game.legal_actions().into_iter().next();
        let mut line =
            Line::unsearched(first.ok_or_else(|| self.fail("has no move to find".into()))?);
        self.prepare(monitor)?;
        if budget.nodes.is_some() && !self.counts_nodes {
            self.check_node_limit(monitor)?;
        }
        if self.wants_turn && self.turn.replace(game.to_move()) != Some(game.to_move()) {
            let side = game.to_move().to_string().to_lowercase();
            self.process.send(format!("setoption name {ENGINE_TURN} value {side}"));
        }
        let start = if game.start() == Position::START {
            "startpos".into()
        } else {
            format!("fen {}", game.start())
        };
        let position = if game.moves().is_empty() {
            start
        } else {
            format!("{start} moves {}", game.notation())
        };
        self.process.send(format!("position {position}"));

        let limits = [
            budget.time.map(|time| format!("movetime {}", time.as_millis().max(1))),
            budget.depth.map(|depth| format!("depth {depth}")),
            budget.nodes.map(|nodes| format!("nodes {nodes}")),
        ];
        let (go, timeout) =
            match (limits.into_iter().flatten().collect::<Vec<_>>().join(" "), budget.time) {
                (limits, _) if limits.is_empty() => ("go infinite".into(), text::MAX_DURATION),
                (limits, Some(time)) => {
                    (format!("go {limits}"), time + self.launch.timeout.unwrap_or(DEFAULT_TIMEOUT))
                }
                (limits, None) => {
                    (format!("go {limits}"), self.launch.timeout.unwrap_or(UNTIMED_TIMEOUT))
                }
            };
        let answer = self.ask(&go, "bestmove", timeout, monitor, |info| {
            if info.starts_with("info ") {
                parse_info(info, game, &mut line);
                monitor.progress(&|| line.clone());
            }
        })?;

        let word = answer.split_whitespace().nth(1).unwrap_or_default();
        let problem = match word
            .parse()
            .ok()
            .and_then(Move::from_letter)
            .map(|played| (played, game.clone().play_move(played)))
        {
            Some((played, Ok(_))) if played.action == line.best() => return Ok(line),
            Some((played, Ok(_))) => return Ok(Line { actions: vec![played.action], ..line }),
            Some((_, Err(error))) => error.to_string(),
            None => "that is not a move".into(),
        };
        let hint = if game.rules() == Rules::Abapa {
            String::new()
        } else {
            format!(". The rules are {}, and most engines play abapa", game.rules())
        };
        Err(self.fail(format!(
            "played the illegal move `{}` after `position {position}`: {problem}{hint}",
            text::excerpt(word)
        )))
    }

    /// Sends `request`, and passes lines to `hear` until one starts with `reply`, which it returns.
    fn ask(
        &mut self,
        request: &str,
        reply: &str,
        timeout: Duration,
        monitor: &dyn Monitor,
        mut hear: impl FnMut(&str),
    ) -> Result<String, ClientError> {
        self.process.send(request);
        let (mut deadline, mut told_to_stop) = (Instant::now() + timeout, false);
        while Instant::now() < deadline {
            if !told_to_stop && monitor.should_stop() {
                self.process.send("stop");
                (deadline, told_to_stop) = (Instant::now() + STOP_TIMEOUT, true);
            }
            match self.process.read(POLL_INTERVAL) {
                Ok(line) if line.split_whitespace().next() == Some(reply) => return Ok(line),
                Ok(line) => hear(&line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let how = self.process.ending();
                    return Err(self.fail(format!("{how} before it answered `{request}`")));
                }
            }
        }
        Err(self.fail(if told_to_stop {
            "didn't answer `stop`".into()
        } else {
            format!("hung: it didn't answer `{request}` within {}. If it is only slow, raise `timeout=`", text::format_duration(timeout))
        }))
    }

    fn fail(&self, problem: String) -> ClientError {
        ClientError { command: self.launch.command.clone(), problem }
    }
}
