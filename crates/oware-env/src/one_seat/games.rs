//! What the lanes don't hold of each board: its seats, its moves and its random streams.

use oware_core::{
    Action, Game, Position, Rules, SEEDS, Side,
    random::{self, Stream},
};
use serde::{Deserialize, Serialize};

use super::move_log::MoveLog;
use crate::seeds::BoardSeeds;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BoardStatus {
    /// Not yet reset, or left waiting for an opponent that failed.
    Unready,
    Playing,
    Terminated,
    /// At the ply limit.
    Truncated,
    Forfeited,
    /// At the limit on the caller's steps.
    OutOfSteps,
}

/// An opponent, by its place among the leagues.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct OpponentId {
    pub league: u32,
    pub member: u32,
}

/// What every step reads has an array of its own, so that a step stays in the cache.
pub struct Games {
    pub log: MoveLog,
    /// The caller's side.
    pub seats: Vec<Side>,
    pub opponents: Vec<OpponentId>,
    /// The caller's moves in this game.
    pub steps: Vec<u32>,
    /// What the seeds of this game's replies descend from.
    game_seeds: Vec<u64>,
    pub states: Vec<BoardState>,
    /// Each game as far as it has been asked for. Most opponents need only the board.
    replayed: Vec<Game>,
}

/// What is needed only as a game starts or ends.
pub struct BoardState {
    pub seed: u64,
    pub games_started: u64,
    pub next_league: u32,
    pub status: BoardStatus,
    /// For the caller, once the game is out of play.
    pub final_margin: i8,
    /// Where the game started, until it has been asked for.
    unread_start: Option<Position>,
}

impl BoardState {
    /// Draws the next game's opening.
    pub fn opening_stream(&self) -> Stream {
        random::stream(self.seed, &[self.games_started])
    }

    /// Draws the next game's opponent. No ply has this number.
    pub fn league_stream(&self) -> Stream {
        random::stream(self.seed, &[self.games_started, u64::MAX])
    }

    /// The next game's seat, if seats alternate.
    pub fn seat_by_turns(&self) -> Side {
        Side::ALL[(self.seed.wrapping_add(self.games_started) % 2) as usize]
    }
}

impl Games {
    pub fn new(boards: usize, rules: Rules, seeds: BoardSeeds) -> Self {
        let state = |board| BoardState {
            seed: seeds.of(board),
            games_started: 0,
            next_league: 0,
            status: BoardStatus::Unready,
            final_margin: 0,
            unread_start: None,
        };
        Self {
            log: MoveLog::new(boards),
            seats: vec![Side::South; boards],
            opponents: vec![OpponentId::default(); boards],
            steps: vec![0; boards],
            game_seeds: vec![0; boards],
            states: (0..boards).map(state).collect(),
            replayed: vec![Game::new(rules); boards],
        }
    }

    /// Puts the random streams of `board` where they are once it has started so many games.
    pub fn seed(&mut self, board: usize, seed: u64, games_started: u64) {
        (self.states[board].seed, self.states[board].games_started) = (seed, games_started);
        self.game_seeds[board] = random::derive_seed(seed, &[games_started]);
    }

    /// Seeds the opponent's next move.
    #[inline]
    pub fn reply_seed(&self, board: usize) -> u64 {
        random::descend(self.game_seeds[board], self.log.plies()[board].into())
    }

    /// The first draw from each board's [`reply_seed`](Self::reply_seed).
    #[inline(always)]
    pub fn first_draws(&self) -> Vec<u32> {
        let mut draws = vec![0; self.seats.len()];
        for ((draw, &seed), &plies) in draws.iter_mut().zip(&self.game_seeds).zip(self.log.plies())
        {
            *draw = random::first_draw(random::descend(seed, plies.into()));
        }
        draws
    }

    pub fn begin(&mut self, board: usize, start: Position, seat: Side, opponent: OpponentId) {
        let state = &mut self.states[board];
        (state.status, state.unread_start) = (BoardStatus::Playing, Some(start));
        let (seed, games_started) = (state.seed, state.games_started.wrapping_add(1));
        (self.seats[board], self.opponents[board], self.steps[board]) = (seat, opponent, 0);
        self.seed(board, seed, games_started);
        self.log.restart(board, 0);
    }

    /// Leaves play in `position`. The margin of a game that the rules ended is already noted.
    pub fn settle(&mut self, board: usize, status: BoardStatus, position: Position) {
        let (state, seen) = (&mut self.states[board], position.seen_by(self.seats[board]));
        state.status = status;
        state.final_margin = match status {
            BoardStatus::Terminated => state.final_margin,
            BoardStatus::Truncated => seen.swept_margin().0,
            BoardStatus::Forfeited => -(SEEDS as i8),
            BoardStatus::Unready | BoardStatus::Playing | BoardStatus::OutOfSteps => {
                seen.store_margin().0
            }
        };
    }

    /// The game on `board`, with the moves played that it still lacked.
    pub fn game(&mut self, board: usize) -> &Game {
        let game = &mut self.replayed[board];
        if let Some(start) = self.states[board].unread_start.take() {
            game.restart(start);
        }
        for action in self.log.read(board) {
            game.play(Action::ALL[usize::from(action)]);
        }
        game
    }

    /// Adds a legal move to the game on just `board`.
    pub fn play(&mut self, board: usize, action: Action) {
        let plies = self.game(board).moves().len() as u32;
        self.replayed[board].play(action);
        self.log.restart(board, plies + 1);
    }

    /// The [`game`](Self::game) on each of `boards`.
    pub fn games(&mut self, boards: &[usize]) -> Vec<&Game> {
        boards.iter().for_each(|&board| _ = self.game(board));
        boards.iter().map(|&board| &self.replayed[board]).collect()
    }
}
