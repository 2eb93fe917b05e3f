//! The games and random streams as plain data. The opponents are the caller's to store.

use oware_core::{Game, Side};
use serde::{Deserialize, Serialize};

use super::{Chair, League, OneSeat, Opponent, Status, tables::Table};
use crate::Error;

/// All that decides the future of a [`OneSeat`], given its settings and [leagues](OneSeat::leagues).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SavedGames(Vec<SavedTable>);

/// Version 1 had one opponent and no limit on steps, so it lacks the fields that have defaults.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedTable {
    start: String,
    moves: String,
    is_south: bool,
    seed: u64,
    games_started: u64,
    status: Status,
    #[serde(default)]
    chair: Chair,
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
            let Table { seed, games_started, status, next_league, .. } = self.tables.rest[board];
            let (chair, steps) = (self.tables.chairs[board], self.tables.steps[board]);
            let (is_south, game) =
                (self.tables.seats[board] == Side::South, self.tables.game(board));
            let (start, moves) = (game.start().to_string(), game.notation());
            SavedTable {
                start,
                moves,
                is_south,
                seed,
                games_started,
                status,
                chair,
                next_league,
                steps,
            }
        };
        SavedGames((0..self.boards.len()).map(save).collect())
    }

    /// Carries on as the environment that had these `games` and `leagues`, and the same settings.
    pub fn restore(&mut self, games: &SavedGames, leagues: Vec<League<O>>) -> Result<(), Error> {
        Error::check_length("saved games", games.0.len(), self.len())?;
        let replay = |saved: &SavedTable| {
            let size =
                |league: u32| leagues.get(league as usize).map_or(0, |one| one.members().len());
            if saved.chair.member as usize >= size(saved.chair.league)
                || size(saved.next_league) == 0
            {
                return Err("an opponent is missing".to_owned());
            }
            let start = saved.start.parse().map_err(|error| format!("{error}"))?;
            let mut game = Game::from_position(self.config.rules, start);
            game.play_moves(&saved.moves).map(|()| game).map_err(|error| error.to_string())
        };
        let replayed: Vec<_> =
            games.0.iter().map(replay).collect::<Result<_, _>>().map_err(Error::Snapshot)?;
        self.leagues = leagues;
        self.ended.clear();
        for (board, (saved, game)) in games.0.iter().zip(replayed).enumerate() {
            let (tables, seat) =
                (&mut self.tables, if saved.is_south { Side::South } else { Side::North });
            tables.begin(board, game.start(), seat, saved.chair);
            tables.seed(board, saved.seed, saved.games_started);
            (tables.steps[board], tables.rest[board].next_league) =
                (saved.steps, saved.next_league);
            game.moves().iter().for_each(|made| tables.play(board, made.action));
            self.take_up(board);
            if saved.status != Status::Playing && self.boards.is_playing(board) {
                self.freeze(board, saved.status);
            }
        }
        Ok(())
    }
}
