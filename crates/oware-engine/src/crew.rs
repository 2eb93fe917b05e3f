//! One contender moving in many unrelated games at once.

use std::{
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use oware_core::{Action, Game};
use oware_host::{parallel, workers};
use oware_search::Monitor;
use rayon::prelude::*;

use crate::{
    Contender, Error, Player,
    player::{legal, unfinished},
};

/// Copies of a contender that are lent to threads. They remember nothing between moves, so each
/// move depends on its game and its seed alone, and memory doesn't grow with the number of games.
pub struct Crew {
    contender: Contender,
    threads: usize,
    idle: Mutex<Vec<Player>>,
}

impl Crew {
    /// A crew that uses up to `threads` threads; 0 means one for each core.
    pub fn new(contender: Contender, threads: usize) -> Self {
        Self { contender, threads, idle: Mutex::default() }
    }

    /// Who it is.
    pub fn contender(&self) -> &Contender {
        &self.contender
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
            return self.act_in_one_batch(games, monitor);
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

    fn act_in_one_batch(
        &self,
        games: &[(&Game, u64)],
        monitor: &dyn Monitor,
    ) -> Result<Vec<Action>, Error> {
        let start = |&(_, seed): &(&Game, u64)| {
            let mut player = self.contender.spawn()?;
            player.new_game(seed).map(|()| player)
        };
        let mut players = games.iter().map(start).collect::<Result<Vec<_>, _>>()?;
        let mut seats = Vec::from_iter(players.iter_mut().zip(games.iter().map(|&(game, _)| game)));
        let moves = self.contender.act_together(&mut seats, self.threads, monitor)?;
        Ok(moves.into_iter().map(|(action, _)| action).collect())
    }
}

impl Contender {
    /// A move from each of this contender's players, in a game of its own, and the time that it took.
    /// If `monitor` stops it, the moves are legal but meaningless.
    pub fn act_together(
        &self,
        seats: &mut [(&mut Player, &Game)],
        threads: usize,
        monitor: &dyn Monitor,
    ) -> Result<Vec<(Action, Duration)>, Error> {
        let Some(batch) = self.spec.kind.batch().filter(|_| !seats.is_empty()) else {
            return share_out(self, seats, threads, monitor, |seats, monitor| {
                let act = |(player, game): &mut (&mut Player, &Game)| {
                    let started = Instant::now();
                    let action =
                        act_unless_stopped(self, game, monitor, || player.act(game, monitor))?;
                    Ok((action, started.elapsed()))
                };
                seats.iter_mut().map(act).collect()
            });
        };
        seats.iter().try_for_each(|(_, game)| unfinished(game).map(drop))?;
        let started = Instant::now();
        let actions = batch.act(seats, threads, monitor)?;
        let each = started.elapsed() / seats.len() as u32;
        seats
            .iter()
            .zip(actions)
            .map(|((_, game), action)| Ok((legal(game, action)?, each)))
            .collect()
    }
}

fn act_unless_stopped(
    contender: &Contender,
    game: &Game,
    monitor: &dyn Monitor,
    act: impl FnOnce() -> Result<Action, Error>,
) -> Result<Action, Error> {
    if contender.searches() && monitor.should_stop() {
        game.legal_actions().into_iter().next().ok_or(Error::GameOver)
    } else {
        act()
    }
}

/// Has threads `work` on parts of `items`, and joins what they find.
fn share_out<Item: Send, T: Send>(
    contender: &Contender,
    items: &mut [Item],
    threads: usize,
    monitor: &dyn Monitor,
    work: impl Fn(&mut [Item], &dyn Monitor) -> Result<Vec<T>, Error> + Sync,
) -> Result<Vec<T>, Error> {
    // A move without a search takes nanoseconds, so only thousands of them are worth a thread.
    let least = if contender.searches() { 1 } else { 8192 };
    let threads = workers::thread_count(threads);
    let share = items.len().div_ceil(8 * threads).max(least);
    if threads == 1 || items.len() <= share {
        return work(items, monitor);
    }
    let parts = parallel::run(threads, &|| monitor.should_stop(), |stop| {
        items.par_chunks_mut(share).map(|part| work(part, &stop)).collect::<Result<Vec<_>, _>>()
    })??;
    Ok(parts.into_iter().flatten().collect())
}
