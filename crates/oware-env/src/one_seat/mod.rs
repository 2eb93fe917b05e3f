//! Many boards on which the caller has one seat, and an [`Opponent`] the other.
//!
//! A step plays the caller's move, and every reply until it is the caller's turn again. The games
//! run in a [`VecEnv`], and each board has its seed as it would there.

mod error;
mod games;
mod league;
mod move_log;
mod replies;
mod snapshot;
mod turns;
mod view;

pub use error::SeatError;
use fearless_simd::dispatch;
use games::{BoardStatus, Games, OpponentId};
pub use league::{Failure, League, Opponent};
use move_log::NO_MOVE;
use oware_core::{Action, ActionSet, Game, Monitor, Position, Side};
pub use snapshot::SavedGames;
pub use turns::{OpponentTurn, Turns};
pub use view::{Ended, SeatView};

use crate::{
    Config, Error, Reset, VecEnv,
    block::EndedLanes,
    lanes::{self, LANES},
    seeds::BoardSeeds,
};

/// How often a start is drawn again if the opponent ends the game before the caller's first move.
const MAX_DRAWS: usize = 100;

/// The caller's part in each game. Fill in the rest with `..Seating::default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seating {
    /// The caller's side, or none to change with every game.
    pub seat: Option<Side>,
    /// Whether an illegal action is an error. Otherwise it forfeits the game.
    pub strict: bool,
    /// The caller's moves after which a game is truncated.
    pub step_limit: Option<u32>,
}

/// A batch of boards with an opponent on each. It has no games until it is [reset](Self::reset).
pub struct OneSeat<O> {
    /// Between calls every lane faces the caller, so its outputs are ours as they stand.
    boards: VecEnv,
    config: Config,
    seating: Seating,
    games: Games,
    /// Every league that a game in progress, or a board's next game, draws from.
    leagues: Vec<League<O>>,
    /// The games that the latest call ended.
    ended: Vec<Ended>,
}

#[allow(clippy::len_without_is_empty, reason = "an environment always has a board")]
impl<O: Opponent> OneSeat<O> {
    /// An environment in which every game draws its opponent from `league`.
    pub fn new(
        boards: usize,
        config: Config,
        seating: Seating,
        league: League<O>,
    ) -> Result<Self, Error> {
        config.validate(boards)?;
        if seating.step_limit == Some(0) {
            let (name, max) = ("the limit on steps", u32::MAX as usize);
            return Err(Error::OutOfRange { name, value: 0, min: 1, max });
        }
        // Starts, ends and limits are handled here, since lanes may sit steps out.
        let Config { variant, threads, seed, .. } = config;
        let plain = Config { variant, threads, ..Config::default() };
        let mut env = Self {
            boards: VecEnv::new(boards, plain)?,
            games: Games::new(boards, variant.rules, BoardSeeds::new(seed)),
            config,
            seating,
            leagues: vec![league],
            ended: Vec::new(),
        };
        (0..boards).for_each(|board| env.freeze(board, BoardStatus::Unready));
        Ok(env)
    }

    /// The number of boards.
    pub fn len(&self) -> usize {
        self.boards.len()
    }

    /// Changes what happens to a finished board.
    pub fn set_reset(&mut self, reset: Reset) {
        self.config.reset = reset;
    }

    /// Restarts the random streams of `board`.
    pub fn seed(&mut self, board: usize, seed: u64) {
        self.games.seed(board, seed, 0);
    }

    /// Has `boards` draw from `league`, each from its next game on.
    pub fn set_league(&mut self, boards: impl IntoIterator<Item = usize>, league: League<O>) {
        let number = self.leagues.len() as u32;
        self.leagues.push(league);
        boards.into_iter().for_each(|board| self.games.states[board].next_league = number);
        self.drop_unused_leagues();
    }

    fn drop_unused_leagues(&mut self) {
        let next = self.games.states.iter_mut().map(|state| &mut state.next_league);
        let mut uses = Vec::from_iter(
            next.chain(self.games.opponents.iter_mut().map(|opponent| &mut opponent.league)),
        );
        let mut is_used = vec![false; self.leagues.len()];
        uses.iter().for_each(|league| is_used[**league as usize] = true);
        let renumber =
            |kept: &mut u32, &used: &bool| Some(std::mem::replace(kept, *kept + u32::from(used)));
        let numbers = Vec::from_iter(is_used.iter().scan(0, renumber));
        uses.iter_mut().for_each(|league| **league = numbers[**league as usize]);
        let mut is_used = is_used.into_iter();
        self.leagues.retain(|_| is_used.next() == Some(true));
    }

    /// The league that the next game on `board` will draw from.
    pub fn league(&self, board: usize) -> &League<O> {
        &self.leagues[self.games.states[board].next_league as usize]
    }

    /// The game on `board`.
    pub fn game(&mut self, board: usize) -> &Game {
        self.games.game(board)
    }

    /// Every board, as the latest step or reset left it.
    pub fn current(&self) -> SeatView<'_> {
        SeatView { boards: &self.boards, games: &self.games, ended: &self.ended }
    }

    /// Starts a new game on every board. `monitor` can break off an opponent's search.
    pub fn reset(&mut self, monitor: &dyn Monitor) -> Result<SeatView<'_>, SeatError> {
        self.reset_where(&vec![true; self.len()], None, monitor)
    }

    /// Starts a new game where `mask` is true, for this once from `positions` if they are given:
    /// one for all boards, or one for each.
    pub fn reset_where(
        &mut self,
        mask: &[bool],
        positions: Option<Vec<Position>>,
        monitor: &dyn Monitor,
    ) -> Result<SeatView<'_>, SeatError> {
        Error::check_length("reset flags", mask.len(), self.len())?;
        let special = positions.is_some().then(|| Config {
            positions,
            opening_plies: 0,
            ..self.config.clone()
        });
        special.iter().try_for_each(|config| config.validate(self.len()))?;
        self.ended.clear();
        self.start_games((0..self.len()).filter(|&board| mask[board]).collect(), special, monitor)?;
        Ok(self.current())
    }

    /// Plays one action on each board, and the replies. If an action is refused, no board moves.
    ///
    /// If an opponent fails or `monitor` breaks it off, the boards that waited for it need a reset.
    pub fn step(
        &mut self,
        actions: &[u8],
        monitor: &dyn Monitor,
    ) -> Result<SeatView<'_>, SeatError> {
        Error::check_length("actions", actions.len(), self.len())?;
        let finished = self.finished_boards()?;
        let forfeits = self.forfeits(actions)?;
        self.ended.clear();
        forfeits.into_iter().for_each(|board| self.end(board, BoardStatus::Forfeited));

        let mut round = actions.to_vec();
        self.boards.idle().for_each(|board| round[board] = NO_MOVE);
        self.advance(round);
        self.reply_in_lanes(monitor)?;
        self.apply_step_limit();

        let restarting = match self.config.reset {
            Reset::SameStep => {
                self.ended.sort_unstable_by_key(|ended| ended.board);
                self.ended.iter().map(|ended| ended.board).collect()
            }
            Reset::NextStep | Reset::Manual => finished,
        };
        self.start_games(restarting, None, monitor)?;
        Ok(self.current())
    }

    /// The boards that wait for this step to reset them.
    fn finished_boards(&self) -> Result<Vec<usize>, SeatError> {
        let check = |board: usize| match self.games.states[board].status {
            BoardStatus::Unready => Err(SeatError::NoGame { board }),
            _ if self.config.reset == Reset::NextStep => Ok(board),
            _ => Err(SeatError::Finished { board }),
        };
        self.boards.idle().map(check).collect()
    }

    /// The boards whose action is illegal.
    fn forfeits(&self, actions: &[u8]) -> Result<Vec<usize>, Error> {
        let Some(first) = self.boards.first_refused(actions) else { return Ok(Vec::new()) };
        let mut forfeits = Vec::new();
        for (board, &number) in actions.iter().enumerate().skip(first) {
            match Action::new(number.into()) {
                _ if !self.boards.is_playing(board) => {}
                Some(action) if self.boards.legal(board).contains(action) => {}
                Some(_) if !self.seating.strict => forfeits.push(board),
                _ => return Err(self.boards.explain(board, number)),
            }
        }
        Ok(forfeits)
    }

    /// Plays an action or [`NO_MOVE`] on each board, and ends the games that are then over.
    fn advance(&mut self, round: Vec<u8>) {
        self.boards.step_unchecked::<false>(&round);
        dispatch!(self.boards.level, _simd => self.games.log.add(round));
        for block in 0..self.boards.blocks.len() {
            let EndedLanes { terminated, repeated } =
                std::mem::take(&mut self.boards.blocks[block].ended);
            for lane in lanes::each(terminated) {
                let board = block * LANES + lane;
                let seen = self.boards.position(board).seen_by(self.games.seats[board]);
                let is_repeat = repeated >> lane & 1 != 0;
                let margin = if is_repeat {
                    seen.repetition_margin(self.config.variant.rules)
                } else {
                    seen.swept_margin()
                };
                self.games.states[board].final_margin = margin.0;
                self.end(board, BoardStatus::Terminated);
            }
        }
        for board in self.at_limit(self.games.log.plies(), self.config.ply_limit) {
            self.end(board, BoardStatus::Truncated);
        }
    }

    fn apply_step_limit(&mut self) {
        let Some(limit) = self.seating.step_limit else { return };
        self.games.steps.iter_mut().for_each(|steps| *steps = steps.saturating_add(1));
        for board in self.at_limit(&self.games.steps, limit) {
            self.end(board, BoardStatus::OutOfSteps);
        }
        // As under Gymnasium's TimeLimit, a game that ends on its last step is truncated too.
        for ended in &mut self.ended {
            ended.truncated |= self.games.steps[ended.board] >= limit;
        }
    }

    /// The boards in play whose count has reached `limit`.
    fn at_limit(&self, counts: &[u32], limit: u32) -> Vec<usize> {
        // Unlike a search, this is vectorised.
        if dispatch!(self.boards.level, _simd => counts.iter().copied().fold(0, u32::max)) < limit {
            return Vec::new();
        }
        (0..self.len())
            .filter(|&board| counts[board] >= limit && self.boards.is_playing(board))
            .collect()
    }

    fn end(&mut self, board: usize, status: BoardStatus) {
        self.freeze(board, status);
        self.ended.push(self.current().describe(board));
    }

    /// Takes `board` out of play, and turns it to face the caller.
    fn freeze(&mut self, board: usize, status: BoardStatus) {
        let (seat, position) = (self.games.seats[board], self.boards.position(board));
        self.games.settle(board, status, position);
        let may_move = position.to_move() == seat
            && !matches!(status, BoardStatus::Terminated | BoardStatus::Forfeited);
        let legal = if may_move { self.boards.legal(board) } else { ActionSet::EMPTY };
        let shown = Position::new(position.seen_by(seat), seat);
        self.boards.edit(board, |block, lane, page| block.freeze(lane, shown, legal, page));
    }

    /// Puts the game of `board` into its lane, history and all, and ends it if it is over.
    fn take_up(&mut self, board: usize) {
        let (seat, game) = (self.games.seats[board], self.games.game(board));
        self.boards.edit(board, |block, lane, page| block.take_up(lane, game, page));
        if let Some(outcome) = game.outcome() {
            self.games.states[board].final_margin = outcome.margin.for_mover(seat).0;
            self.freeze(board, BoardStatus::Terminated);
        } else if self.games.log.plies()[board] >= self.config.ply_limit {
            self.freeze(board, BoardStatus::Truncated);
        }
    }

    /// Starts games on `boards`, and plays each up to the caller's first move.
    fn start_games(
        &mut self,
        mut boards: Vec<usize>,
        special: Option<Config>,
        monitor: &dyn Monitor,
    ) -> Result<(), SeatError> {
        for _ in 0..MAX_DRAWS {
            for &board in &boards {
                let (state, config) =
                    (&self.games.states[board], special.as_ref().unwrap_or(&self.config));
                let start = config.draw_start(board, || state.opening_stream());
                let (league, seat) =
                    (state.next_league, self.seating.seat.unwrap_or(state.seat_by_turns()));
                let member = self.leagues[league as usize].draw(|| state.league_stream());
                self.games.begin(board, start, seat, OpponentId { league, member });
                let legal = start.board().legal_actions(config.variant.rules);
                self.boards.edit(board, |block, lane, page| block.set(lane, start, legal, page));
            }
            self.reply_one_by_one(&boards, monitor)?;
            boards.retain(|&board| !self.boards.is_playing(board));
            if boards.is_empty() {
                return Ok(());
            }
        }
        Err(SeatError::NoFirstMove { board: boards[0], start: self.games.game(boards[0]).start() })
    }
}
