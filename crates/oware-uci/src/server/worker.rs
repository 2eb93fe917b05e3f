//! The thread that searches.

use std::{
    cell::Cell,
    io::Write,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
        mpsc::Receiver,
    },
    thread,
    time::{Duration, Instant},
};

use oware_core::{ActionSet, Game, Line, Monitor, Move, random};
use oware_search::Budget;

use super::{Served, output::Output};
use crate::{Go, format_info};

/// One `go`, and what the GUI has said about it since.
pub struct Search {
    /// None if the last `position` was refused.
    game: Option<Game>,
    go: Go,
    stopped: AtomicBool,
    pub ponder_hit: OnceLock<Instant>,
}

impl Search {
    pub fn new(game: Option<Game>, go: Go) -> Self {
        Self { game, go, stopped: false.into(), ponder_hit: OnceLock::new() }
    }

    /// Whether only the GUI can end it.
    pub fn is_open_ended(&self) -> bool {
        self.go.infinite || (self.go.ponder && self.ponder_hit.get().is_none())
    }

    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }
}

pub enum Job {
    NewGame,
    GetReady,
    SetOption(&'static str, u64),
    Search(Arc<Search>),
}

pub fn work<P: Served>(
    mut player: P,
    seed: u64,
    queue: Receiver<Job>,
    output: &Output<impl Write>,
    monitor: &dyn Monitor,
) -> Result<(), P::Error> {
    let mut games = 0;
    player.new_game(seed)?;
    for job in queue {
        match job {
            Job::NewGame => {
                games += 1;
                player.new_game(random::derive_seed(seed, &[games]))?;
            }
            Job::GetReady => {
                player.prepare(monitor)?;
                output.send("readyok");
            }
            Job::SetOption(name, value) => {
                if let Err(problem) = player.set_option(name, value) {
                    output.complain(&format!("{name} is unchanged: {problem}"));
                }
            }
            Job::Search(search) => {
                let best = answer(&mut player, &search, output)?;
                // The GUI's next command must find no search in hand.
                drop(search);
                output.send(&best);
            }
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
    let (actions, mut found) = (choices(game, &search.go.search_moves, output), None);
    if watcher.pondering.get() {
        found = Some(player.think(game, actions, Budget::default(), &watcher)?);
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
            player.think(game, actions, budget, &watcher)?
        }
    };
    output.send(&format_info(game, &line, watcher.started.elapsed()));
    let letters = game.spell(&line.actions);
    Ok(match letters.get(1..2) {
        Some(reply) => format!("bestmove {} ponder {reply}", &letters[..1]),
        None => format!("bestmove {letters}"),
    })
}

/// Those of `moves` that are legal, or else all legal moves.
fn choices(game: &Game, moves: &[Move], output: &Output<impl Write>) -> ActionSet {
    let is_legal = |one: &&Move| one.side == game.to_move() && game.check(one.action).is_ok();
    if let Some(illegal) = moves.iter().find(|one| !is_legal(one)) {
        output.complain(&format!("go: ignoring `{}`, which is not legal here", illegal.letter()));
    }
    let actions = ActionSet::from_iter(moves.iter().filter(is_legal).map(|one| one.action));
    if actions.is_empty() { game.legal_actions() } else { actions }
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
