//! Playing pairs of games on all cores.

use std::{collections::BTreeMap, ops::ControlFlow, time::Instant};

use oware_core::{DEFAULT_PLY_LIMIT, Game, Side, SyncMonitor, random, text};
use oware_host::{
    parallel,
    workers::{MAX_THREADS, thread_count},
};
use oware_search::Monitor;

use crate::{Contender, Entrant, Error, MatchResult, Openings, PlayedGame, PlayedPair, Player};

/// The conditions that games are played under.
#[derive(Clone, Debug)]
pub struct Arena {
    /// Where games start.
    pub openings: Openings,
    /// Seeds the players, by opening and seat, so that a player scores exactly half against itself.
    pub seed: u64,
    /// Where a game is cut off and scored by own rows.
    pub ply_limit: u32,
    /// The games played at once; 0 means as many as give each of the players' threads a core.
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

    /// Refuses conditions under which a result would mean nothing.
    pub fn check(&self) -> Result<(), Error> {
        let (limit, opening) = (self.ply_limit, self.openings.longest());
        if limit as usize <= opening {
            return Err(Error::Setting(format!(
                "with a ply limit of {limit} and an opening of {opening} plies, no player would move: raise the limit"
            )));
        }
        text::check_range(&self.threads, 0..=MAX_THREADS)
            .map_err(|problem| Error::Setting(format!("threads {problem}")))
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
        self.check()?;
        if contenders.iter().any(Contender::wants_batches) {
            let mut entrants = Vec::from_iter(contenders.iter().map(Entrant::Contender));
            return self.play_in_waves(&mut entrants, fixtures, monitor, receive);
        }
        let widest = contenders.iter().map(|one| one.spec().threads()).max().unwrap_or(1);
        parallel::in_order(
            if self.threads == 0 { (thread_count(0) / widest).max(1) } else { self.threads },
            monitor,
            fixtures.iter().copied(),
            |idle, fixture, stop| {
                let pair = Table { arena: self, contenders, idle, stop }.play_pair(fixture)?;
                Ok((fixture, pair))
            },
            |(fixture, pair)| receive(fixture, pair),
        )
    }
}

/// One thread's board.
struct Table<'a> {
    arena: &'a Arena,
    contenders: &'a [Contender],
    /// Players kept from earlier games, by contender.
    idle: &'a mut BTreeMap<usize, Player>,
    stop: &'a SyncMonitor<'a>,
}

impl Table<'_> {
    /// If told to stop, it leaves the games unfinished.
    fn play_pair(&mut self, fixture: Fixture) -> Result<PlayedPair, Error> {
        self.idle.retain(|&index, _| {
            fixture.players.contains(&index) || self.contenders[index].is_slow_to_start()
        });
        Ok([self.play_game(fixture, Side::South)?, self.play_game(fixture, Side::North)?])
    }

    fn play_game(&mut self, fixture: Fixture, seat: Side) -> Result<PlayedGame, Error> {
        let mut players = Vec::new();
        for (index, side) in fixture.players.into_iter().zip([seat, !seat]) {
            let mut player =
                self.idle.remove(&index).map_or_else(|| self.contenders[index].spawn(), Ok)?;
            player.new_game(self.arena.player_seed(fixture.opening, side))?;
            player.prepare(self.stop)?;
            players.push(player);
        }

        let mut played = PlayedGame::new(self.arena.openings.game(fixture.opening), seat);
        while !self.arena.is_finished(&played.game) && !self.stop.should_stop() {
            let (mover, started) = (played.role_to_move(), Instant::now());
            let action = players[mover].act(&played.game, self.stop)?;
            played.record(action, started.elapsed())?;
        }
        self.idle.extend(fixture.players.into_iter().zip(players));
        Ok(played)
    }
}
