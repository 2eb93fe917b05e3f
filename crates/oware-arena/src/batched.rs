//! Matches for a policy that wants many positions in each call, such as one written in Python.

use std::time::Instant;

use oware_core::{Action, Game, Side};
use oware_search::Monitor;

use crate::{Arena, Contender, Error, MatchResult, PlayedGame, Player, parallel};

/// Chooses a move in each of the games that it is given.
pub type BatchPolicy<'a, E> = Box<dyn FnMut(&[&Game]) -> Result<Vec<Action>, E> + 'a>;

/// One side of a batched match.
#[non_exhaustive]
pub enum Entrant<'a, E> {
    /// A player that gets the seeds and the memory it would get in any other match.
    Contender(&'a Contender),
    /// A policy, called on the calling thread.
    Policy(BatchPolicy<'a, E>),
}

/// A game in progress, and its own copy of each entrant that is a contender.
struct Seated {
    played: PlayedGame,
    players: [Option<Player>; 2],
}

impl Arena {
    /// Like [`play_match`](Self::play_match), but many games advance together.
    pub fn play_batched<E: From<Error>>(
        &self,
        mut entrants: [Entrant<E>; 2],
        monitor: &dyn Monitor,
    ) -> Result<MatchResult, E> {
        let is_heavy = |entrant: &Entrant<E>| matches!(entrant, Entrant::Contender(contender) if contender.is_heavy());
        let pairs_at_once = if entrants.iter().any(is_heavy) { 8 } else { 256 };
        let (mut result, openings) =
            (MatchResult::default(), Vec::from_iter(0..self.openings.count()));
        for wave in openings.chunks(pairs_at_once) {
            let seats = wave
                .iter()
                .flat_map(|&opening| Side::ALL.map(|seat| self.seat(&entrants, opening, seat)));
            let mut games = seats.collect::<Result<Vec<_>, _>>()?;
            while games.iter().any(|seated| !self.is_finished(&seated.played.game)) {
                for (role, entrant) in entrants.iter_mut().enumerate() {
                    self.advance(&mut games, role, entrant, monitor)?;
                    if monitor.should_stop() {
                        return Ok(result);
                    }
                }
            }
            for pair in games.as_chunks::<2>().0 {
                result.add(&pair.each_ref().map(|seated| seated.played.clone()));
            }
        }
        Ok(result)
    }

    fn seat<E>(
        &self,
        entrants: &[Entrant<E>; 2],
        opening: usize,
        seat: Side,
    ) -> Result<Seated, Error> {
        let mut players = [None, None];
        for ((chair, entrant), side) in players.iter_mut().zip(entrants).zip([seat, !seat]) {
            if let Entrant::Contender(contender) = entrant {
                chair.insert(contender.spawn()?).new_game(self.player_seed(opening, side))?;
            }
        }
        Ok(Seated { played: PlayedGame::new(self.openings.game(opening), seat), players })
    }

    /// Makes one move in every game where it is the turn of `role`.
    fn advance<E: From<Error>>(
        &self,
        games: &mut [Seated],
        role: usize,
        entrant: &mut Entrant<E>,
        monitor: &dyn Monitor,
    ) -> Result<(), E> {
        let is_due = |seated: &&mut Seated| {
            !self.is_finished(&seated.played.game) && seated.played.role_to_move() == role
        };
        let mut due: Vec<&mut Seated> = games.iter_mut().filter(is_due).collect();
        match entrant {
            Entrant::Policy(_) if due.is_empty() => {}
            Entrant::Policy(policy) => {
                let started = Instant::now();
                let actions =
                    policy(&due.iter().map(|seated| &seated.played.game).collect::<Vec<_>>())?;
                if actions.len() != due.len() {
                    return Err(Error::Setting(format!(
                        "the policy gave {} actions for {} games",
                        actions.len(),
                        due.len()
                    ))
                    .into());
                }
                let each = started.elapsed() / due.len() as u32;
                due.iter_mut()
                    .zip(actions)
                    .try_for_each(|(seated, action)| seated.played.record(action, each))?;
            }
            Entrant::Contender(_) => {
                parallel::for_each(&mut due, self.threads, monitor, |seated, monitor| {
                    let (Some(player), started) = (&mut seated.players[role], Instant::now())
                    else {
                        return Ok(());
                    };
                    let action = player.act(&seated.played.game, monitor)?;
                    seated.played.record(action, started.elapsed())
                })?
            }
        }
        Ok(())
    }
}
