//! Sharing many games' moves out among threads, or into one batch.

use std::time::{Duration, Instant};

use oware_core::{Game, Monitor};
use oware_host::{parallel, workers};
use rayon::prelude::*;

use crate::{Contender, Error, Model, Player, Reply, check_memory, player::legal, spec::Kind};

/// A player, and the game that it is to move in.
pub type Seat<'p, 'g> = (&'p mut Player, &'g Game);

impl Contender {
    /// A move from each of this contender's players, in a game of its own, and the time that it took.
    /// If `monitor` stops it, the moves are legal but meaningless.
    pub fn act_together(
        &self,
        seats: &mut [(&mut Player, &Game)],
        threads: usize,
        monitor: &dyn Monitor,
    ) -> Result<Vec<(Reply, Duration)>, Error> {
        seats.iter().try_for_each(|(player, game)| player.check(game))?;
        let started = Instant::now();
        let actions = match &self.spec.kind {
            _ if seats.is_empty() => return Ok(Vec::new()),
            Kind::Policy(policy) => policy(&Vec::from_iter(seats.iter().map(|seat| seat.1)))?,
            Kind::Model(model) => {
                let forced = |game: &Game| game.legal_actions().single();
                let choosing = seats.iter_mut().filter(|(_, game)| forced(game).is_none());
                self.search_together(model, choosing, threads, monitor)?;
                let choose = |(player, game): &mut Seat| {
                    forced(game).or_else(|| player.graph()?.graph.best_action())
                };
                seats.iter_mut().map(choose).collect::<Option<_>>().ok_or(Error::GameOver)?
            }
            _ => {
                return share_out(self, seats, threads, monitor, |seats, monitor| {
                    let act = |(player, game): &mut Seat| {
                        let started = Instant::now();
                        Ok((reply_unless_stopped(self, player, game, monitor)?, started.elapsed()))
                    };
                    seats.iter_mut().map(act).collect()
                });
            }
        };
        let each = started.elapsed() / seats.len() as u32;
        let reply = |(seat, action): (&Seat, _)| Ok((legal(seat.1, action)?.into(), each));
        seats.iter().zip(actions).map(reply).collect()
    }

    /// Has each player search its game, with their leaves in the same batches of `model`.
    pub(super) fn search_together<'a, 'p: 'a, 'g: 'a>(
        &self,
        model: &Model,
        seats: impl Iterator<Item = &'a mut Seat<'p, 'g>>,
        threads: usize,
        monitor: &dyn Monitor,
    ) -> Result<(), Error> {
        let budget = self.spec.budget();
        let graphs =
            seats.filter_map(|(player, game)| Some(player.graph()?.rooted_at(game, budget)));
        model.search(graphs, budget, threads, monitor)
    }
}

pub fn reply_unless_stopped(
    contender: &Contender,
    player: &mut Player,
    game: &Game,
    monitor: &dyn Monitor,
) -> Result<Reply, Error> {
    if !contender.is_instant() && monitor.should_stop() {
        game.legal_actions().into_iter().next().map(Reply::from).ok_or(Error::GameOver)
    } else {
        player.reply(game, monitor)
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
    let threads = workers::thread_count(threads);
    let share =
        items.len().div_ceil(8 * threads).max(if contender.is_instant() { 8192 } else { 1 });
    if threads == 1 || items.len() <= share || contender.needs_calling_thread() {
        return work(items, monitor);
    }
    check_memory(threads.min(items.len()), contender.memory())?;
    let parts = parallel::run(threads, monitor, |monitor| {
        items.par_chunks_mut(share).map(|part| work(part, monitor)).collect::<Result<Vec<_>, _>>()
    })??;
    Ok(parts.into_iter().flatten().collect())
}
