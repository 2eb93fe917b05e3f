//! Serving a player to a GUI. One thread reads commands while another searches.

mod output;
mod worker;

use std::{
    io::{self, Write},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use output::Output;
use oware_core::{ActionSet, Game, Line, Monitor, Rules, VERSION, text};
use oware_host::POLL_INTERVAL;
use oware_search::Budget;
use worker::{Job, Search, work};

use crate::{Command, Go};

/// What a server needs of whoever plays for it.
pub trait Served: Send {
    /// What can go wrong with it.
    type Error: Send;

    /// Forgets earlier games.
    fn new_game(&mut self, seed: u64) -> Result<(), Self::Error>;

    /// Does any slow setting up, so that the next search is on time.
    fn prepare(&mut self, monitor: &dyn Monitor) -> Result<(), Self::Error>;

    /// Takes a value for one of the server's [options](Server::options), or says why not.
    fn set_option(&mut self, name: &str, value: u64) -> Result<(), String>;

    /// The budget of a `go` that has no limits.
    fn budget(&self) -> Budget;

    /// The best line in an unfinished game that starts with one of `actions`, which are legal.
    fn think(
        &mut self,
        game: &Game,
        actions: ActionSet,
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
    /// What `setoption` can change.
    pub options: Vec<SpinOption>,
}

/// An option that is a whole number, from 1 up.
#[derive(Clone, Copy, Debug)]
pub struct SpinOption {
    /// What a GUI calls it.
    pub name: &'static str,
    /// Its value until it is set.
    pub default: u64,
    /// Its largest value.
    pub max: u64,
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
        let (output, has_ended) = (&Output::new(output), AtomicBool::new(false));
        let is_unwanted = || has_ended.load(Ordering::Relaxed);
        thread::scope(|scope| {
            let (jobs, queue) = mpsc::channel();
            let worker = thread::Builder::new()
                .spawn_scoped(scope, || work(player, self.seed, queue, output, &is_unwanted))?;
            let game = Some(Game::new(self.rules));
            let mut session =
                Session { server: self, output, game, searches: Vec::new(), jobs: Some(jobs) };
            while !(worker.is_finished() || monitor.should_stop() || output.is_closed()) {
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
            has_ended.store(true, Ordering::Relaxed);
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
        self.searches.retain(|search| Arc::strong_count(search) > 1);
        match command {
            Command::Uci => self.introduce(),
            Command::SetOption { name, value } => self.set_option(&name, &value),
            Command::IsReady if self.searches.is_empty() => self.submit(Job::GetReady),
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

    fn introduce(&self) {
        let (name, output) = (text::printable(&self.server.name), self.output);
        output.send(&format!("id name oware {VERSION} {name}\nid author the oware contributors"));
        for SpinOption { name, default, max } in &self.server.options {
            output.send(&format!("option name {name} type spin default {default} min 1 max {max}"));
        }
        output.send("option name Ponder type check default false\nuciok");
    }

    /// GUIs send the options of other engines too, so an unknown one is passed over.
    fn set_option(&self, name: &str, value: &str) {
        let options = &self.server.options;
        let Some(spin) = options.iter().find(|spin| spin.name.eq_ignore_ascii_case(name)) else {
            return;
        };
        let check = |number| text::check_range(&number, 1..=spin.max).map(|()| number);
        match text::parse_count(value).and_then(check) {
            Ok(number) => self.submit(Job::SetOption(spin.name, number)),
            Err(problem) => self.output.complain(&format!("{} is unchanged: {problem}", spin.name)),
        }
    }

    fn start(&mut self, go: Go) {
        for word in go.ignored.iter().take(3) {
            self.output.complain(&format!("go: ignoring `{word}`"));
        }
        self.stop_open_ended();
        let search = Arc::new(Search::new(self.game.clone(), go));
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
