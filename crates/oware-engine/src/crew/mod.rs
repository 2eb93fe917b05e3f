//! One contender moving in many unrelated games at once.

mod opponent;
mod search;
mod together;

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
};

use oware_core::{Action, Game};
use oware_search::Monitor;
pub use search::Searched;
use together::{act_unless_stopped, share_out};

use crate::{Contender, Error, Player};

/// The most bytes of trees that are searched together.
const BATCH_MEMORY: usize = 1 << 30;

/// Copies of a contender that are lent to threads. They remember nothing between moves, so each
/// move depends on its game and its seed alone, and memory doesn't grow with the number of games.
///
/// The exception is [`follow`](Self::follow), for a spec that says `reuse=true`.
pub struct Crew {
    contender: Contender,
    threads: usize,
    idle: Mutex<Vec<Player>>,
    /// By board.
    followers: Mutex<HashMap<usize, Follower>>,
}

/// Where a game is played, which tells it from the others of its batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// Its board.
    pub board: usize,
    /// Any number that changes when that board starts a new game.
    pub game: u64,
}

/// A player that stays with one board.
struct Follower {
    player: Player,
    /// The game that it last moved in, and how long that was.
    last: (Place, usize),
}

impl Crew {
    /// A crew that uses up to `threads` threads; 0 means one for each core.
    pub fn new(contender: Contender, threads: usize) -> Self {
        Self { contender, threads, idle: Mutex::default(), followers: Mutex::default() }
    }

    /// Who it is.
    pub fn contender(&self) -> &Contender {
        &self.contender
    }

    /// The most threads that it uses; 0 means one for each core.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Lends a player to `job`.
    pub fn with_player<T>(
        &self,
        job: impl FnOnce(&mut Player) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut player = spare.map_or_else(|| self.contender.spawn(), Ok)?;
        let result = job(&mut player)?;
        idle().push(player);
        Ok(result)
    }

    /// A move for each game and seed. If `monitor` stops it, the moves are legal but meaningless.
    pub fn act(&self, games: &[(&Game, u64)], monitor: &dyn Monitor) -> Result<Vec<Action>, Error> {
        if self.contender.wants_batches() {
            return self
                .in_batches(games, |players, games| self.act_together(players, games, monitor));
        }
        share_out(&self.contender, &mut games.to_vec(), self.threads, monitor, |games, monitor| {
            self.with_player(|player| {
                let act = |&mut (game, seed): &mut (&Game, u64)| {
                    act_unless_stopped(&self.contender, game, monitor, || {
                        player.new_game(seed)?;
                        player.act(game, monitor)
                    })
                };
                games.iter_mut().map(act).collect()
            })
        })
    }

    /// Like [`act`](Self::act), but with `reuse=true` each board keeps its tree from the call before.
    pub fn follow(
        &self,
        games: &[(&Game, u64)],
        places: impl IntoIterator<Item = Place>,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Action>, Error> {
        if self.contender.spec.reuse != Some(true) {
            return self.act(games, monitor);
        }
        let kept = || self.followers.lock().unwrap_or_else(PoisonError::into_inner);
        let seat = |(&(game, seed), place): (&(&Game, u64), Place)| {
            let (plies, earlier) = (game.moves().len(), kept().remove(&place.board));
            let player = match earlier {
                Some(Follower { player, last }) if last.0 == place && last.1 < plies => player,
                _ => self.newcomer(seed)?,
            };
            Ok(Follower { player, last: (place, plies) })
        };
        let mut followers =
            games.iter().zip(places).map(seat).collect::<Result<Vec<_>, Error>>()?;
        let players = followers.iter_mut().map(|follower| &mut follower.player);
        let actions = self.act_together(players, games, monitor)?;
        kept().extend(followers.into_iter().map(|follower| (follower.last.0.board, follower)));
        Ok(actions)
    }

    fn newcomer(&self, seed: u64) -> Result<Player, Error> {
        let mut player = self.contender.spawn()?;
        player.new_game(seed).map(|()| player)
    }

    fn act_together<'a>(
        &self,
        players: impl IntoIterator<Item = &'a mut Player>,
        games: &[(&Game, u64)],
        monitor: &dyn Monitor,
    ) -> Result<Vec<Action>, Error> {
        let mut seats =
            Vec::from_iter(players.into_iter().zip(games.iter().map(|&(game, _)| game)));
        let moves = self.contender.act_together(&mut seats, self.threads, monitor)?;
        Ok(moves.into_iter().map(|(action, _)| action).collect())
    }

    /// Gives `work` as many of `games` at a time as fit in memory, with a new player for each.
    fn in_batches<T>(
        &self,
        games: &[(&Game, u64)],
        mut work: impl FnMut(&mut [Player], &[(&Game, u64)]) -> Result<Vec<T>, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut found = Vec::with_capacity(games.len());
        for batch in games.chunks((BATCH_MEMORY / self.contender.memory().max(1)).max(1)) {
            let players = batch.iter().map(|&(_, seed)| self.newcomer(seed));
            found.extend(work(&mut players.collect::<Result<Vec<_>, _>>()?, batch)?);
        }
        Ok(found)
    }
}
