//! Games that advance together, for a player that wants many positions in each call.

use std::{ops::ControlFlow, time::Instant};

use oware_core::{Action, Game, Side};
use oware_search::Monitor;

use crate::{Arena, Contender, Error, Fixture, MatchResult, PlayedGame, PlayedPair, Player};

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

/// A game in progress. Each array has the fixture's first player first.
struct Seated {
    played: PlayedGame,
    entrants: [usize; 2],
    /// The game's own copy of each entrant that is a contender.
    players: [Option<Player>; 2],
}

impl Arena {
    /// Like [`play_match`](Self::play_match), for policies that borrow or have an error type of
    /// their own. Any other can be [a contender](Contender::from_policy).
    pub fn play_batched<E: From<Error>>(
        &self,
        mut entrants: [Entrant<E>; 2],
        monitor: &dyn Monitor,
    ) -> Result<MatchResult, E> {
        self.check()?;
        let mut result = MatchResult::default();
        self.play_in_waves(&mut entrants, &self.match_fixtures(), monitor, |_, pair| {
            result.add(&pair);
            ControlFlow::Continue(())
        })?;
        Ok(result)
    }

    pub(crate) fn play_in_waves<E: From<Error>>(
        &self,
        entrants: &mut [Entrant<E>],
        fixtures: &[Fixture],
        monitor: &dyn Monitor,
        mut receive: impl FnMut(Fixture, PlayedPair) -> ControlFlow<()>,
    ) -> Result<(), E> {
        for wave in fixtures.chunks(pairs_at_once(entrants)) {
            let seats = wave
                .iter()
                .flat_map(|&fixture| Side::ALL.map(|seat| self.seat(entrants, fixture, seat)));
            let mut games = seats.collect::<Result<Vec<_>, _>>()?;
            while games.iter().any(|seated| !self.is_finished(&seated.played.game)) {
                for (index, entrant) in entrants.iter_mut().enumerate() {
                    self.advance(&mut games, index, entrant, monitor)?;
                    if monitor.should_stop() {
                        return Ok(());
                    }
                }
            }
            for (&fixture, pair) in wave.iter().zip(games.as_chunks::<2>().0) {
                if receive(fixture, pair.each_ref().map(|seated| seated.played.clone())).is_break()
                {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn seat<E>(
        &self,
        entrants: &[Entrant<E>],
        fixture: Fixture,
        seat: Side,
    ) -> Result<Seated, Error> {
        let mut players = [None, None];
        for ((chair, index), side) in players.iter_mut().zip(fixture.players).zip([seat, !seat]) {
            if let Entrant::Contender(contender) = entrants[index] {
                chair
                    .insert(contender.spawn()?)
                    .new_game(self.player_seed(fixture.opening, side))?;
            }
        }
        let played = PlayedGame::new(self.openings.game(fixture.opening), seat);
        Ok(Seated { played, entrants: fixture.players, players })
    }

    /// Makes one move in every game where it is the turn of the entrant at `index`.
    fn advance<E: From<Error>>(
        &self,
        games: &mut [Seated],
        index: usize,
        entrant: &mut Entrant<E>,
        monitor: &dyn Monitor,
    ) -> Result<(), E> {
        let is_due = |Seated { played, entrants, .. }: &&mut Seated| {
            !self.is_finished(&played.game) && entrants[played.role_to_move()] == index
        };
        let mut due: Vec<&mut Seated> = games.iter_mut().filter(is_due).collect();
        let moves = match entrant {
            _ if due.is_empty() => Vec::new(),
            Entrant::Policy(policy) => {
                let started = Instant::now();
                let actions =
                    policy(&Vec::from_iter(due.iter().map(|seated| &seated.played.game)))?;
                let each = started.elapsed() / due.len() as u32;
                actions.into_iter().map(|action| (action, each)).collect()
            }
            Entrant::Contender(contender) => {
                let seats = due.iter_mut().filter_map(|Seated { played, players, .. }| {
                    Some((players[played.role_to_move()].as_mut()?, &played.game))
                });
                contender.act_together(&mut Vec::from_iter(seats), self.threads, monitor)?
            }
        };
        if moves.len() != due.len() {
            let problem =
                format!("the policy gave {} actions for {} games", moves.len(), due.len());
            return Err(Error::Setting(problem).into());
        }
        let mut made = due.iter_mut().zip(moves);
        Ok(made.try_for_each(|(seated, (action, took))| seated.played.record(action, took))?)
    }
}

/// As many as fit in a gigabyte, from 8 to 256.
fn pairs_at_once<E>(entrants: &[Entrant<E>]) -> usize {
    let most = |entrant: &Entrant<E>| match entrant {
        Entrant::Contender(outside) if outside.is_slow_to_start() => 0,
        Entrant::Contender(one) => (1 << 30) / (2 * one.memory()).max(1),
        Entrant::Policy(_) => usize::MAX,
    };
    entrants.iter().map(most).min().unwrap_or(0).clamp(8, 256)
}
