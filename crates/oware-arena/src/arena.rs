//! Playing pairs of games on all cores.

use std::{
    collections::BTreeMap,
    ops::ControlFlow,
    sync::{
        atomic::{AtomicBool, AtomicUsize, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Instant,
};

use oware_core::{DEFAULT_PLY_LIMIT, Game, Side, random};
use oware_env::workers;
use oware_search::Monitor;

use crate::{
    Contender, Error, MatchResult, Openings, PlayedGame, PlayedPair, Player,
    parallel::POLL_INTERVAL,
};

/// The conditions that games are played under.
#[derive(Clone, Debug)]
pub struct Arena {
    /// Where games start.
    pub openings: Openings,
    /// Seeds the players, by opening and seat, so that a player scores exactly half against itself.
    pub seed: u64,
    /// Where a game is cut off and scored by own rows.
    pub ply_limit: u32,
    /// The games played at once; 0 means one for each core.
    pub threads: usize,
}

/// One opening, to be played from both seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// The two players, as indices into the contenders. Scores are for the first.
    pub players: [usize; 2],
    /// The index of the opening.
    pub opening: usize,
}

impl Arena {
    /// An arena with the default ply limit, on all cores.
    pub fn new(openings: Openings, seed: u64) -> Self {
        Self { openings, seed, ply_limit: DEFAULT_PLY_LIMIT, threads: 0 }
    }

    /// The seed of whoever plays `side` from `opening`.
    pub fn player_seed(&self, opening: usize, side: Side) -> u64 {
        random::derive_seed(self.seed, &[opening as u64, side as u64])
    }

    /// Whether `game` has ended or reached the ply limit.
    pub fn is_finished(&self, game: &Game) -> bool {
        game.is_over() || game.moves().len() >= self.ply_limit as usize
    }

    /// Every opening, between the first two contenders.
    pub fn match_fixtures(&self) -> Vec<Fixture> {
        (0..self.openings.count()).map(|opening| Fixture { players: [0, 1], opening }).collect()
    }

    /// Plays every opening, or as many as there is time for before `monitor` says to stop.
    pub fn play_match(
        &self,
        player: &Contender,
        opponent: &Contender,
        monitor: &dyn Monitor,
    ) -> Result<MatchResult, Error> {
        let mut result = MatchResult::default();
        self.play(
            &[player.clone(), opponent.clone()],
            &self.match_fixtures(),
            monitor,
            |_, pair| {
                result.add(&pair);
                ControlFlow::Continue(())
            },
        )?;
        Ok(result)
    }

    /// Plays `fixtures` and hands each result to `receive`, until that breaks or `monitor` objects.
    ///
    /// Both run on the calling thread. Results arrive in the order of the fixtures, so what is
    /// received depends neither on the thread count nor on which games were quick.
    pub fn play(
        &self,
        contenders: &[Contender],
        fixtures: &[Fixture],
        monitor: &dyn Monitor,
        mut receive: impl FnMut(Fixture, PlayedPair) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (next, stop) = (AtomicUsize::new(0), AtomicBool::new(false));
        let work = |results: mpsc::Sender<_>| {
            let mut table = Table { arena: self, contenders, idle: BTreeMap::new(), stop: &stop };
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(&fixture) = fixtures.get(index) else { break };
                let Some(result) = table.play_pair(fixture).transpose() else { break };
                if results.send((index, result)).is_err() {
                    break;
                }
            }
        };
        thread::scope(|scope| {
            let _stop_workers = RaiseOnDrop(&stop);
            let (sender, results) = mpsc::channel();
            for sender in vec![sender; workers::thread_count(self.threads).min(fixtures.len())] {
                thread::Builder::new()
                    .spawn_scoped(scope, || work(sender))
                    .map_err(Error::Thread)?;
            }
            let (mut early, mut delivered) = (BTreeMap::new(), 0);
            while delivered < fixtures.len() && !monitor.should_stop() {
                match results.recv_timeout(POLL_INTERVAL) {
                    // Ctrl-C also reaches outside engines, and their end is then no fault.
                    Ok((_, Err(_))) if monitor.should_stop() => break,
                    Ok((index, result)) => drop(early.insert(index, result?)),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                while let Some(pair) = early.remove(&delivered) {
                    if receive(fixtures[delivered], pair).is_break() {
                        return Ok(());
                    }
                    delivered += 1;
                }
            }
            Ok(())
        })
    }
}

struct RaiseOnDrop<'a>(&'a AtomicBool);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// One thread's board.
struct Table<'a> {
    arena: &'a Arena,
    contenders: &'a [Contender],
    /// Players kept from earlier games, by contender.
    idle: BTreeMap<usize, Player>,
    stop: &'a AtomicBool,
}

impl Table<'_> {
    /// Returns `None` if told to stop.
    fn play_pair(&mut self, fixture: Fixture) -> Result<Option<PlayedPair>, Error> {
        // Outside engines are slow to start, so they stay. Other players would only hold memory.
        self.idle.retain(|index, player| fixture.players.contains(index) || player.is_outside());
        let Some(as_south) = self.play_game(fixture, Side::South)? else { return Ok(None) };
        Ok(self.play_game(fixture, Side::North)?.map(|as_north| [as_south, as_north]))
    }

    fn play_game(&mut self, fixture: Fixture, seat: Side) -> Result<Option<PlayedGame>, Error> {
        let stopped = || self.stop.load(Ordering::Relaxed);
        let mut players = Vec::new();
        for (index, side) in fixture.players.into_iter().zip([seat, !seat]) {
            let mut player =
                self.idle.remove(&index).map_or_else(|| self.contenders[index].spawn(), Ok)?;
            player.new_game(self.arena.player_seed(fixture.opening, side))?;
            player.prepare(&stopped)?;
            players.push(player);
        }
        let mut played = PlayedGame::new(self.arena.openings.game(fixture.opening), seat);
        while !self.arena.is_finished(&played.game) {
            let (mover, started) = (played.role_to_move(), Instant::now());
            let action = players[mover].act(&played.game, &stopped)?;
            if stopped() {
                return Ok(None);
            }
            played.record(action, started.elapsed())?;
        }
        self.idle.extend(fixture.players.into_iter().zip(players));
        Ok(Some(played))
    }
}
