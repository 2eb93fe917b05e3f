//! Games that advance together, for a player that is asked on the calling thread.

use std::ops::ControlFlow;

use oware_core::{Monitor, Side};
use oware_engine::{Contender, Player, check_memory};

use crate::{Arena, Encounter, Error, PlayedGame, PlayedPair};

/// A wave has as many games as fit in this.
const WAVE_BYTES: usize = 2 << 30;
const MOST_PAIRS: usize = 256;
/// Each game has its own copy of an outside engine.
const MOST_PAIRS_OF_PROCESSES: usize = 8;

/// A game in progress, with its own copy of each player of its encounter.
struct Seated {
    encounter: Encounter,
    played: PlayedGame,
    players: [Player; 2],
}

fn most_pairs(contender: &Contender) -> usize {
    if contender.is_serial() {
        // It gains nothing from more, and may be slow: its games should end as early as they can.
        1
    } else if contender.is_slow_to_start() {
        MOST_PAIRS_OF_PROCESSES
    } else {
        MOST_PAIRS
    }
}

impl Arena {
    /// If a wave is cut short, its games are saved as they stand, and count for nothing.
    pub(crate) fn play_in_waves(
        &self,
        contenders: &[Contender],
        encounters: &[Encounter],
        game_bytes: usize,
        monitor: &dyn Monitor,
        mut receive: impl FnMut(Encounter, PlayedPair) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let most = contenders.iter().map(most_pairs).min().unwrap_or(MOST_PAIRS);
        let pairs = (WAVE_BYTES / (2 * game_bytes).max(1)).clamp(1, most);
        check_memory(2 * pairs.min(encounters.len()), game_bytes)?;
        for wave in encounters.chunks(pairs) {
            let seat = |&encounter| Side::ALL.map(|seat| self.seat(contenders, encounter, seat));
            let mut games = wave.iter().flat_map(seat).collect::<Result<Vec<_>, _>>()?;
            let outcome = self.play_wave(contenders, &mut games, monitor);
            if outcome.is_err() || monitor.should_stop() {
                let begun = games.iter().filter(|one| one.played.moves != [0; 2]);
                begun.for_each(|one| self.record(contenders, one.encounter, &one.played));
                return outcome;
            }
            for pair in games.as_chunks::<2>().0 {
                let played = pair.each_ref().map(|seated| seated.played.clone());
                if receive(pair[0].encounter, played).is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn seat(
        &self,
        contenders: &[Contender],
        encounter: Encounter,
        seat: Side,
    ) -> Result<Seated, Error> {
        let spawn = |role: usize, side| {
            contenders[encounter.players[role]]
                .spawn_seeded(self.player_seed(encounter.opening, side))
        };
        let played = PlayedGame::new(self.openings.game(encounter.opening), seat);
        Ok(Seated { encounter, played, players: [spawn(0, seat)?, spawn(1, !seat)?] })
    }

    /// Has the contenders take turns at moving in every game that waits for them.
    fn play_wave(
        &self,
        contenders: &[Contender],
        games: &mut [Seated],
        monitor: &dyn Monitor,
    ) -> Result<(), Error> {
        while games.iter().any(|seated| !self.is_finished(&seated.played)) {
            for (index, contender) in contenders.iter().enumerate() {
                let is_due = |Seated { encounter, played, .. }: &&mut Seated| {
                    !self.is_finished(played) && encounter.players[played.role_to_move()] == index
                };
                let mut due = Vec::from_iter(games.iter_mut().filter(is_due));
                let seats = due.iter_mut().map(|Seated { played, players, .. }| {
                    (&mut players[played.role_to_move()], &played.game)
                });
                let moves =
                    contender.act_together(&mut Vec::from_iter(seats), self.threads, monitor)?;
                if monitor.should_stop() {
                    return Ok(());
                }
                for (seated, (reply, took)) in due.into_iter().zip(moves) {
                    seated.played.play(reply, took);
                }
            }
        }
        Ok(())
    }
}
