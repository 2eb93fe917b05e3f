//! One contender moving in many unrelated games at once.

mod opponent;
mod search;
mod together;

use std::{collections::HashMap, mem};

use oware_core::{Action, Game, Monitor};
use oware_search::Strategy;
use parking_lot::Mutex;
pub use search::Searched;
use together::{reply_unless_stopped, share_out};

use crate::{Contender, Error, Player, Reply, check_memory};

/// The most bytes of trees that are searched together.
const BATCH_BYTES: usize = 1 << 30;

/// Copies of a contender that are lent to threads, to move in many games. Each game comes with the
/// seed of its move.
pub struct Crew {
    contender: Contender,
    threads: usize,
    idle: Mutex<Vec<Player>>,
    /// By board: the game that it last moved in, that game's length then, and what it keeps of it.
    boards: Mutex<HashMap<usize, (u64, usize, Recall)>>,
}

/// What a player carries from one of its moves in a game to the next.
#[derive(Default)]
pub struct Recall {
    /// The moves of a result that it has proven, which it must not give up.
    strategy: Strategy,
    /// The whole player, if it [remembers](crate::PlayerSpec::remembers) its searches.
    player: Option<Player>,
}

impl Clone for Recall {
    fn clone(&self) -> Self {
        Self {
            strategy: self.strategy.clone(),
            player: self.player.as_ref().and_then(Player::fork),
        }
    }
}

impl Crew {
    /// A crew that uses up to `threads` threads; 0 means one for each core.
    pub fn new(contender: Contender, threads: usize) -> Self {
        Self { contender, threads, idle: Mutex::default(), boards: Mutex::default() }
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
        let spare = self.idle.lock().pop();
        let mut player = spare.map_or_else(|| self.contender.spawn(), Ok)?;
        let result = job(&mut player)?;
        self.idle.lock().push(player);
        Ok(result)
    }

    /// A move in each game, as the first that the player makes in it. If `monitor` stops it, the
    /// moves are legal but meaningless.
    pub fn act(&self, games: &[(&Game, u64)], monitor: &dyn Monitor) -> Result<Vec<Action>, Error> {
        actions(games, self.replies(games, monitor)?)
    }

    /// The same where an illegal answer is counted, and may forfeit.
    pub fn replies(
        &self,
        games: &[(&Game, u64)],
        monitor: &dyn Monitor,
    ) -> Result<Vec<Reply>, Error> {
        self.reply_afresh(games, &mut vec![Strategy::default(); games.len()], monitor)
    }

    /// A move in each game, with what the player recalls of it.
    pub fn resume(
        &self,
        games: &[(&Game, u64)],
        recalls: &mut [&mut Recall],
        monitor: &dyn Monitor,
    ) -> Result<Vec<Action>, Error> {
        if !self.contender.spec.remembers() {
            let mut strategies =
                Vec::from_iter(recalls.iter_mut().map(|one| mem::take(&mut one.strategy)));
            let replies = self.reply_afresh(games, &mut strategies, monitor);
            recalls.iter_mut().zip(strategies).for_each(|(one, kept)| one.strategy = kept);
            return actions(games, replies?);
        }
        check_memory(games.len(), self.contender.memory())?;
        let mut seats = Vec::new();
        for (Recall { player, .. }, &(game, seed)) in recalls.iter_mut().zip(games) {
            let seated = player.take().map_or_else(|| self.contender.spawn_seeded(seed), Ok)?;
            seats.push((player.insert(seated), game));
        }
        let moves = self.contender.act_together(&mut seats, self.threads, monitor)?;
        actions(games, moves.into_iter().map(|(reply, _)| reply))
    }

    /// Like [`resume`](Self::resume), but the crew does the recalling. Each of `places` is a board,
    /// and any number that changes when that board starts a new game.
    pub fn follow(
        &self,
        games: &[(&Game, u64)],
        places: &[(usize, u64)],
        monitor: &dyn Monitor,
    ) -> Result<Vec<Action>, Error> {
        let recall = |(&(game, _), &(board, number)): (&(&Game, u64), &(usize, u64))| {
            let plies = game.moves().len();
            let kept =
                self.boards.lock().remove(&board).filter(|last| last.0 == number && last.1 < plies);
            (board, (number, plies, kept.map(|last| last.2).unwrap_or_default()))
        };
        let mut boards = Vec::from_iter(games.iter().zip(places).map(recall));
        let recalls = boards.iter_mut().map(|(_, (_, _, recall))| recall);
        let actions = self.resume(games, &mut Vec::from_iter(recalls), monitor)?;
        self.boards.lock().extend(boards);
        Ok(actions)
    }

    /// Has players that know nothing of their games but a strategy for each, which they update.
    fn reply_afresh(
        &self,
        games: &[(&Game, u64)],
        strategies: &mut [Strategy],
        monitor: &dyn Monitor,
    ) -> Result<Vec<Reply>, Error> {
        let swap = |player: &mut Player, strategy: &mut Strategy| {
            if let Some(search) = player.graph() {
                mem::swap(search.graph.strategy_mut(), strategy);
            }
        };
        let mut turns = Vec::from_iter(games.iter().copied().zip(strategies));
        if !self.contender.wants_batches() {
            return share_out(
                &self.contender,
                &mut turns,
                self.threads,
                monitor,
                |turns, monitor| {
                    self.with_player(|player| {
                        let act = |((game, seed), strategy): &mut ((&Game, u64), &mut Strategy)| {
                            player.new_game(*seed)?;
                            swap(player, strategy);
                            let reply =
                                reply_unless_stopped(&self.contender, player, game, monitor);
                            swap(player, strategy);
                            reply
                        };
                        turns.iter_mut().map(act).collect()
                    })
                },
            );
        }
        let mut replies = Vec::with_capacity(games.len());
        for batch in turns.chunks_mut(self.batch_size()) {
            let mut players = self.spawn_for(batch.iter().map(|turn| turn.0.1))?;
            players.iter_mut().zip(&mut *batch).for_each(|(player, turn)| swap(player, turn.1));
            let mut seats =
                Vec::from_iter(players.iter_mut().zip(batch.iter().map(|turn| turn.0.0)));
            let moves = self.contender.act_together(&mut seats, self.threads, monitor)?;
            replies.extend(moves.into_iter().map(|(reply, _)| reply));
            players.iter_mut().zip(batch).for_each(|(player, turn)| swap(player, turn.1));
        }
        Ok(replies)
    }

    /// As many games as have room for a player each.
    fn batch_size(&self) -> usize {
        (BATCH_BYTES / self.contender.memory().max(1)).max(1)
    }

    fn spawn_for(&self, seeds: impl Iterator<Item = u64>) -> Result<Vec<Player>, Error> {
        seeds.map(|seed| self.contender.spawn_seeded(seed)).collect()
    }
}

fn actions(
    games: &[(&Game, u64)],
    replies: impl IntoIterator<Item = Reply>,
) -> Result<Vec<Action>, Error> {
    games.iter().zip(replies).map(|((game, _), reply)| reply.or_error(game)).collect()
}
