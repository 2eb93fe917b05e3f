//! Serving a player to a GUI. One thread reads commands while another searches.

use std::{
    cell::Cell,
    io::{self, Write},
    sync::{
        Arc, Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use oware_core::{Game, Rules, VERSION, random, text};
use oware_host::POLL_INTERVAL;
use oware_search::{Budget, Line, Monitor};

use crate::{Command, Go, format_info};

/// What a server needs of whoever plays for it.
pub trait Served: Send {
    /// What can go wrong with it.
    type Error: Send;

    /// Forgets earlier games.
    fn new_game(&mut self, seed: u64) -> Result<(), Self::Error>;

    /// The budget of a `go` that has no limits.
    fn budget(&self) -> Budget;

    /// The best line in an unfinished game.
    fn think(
        &mut self,
        game: &Game,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<Line, Self::Error>;
}

/// An engine as a GUI sees it.
#[derive(Clone, Debug, Default)]
pub struct Server {
    /// What it calls its player.
    pub name: String,
    /// The rule set.
    pub rules: Rules,
    /// Seeds the player.
    pub seed: u64,
}

/// Standard output, or whatever stands for it, shared by both threads.
struct Output<W> {
    writer: Mutex<W>,
    closed: AtomicBool,
}

impl<W: Write> Output<W> {
    fn send(&self, line: &str) {
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        let sent: io::Result<()> = writeln!(writer, "{line}").and_then(|()| writer.flush());
        self.closed.fetch_or(sent.is_err(), Ordering::Relaxed);
    }

    fn complain(&self, problem: &str) {
        self.send(&format!("info string {}", text::printable(problem)));
    }
}

/// One `go`, and what the GUI has said about it since.
struct Search {
    /// None if the last `position` was refused.
    game: Option<Game>,
    go: Go,
    stopped: AtomicBool,
    ponder_hit: OnceLock<Instant>,
}

impl Search {
    /// Whether only the GUI can end it.
    fn is_open_ended(&self) -> bool {
        self.go.infinite || (self.go.ponder && self.ponder_hit.get().is_none())
    }

    fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }
}

enum Job {
    NewGame,
    Search(Arc<Search>),
}

impl Server {
    /// Answers the commands in `lines` until `quit`, their end, a closed `output`, or `monitor`
    /// objects. The outer error is that of a thread that can't be started.
    pub fn run<P: Served>(
        &self,
        player: P,
        lines: &Receiver<String>,
        output: impl Write + Send,
        monitor: &dyn Monitor,
    ) -> io::Result<Result<(), P::Error>> {
        let output = &Output { writer: Mutex::new(output), closed: AtomicBool::new(false) };
        thread::scope(|scope| {
            let (jobs, queue) = mpsc::channel();
            let worker = thread::Builder::new()
                .spawn_scoped(scope, || work(player, self.seed, queue, output))?;
            let game = Some(Game::new(self.rules));
            let mut session =
                Session { server: self, output, game, searches: Vec::new(), jobs: Some(jobs) };
            while !(worker.is_finished()
                || monitor.should_stop()
                || output.closed.load(Ordering::Relaxed))
            {
                session.searches.retain(|search| Arc::strong_count(search) > 1);
                match lines
                    .recv_timeout(POLL_INTERVAL)
                    .map(|line| Command::parse(&line, self.rules))
                {
                    Ok(Command::Quit) => break,
                    Ok(command) => session.obey(command),
                    Err(RecvTimeoutError::Timeout) => {}
                    // A script's input has ended. Its searches finish, unless they never would.
                    Err(RecvTimeoutError::Disconnected) => {
                        session.jobs = None;
                        session.stop_open_ended();
                        thread::sleep(Duration::from_millis(1));
                    }
                }
            }
            session.obey(Command::Stop);
            drop(session);
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }
}

/// The state of the thread that reads commands.
struct Session<'a, W> {
    server: &'a Server,
    output: &'a Output<W>,
    /// None if the last `position` was refused.
    game: Option<Game>,
    searches: Vec<Arc<Search>>,
    /// None once the input has ended.
    jobs: Option<Sender<Job>>,
}

impl<W: Write> Session<'_, W> {
    fn obey(&mut self, command: Command) {
        let output = self.output;
        match command {
            Command::Uci => output.send(&format!(
                "id name oware {VERSION} {}\nid author the oware contributors\n\
                 option name Ponder type check default false\nuciok",
                text::printable(&self.server.name)
            )),
            Command::IsReady => output.send("readyok"),
            Command::NewGame => {
                self.game = Some(Game::new(self.server.rules));
                self.submit(Job::NewGame);
            }
            Command::Position(parsed) => {
                let complain =
                    |problem: &String| output.complain(&format!("bad position: {problem}"));
                self.game = parsed.inspect_err(complain).ok();
            }
            Command::Go(go) => self.start(go),
            Command::Stop => self.searches.iter().for_each(|search| search.stop()),
            Command::PonderHit => {
                self.searches.iter().for_each(|search| _ = search.ponder_hit.set(Instant::now()))
            }
            Command::Quit | Command::Ignored => {}
            Command::Unknown(line) => output.complain(&format!("unknown command: {line}")),
        }
    }

    fn start(&mut self, go: Go) {
        for word in go.ignored.iter().take(3) {
            self.output.complain(&format!("go: ignoring `{word}`"));
        }
        self.stop_open_ended();
        let game = self.game.clone();
        let search =
            Arc::new(Search { game, go, stopped: false.into(), ponder_hit: OnceLock::new() });
        self.searches.push(search.clone());
        self.submit(Job::Search(search));
    }

    /// If the worker has failed, the loop ends and says why.
    fn submit(&self, job: Job) {
        self.jobs.as_ref().map(|jobs| jobs.send(job));
    }

    fn stop_open_ended(&self) {
        self.searches
            .iter()
            .filter(|search| search.is_open_ended())
            .for_each(|search| search.stop());
    }
}

fn work<P: Served>(
    mut player: P,
    seed: u64,
    queue: Receiver<Job>,
    output: &Output<impl Write>,
) -> Result<(), P::Error> {
    let mut games = 0;
    player.new_game(seed)?;
    for job in queue {
        match job {
            Job::NewGame => {
                games += 1;
                player.new_game(random::derive_seed(seed, &[games]))?;
            }
            Job::Search(search) => output.send(&answer(&mut player, &search, output)?),
        }
    }
    Ok(())
}

/// Runs a search, and returns its `bestmove` line.
fn answer<P: Served>(
    player: &mut P,
    search: &Search,
    output: &Output<impl Write>,
) -> Result<String, P::Error> {
    let wait_for_gui = || {
        while search.is_open_ended() && !search.is_stopped() {
            thread::sleep(Duration::from_millis(1));
        }
    };
    let Some(game) = search.game.as_ref().filter(|game| !game.is_over()) else {
        wait_for_gui();
        return Ok("bestmove 0000".into());
    };
    let watcher = Watcher {
        search,
        game,
        output,
        started: Instant::now(),
        pondering: Cell::new(search.is_open_ended()),
    };
    let mut found = None;
    if watcher.pondering.get() {
        found = Some(player.think(game, Budget::default(), &watcher)?);
        wait_for_gui();
        watcher.pondering.set(false);
    }
    let line = match found.filter(|_| search.is_stopped()) {
        Some(line) => line,
        None => {
            let mut budget = search.go.budget(game.to_move(), player.budget());
            if budget.time.is_some() && game.legal_actions().single().is_some() {
                budget.time = budget.time.min(Some(Duration::from_millis(1)));
            } else if let Some(hit) = search.ponder_hit.get() {
                budget.time = budget.time.map(|time| time.saturating_sub(hit.elapsed()));
            }
            player.think(game, budget, &watcher)?
        }
    };
    output.send(&format_info(game, &line, watcher.started.elapsed()));
    let letters = game.spell(&line.actions);
    Ok(match letters.get(1..2) {
        Some(reply) => format!("bestmove {} ponder {reply}", &letters[..1]),
        None => format!("bestmove {letters}"),
    })
}

struct Watcher<'a, W> {
    search: &'a Search,
    game: &'a Game,
    output: &'a Output<W>,
    started: Instant,
    /// Whether the search in hand has no limit, and so must end on `ponderhit`.
    pondering: Cell<bool>,
}

impl<W: Write> Monitor for Watcher<'_, W> {
    fn should_stop(&self) -> bool {
        self.search.is_stopped() || (self.pondering.get() && !self.search.is_open_ended())
    }

    fn progress(&self, line: &dyn Fn() -> Line) {
        self.output.send(&format_info(self.game, &line(), self.started.elapsed()));
    }
}
