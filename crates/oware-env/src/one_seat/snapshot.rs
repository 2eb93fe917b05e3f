//! The games and random streams as plain data. The opponents are the caller's to store.

use oware_core::{Game, Side};
use serde::{Deserialize, Serialize};

use super::{BoardStatus, League, OneSeat, Opponent, OpponentId};
use crate::Error;

/// All that decides the future of a [`OneSeat`], given its settings and [leagues](OneSeat::leagues).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SavedGames(Vec<SavedGame>);

/// Version 1 had one opponent and no limit on steps, so it lacks the fields that have defaults.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedGame {
    start: String,
    moves: String,
    is_south: bool,
    seed: u64,
    games_started: u64,
    status: BoardStatus,
    #[serde(default, rename = "chair")]
    opponent: OpponentId,
    #[serde(default)]
    next_league: u32,
    #[serde(default)]
    steps: u32,
}

impl<O: Opponent> OneSeat<O> {
    /// The leagues of the games in progress, and of those to come.
    pub fn leagues(&self) -> &[League<O>] {
        &self.leagues
    }

    /// The games and the random streams.
    pub fn save(&mut self) -> SavedGames {
        let save = |board: usize| {
            let game = self.games.game(board);
            let (start, moves) = (game.start().to_string(), game.notation());
            let state = &self.games.states[board];
            SavedGame {
                start,
                moves,
                is_south: self.games.seats[board] == Side::South,
                seed: state.seed,
                games_started: state.games_started,
                status: state.status,
                opponent: self.games.opponents[board],
                next_league: state.next_league,
                steps: self.games.steps[board],
            }
        };
        SavedGames((0..self.boards.len()).map(save).collect())
    }

    /// Carries on as the environment that had the `saved` games, `leagues` and these settings.
    pub fn restore(&mut self, saved: &SavedGames, leagues: Vec<League<O>>) -> Result<(), Error> {
        Error::check_length("saved games", saved.0.len(), self.len())?;
        let replay = |saved: &SavedGame| {
            let size =
                |league: u32| leagues.get(league as usize).map_or(0, |one| one.members().len());
            if saved.opponent.member as usize >= size(saved.opponent.league)
                || size(saved.next_league) == 0
            {
                return Err("an opponent is missing".to_owned());
            }
            let start = saved.start.parse().map_err(|error| format!("{error}"))?;
            let mut game = Game::from_position(self.config.variant.rules, start);
            game.play_moves(&saved.moves).map(|()| game).map_err(|error| error.to_string())
        };
        let replayed: Vec<_> =
            saved.0.iter().map(replay).collect::<Result<_, _>>().map_err(Error::Snapshot)?;
        self.leagues = leagues;
        self.ended.clear();
        for (board, (saved, game)) in saved.0.iter().zip(replayed).enumerate() {
            let (games, seat) =
                (&mut self.games, if saved.is_south { Side::South } else { Side::North });
            games.begin(board, game.start(), seat, saved.opponent);
            games.seed(board, saved.seed, saved.games_started);
            (games.steps[board], games.states[board].next_league) =
                (saved.steps, saved.next_league);
            game.moves().iter().for_each(|made| games.play(board, made.action));
            self.take_up(board);
            if saved.status != BoardStatus::Playing && self.boards.is_playing(board) {
                self.freeze(board, saved.status);
            }
        }
        Ok(())
    }
}
