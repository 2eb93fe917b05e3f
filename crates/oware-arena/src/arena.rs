//! Playing pairs of games on all cores.

use std::{collections::BTreeMap, ops::ControlFlow, time::Instant};

use oware_core::{DEFAULT_PLY_LIMIT, Monitor, Side, random, text};
use oware_engine::{Contender, Player, check_memory};
use oware_host::{
    parallel,
    workers::{MAX_THREADS, thread_count},
};

use crate::{Error, MatchResult, Openings, PlayedGame, PlayedPair, Recorder};

/// The conditions that games are played under.
pub struct Arena {
    /// Where games start.
    pub openings: Openings,
    /// Seeds the players, by opening and seat, so that a player scores exactly half against itself.
    pub seed: u64,
    /// Where a game is cut off and scored by own rows.
    pub ply_limit: u32,
    /// The games played at once; 0 means as many as give each of the players' threads a core, and
    /// as fit in memory.
    pub threads: usize,
    /// Where the games are saved, if they are.
    pub recorder: Option<Recorder>,
}

/// One opening, to be played from both seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encounter {
    /// The two players, as indices into the contenders. Scores are for the first.
    pub players: [usize; 2],
    /// The index of the opening.
    pub opening: usize,
}

impl Arena {
    /// An arena with the default ply limit, on all cores.
    pub fn new(openings: Openings, seed: u64) -> Self {
        Self { openings, seed, ply_limit: DEFAULT_PLY_LIMIT, threads: 0, recorder: None }
    }

    /// Refuses conditions under which a result would mean nothing, or that a player can't meet.
    pub(crate) fn check(&self, contenders: &[Contender]) -> Result<(), Error> {
        let (limit, opening) = (self.ply_limit, self.openings.longest());
        if limit as usize <= opening {
            return Err(Error::Setting(format!(
                "with a ply limit of {limit} and an opening of {opening} plies, no player would move: raise the limit"
            )));
        }
        text::check_range(&self.threads, 0..=MAX_THREADS)
            .map_err(|problem| Error::Setting(format!("threads {problem}")))?;
        for perfect in contenders.iter().filter(|one| one.spec().is_perfect()) {
            let mut games = (0..self.openings.count()).map(|index| self.openings.game(index));
            games.try_for_each(|game| perfect.check_game(&game))?;
        }
        Ok(())
    }

    /// Whether a game has ended or reached the ply limit.
    pub(crate) fn is_finished(&self, PlayedGame { game, is_forfeited, .. }: &PlayedGame) -> bool {
        game.is_over() || *is_forfeited || game.moves().len() >= self.ply_limit as usize
    }

    /// The seed of whoever plays `side` from `opening`.
    pub(crate) fn player_seed(&self, opening: usize, side: Side) -> u64 {
        random::derive_seed(self.seed, &[opening as u64, side as u64])
    }

    /// Saves a game of `encounter`, if games are saved.
    pub(crate) fn record(
        &self,
        contenders: &[Contender],
        encounter: Encounter,
        played: &PlayedGame,
    ) {
        if let Some(recorder) = &self.recorder {
            let why = match self.is_finished(played) {
                true if played.is_forfeited => "rules infraction",
                true => "ply limit",
                false => "unterminated",
            };
            recorder.add(played, encounter.players.map(|index| &contenders[index]), why);
        }
    }

    /// Every opening, between the first two contenders.
    pub(crate) fn match_encounters(&self) -> Vec<Encounter> {
        (0..self.openings.count()).map(|opening| Encounter { players: [0, 1], opening }).collect()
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
            &self.match_encounters(),
            monitor,
            |_, pair| {
                result.add(&pair);
                ControlFlow::Continue(())
            },
        )?;
        Ok(result)
    }

    /// Plays `encounters` and hands each result to `receive`, until that breaks or `monitor` objects.
    ///
    /// Both run on the calling thread. Results arrive in the order of the encounters, so what is
    /// received depends neither on the thread count nor on which games were quick.
    pub fn play(
        &self,
        contenders: &[Contender],
        encounters: &[Encounter],
        monitor: &dyn Monitor,
        mut receive: impl FnMut(Encounter, PlayedPair) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.check(contenders)?;
        let mut receive = |encounter, pair: PlayedPair| {
            pair.iter().for_each(|played| self.record(contenders, encounter, played));
            receive(encounter, pair)
        };
        let memory = |one: &Encounter| one.players.iter().map(|&at| contenders[at].memory()).sum();
        let game_bytes = encounters.iter().map(memory).max().unwrap_or(0);
        if contenders.iter().any(Contender::needs_calling_thread) {
            return self.play_in_waves(contenders, encounters, game_bytes, monitor, receive);
        }
        let widest = contenders.iter().map(|one| one.spec().threads()).max().unwrap_or(1);
        let fits = |&games: &usize| check_memory(games, game_bytes).is_ok();
        let threads = match self.threads {
            0 => (1..=thread_count(0) / widest).rfind(fits).unwrap_or(1),
            asked => asked,
        };
        check_memory(threads.min(encounters.len()), game_bytes)?;
        parallel::in_order(
            threads,
            monitor,
            encounters.iter().copied(),
            |idle: &mut BTreeMap<usize, Player>, encounter, monitor| {
                idle.retain(|&index, _| {
                    encounter.players.contains(&index) || contenders[index].is_slow_to_start()
                });
                let mut play = |seat| self.play_game(contenders, idle, encounter, seat, monitor);
                Ok((encounter, [play(Side::South)?, play(Side::North)?]))
            },
            |(encounter, pair)| receive(encounter, pair),
        )
    }

    /// Plays one game, or until `monitor` objects, with this thread's `idle` players if it has them.
    fn play_game(
        &self,
        contenders: &[Contender],
        idle: &mut BTreeMap<usize, Player>,
        encounter: Encounter,
        seat: Side,
        monitor: &dyn Monitor,
    ) -> Result<PlayedGame, Error> {
        let mut players = Vec::new();
        for (index, side) in encounter.players.into_iter().zip([seat, !seat]) {
            let mut player = idle.remove(&index).map_or_else(|| contenders[index].spawn(), Ok)?;
            player.new_game(self.player_seed(encounter.opening, side))?;
            player.prepare(monitor)?;
            players.push(player);
        }

        let mut played = PlayedGame::new(self.openings.game(encounter.opening), seat);
        while !self.is_finished(&played) && !monitor.should_stop() {
            let (mover, started) = (played.role_to_move(), Instant::now());
            let reply = players[mover].reply(&played.game, monitor)?;
            played.play(reply, started.elapsed());
        }
        idle.extend(encounter.players.into_iter().zip(players));
        Ok(played)
    }
}
