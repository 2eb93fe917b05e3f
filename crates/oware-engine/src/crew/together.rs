//! Sharing many games' moves out among threads, or into one batch.

use std::time::{Duration, Instant};

use oware_core::{Action, Game};
use oware_host::{parallel, workers};
use oware_search::Monitor;
use rayon::prelude::*;

use crate::{
    Contender, Error, Player,
    player::{legal, unfinished},
};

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

pub fn act_unless_stopped(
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
pub fn share_out<Item: Send, T: Send>(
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
    let parts = parallel::run(threads, monitor, |stop| {
        items.par_chunks_mut(share).map(|part| work(part, stop)).collect::<Result<Vec<_>, _>>()
    })??;
    Ok(parts.into_iter().flatten().collect())
}
