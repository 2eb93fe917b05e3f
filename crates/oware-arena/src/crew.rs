//! One contender moving in many unrelated games at once.

use std::sync::{Mutex, PoisonError};

use oware_core::{Action, Game};
use oware_env::workers;
use oware_search::Monitor;

use crate::{Contender, Error, Player, parallel};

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
        // A move without a search takes nanoseconds, so only thousands of them are worth a thread.
        let even_share = games.len().div_ceil(8 * workers::thread_count(self.threads)).max(1);
        let share = if self.contender.searches() { even_share } else { even_share.max(8192) };
        let mut actions = vec![Action::ALL[0]; games.len()];
        let mut shares: Vec<_> = games.chunks(share).zip(actions.chunks_mut(share)).collect();
        parallel::for_each(&mut shares, self.threads, monitor, |(games, actions), monitor| {
            self.with_player(|player| {
                let searches = self.contender.searches();
                for (&(game, seed), action) in games.iter().zip(actions.iter_mut()) {
                    *action = if searches && monitor.should_stop() {
                        game.legal_actions().into_iter().next().ok_or(Error::GameOver)?
                    } else {
                        player.new_game(seed)?;
                        player.act(game, monitor)?
                    };
                }
                Ok(())
            })
        })?;
        Ok(actions)
    }
}
