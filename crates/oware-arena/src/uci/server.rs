//! Serving a player to a GUI. One thread reads commands while another searches.

use std::{
    cell::Cell,
    io::{self, Write},
    sync::{
        Arc, Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use oware_core::{Game, VERSION, random, text};
use oware_search::{Budget, Line, Monitor};

use super::{Command, Go, format_info};
use crate::{Contender, Error, Player, parallel::POLL_INTERVAL};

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

/// Answers the commands in `lines` until `quit`, their end, a closed `output`, or `monitor` objects.
pub fn serve(
    contender: &Contender,
    seed: u64,
    lines: &Receiver<String>,
    output: impl Write + Send,
    monitor: &dyn Monitor,
) -> Result<(), Error> {
    let output = Output { writer: Mutex::new(output), closed: AtomicBool::new(false) };
    let player = contender.spawn()?;
    thread::scope(|scope| {
        let (jobs, queue) = mpsc::channel();
        let worker = thread::Builder::new()
            .spawn_scoped(scope, || work(player, seed, queue, &output))
            .map_err(Error::Thread)?;
        let (mut game, mut searches) =
            (Some(Game::new(contender.rules())), Vec::<Arc<Search>>::new());
        let (mut jobs, stop_open_ended) = (Some(jobs), |search: &Arc<Search>| {
            if search.is_open_ended() {
                search.stop()
            }
        });
        while !(worker.is_finished()
            || monitor.should_stop()
            || output.closed.load(Ordering::Relaxed))
        {
            searches.retain(|search| Arc::strong_count(search) > 1);
            let line = match lines.recv_timeout(POLL_INTERVAL) {
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => continue,
                // A script's input has ended. Its searches finish, unless they never would.
                Err(RecvTimeoutError::Disconnected) => {
                    jobs = None;
                    searches.iter().for_each(stop_open_ended);
                    thread::sleep(Duration::from_millis(1));
                    continue;
                }
            };
            let submit = |job| jobs.iter().zip([job]).for_each(|(jobs, job)| drop(jobs.send(job)));
            match Command::parse(&line, contender.rules()) {
                Command::Uci => output.send(&format!(
                    "id name oware {VERSION} {}\nid author the oware contributors\noption name Ponder type check default false\nuciok",
                    text::printable(&contender.spec().to_string())
                )),
                Command::IsReady => output.send("readyok"),
                Command::NewGame => {
                    game = Some(Game::new(contender.rules()));
                    submit(Job::NewGame);
                }
                Command::Position(parsed) => game = parsed.inspect_err(|problem| output.complain(&format!("bad position: {problem}"))).ok(),
                Command::Go(go) => {
                    go.ignored.iter().take(3).for_each(|word| output.complain(&format!("go: ignoring `{word}`")));
                    searches.iter().for_each(stop_open_ended);
                    let search = Arc::new(Search { game: game.clone(), go, stopped: false.into(), ponder_hit: OnceLock::new() });
                    searches.push(search.clone());
                    submit(Job::Search(search));
                }
                Command::Stop => searches.iter().for_each(|search| search.stop()),
                Command::PonderHit => searches.iter().for_each(|search| _ = search.ponder_hit.set(Instant::now())),
                Command::Quit => break,
                Command::Ignored => {}
                Command::Unknown(line) => output.complain(&format!("unknown command: {line}")),
            }
        }
        searches.iter().for_each(|search| search.stop());
        drop(jobs);
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn work(
    mut player: Player,
    seed: u64,
    queue: Receiver<Job>,
    output: &Output<impl Write>,
) -> Result<(), Error> {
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
fn answer(
    player: &mut Player,
    search: &Search,
    output: &Output<impl Write>,
) -> Result<String, Error> {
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
