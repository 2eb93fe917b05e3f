//! Asking the opponents for their moves, and playing them.

use fearless_simd::dispatch;
use oware_core::{Action, ActionSet, Board, Game, Monitor, Move, Observation, Rules, Side, random};

use super::{OneSeat, Opponent, SeatError, Status, Tables, move_log::NO_MOVE};
use crate::{
    Error, VecEnv,
    block::Block,
    lanes::{self, LANES},
};

/// The boards on which one opponent is to move.
pub struct Turns<'a> {
    due: &'a [usize],
    boards: &'a VecEnv,
    tables: &'a mut Tables,
}

/// One of them.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    index: usize,
    boards: &'a VecEnv,
    tables: &'a Tables,
}

impl Turns<'_> {
    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.boards.config().rules
    }

    /// Each turn, by rising board.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Turn<'_>> {
        self.due.iter().map(|&index| Turn { index, boards: self.boards, tables: self.tables })
    }

    /// For each turn, the move that a stream from its seed chooses out of `candidates`.
    ///
    /// # Panics
    /// If there are none.
    #[inline]
    pub fn draw(&self, candidates: impl Fn(Turn) -> ActionSet) -> Vec<Action> {
        // Unless few boards are due, drawing for all of them in vectors is the faster.
        let all = (4 * self.due.len() > self.boards.len())
            .then(|| dispatch!(self.boards.level, _simd => self.tables.first_draws()));
        let draw = |turn: Turn| {
            all.as_ref().map_or_else(|| random::first_draw(turn.seed()), |all| all[turn.index])
        };
        self.iter()
            .map(|turn| candidates(turn).pick(draw(turn)).expect("a turn has a move"))
            .collect()
    }

    /// Each turn's whole game, which is slower to get than its board.
    pub fn games(&mut self) -> Vec<&Game> {
        self.tables.games(self.due)
    }
}

impl Turn<'_> {
    /// Which board of the environment it is.
    pub fn index(self) -> usize {
        self.index
    }

    /// How many games that board has started since it was seeded.
    pub fn game_number(self) -> u64 {
        self.tables.rest[self.index].games_started
    }

    /// The counts, as the opponent sees them.
    #[inline]
    pub fn observation(self) -> Observation {
        self.boards.current().observations()[self.index]
    }

    /// The same, as a board.
    #[inline]
    pub fn board(self) -> Board {
        Board::from_observation(self.observation()).expect("moves conserve seeds")
    }

    /// The legal actions.
    #[inline]
    pub fn legal(self) -> ActionSet {
        self.boards.legal(self.index)
    }

    /// The seed for all that is random in this move.
    #[inline]
    pub fn seed(self) -> u64 {
        self.tables.reply_seed(self.index)
    }
}

impl<O: Opponent> OneSeat<O> {
    /// Lets the opponents move until every game waits for the caller or is over.
    pub(super) fn reply_in_lanes(&mut self, stop: &dyn Monitor) -> Result<(), SeatError> {
        loop {
            let waiting = self.waiting_lanes();
            let mut due = Vec::with_capacity(self.len());
            for (&lanes, first) in waiting.iter().zip((0..).step_by(LANES)) {
                match lanes {
                    u32::MAX => due.extend(first..first + LANES),
                    _ => due.extend(lanes::each(lanes).map(|lane| first + lane)),
                }
            }
            if due.is_empty() {
                return Ok(());
            }
            let mut round = vec![NO_MOVE; self.len()];
            for (&board, action) in due.iter().zip(self.ask(&due, stop)?) {
                round[board] = action.index() as u8;
            }
            // Where there are cycles the players alternate, so every game in play is waiting.
            if self.config.rules.has_cycles() {
                self.advance(round);
                return Ok(());
            }
            self.boards
                .blocks
                .iter_mut()
                .zip(waiting)
                .for_each(|(block, lanes)| block.held = !lanes);
            self.advance(round);
            self.boards.blocks.iter_mut().for_each(|block| block.held = 0);
        }
    }

    /// For each block, the lanes in which the opponent is to move.
    fn waiting_lanes(&self) -> Vec<u32> {
        let waiting = |(block, seats): (&Block, &[Side])| {
            if self.config.rules.has_cycles() {
                return block.playing;
            }
            let turns = block.player.iter().zip(seats);
            block.playing
                & turns.rfold(0, |lanes, (&player, &seat)| {
                    lanes << 1 | u32::from(player != seat as i8)
                })
        };
        self.boards.blocks.iter().zip(self.tables.seats.chunks(LANES)).map(waiting).collect()
    }

    /// Like [`reply_in_lanes`](Self::reply_in_lanes) for just `boards`, which have new games.
    pub(super) fn reply_one_by_one(
        &mut self,
        boards: &[usize],
        stop: &dyn Monitor,
    ) -> Result<(), SeatError> {
        let mut due = boards.to_vec();
        loop {
            let players = self.boards.current().player();
            due.retain(|&board| {
                self.boards.is_playing(board) && players[board] != self.tables.seats[board] as u8
            });
            if due.is_empty() {
                return Ok(());
            }
            for (&board, action) in due.iter().zip(self.ask(&due, stop)?) {
                self.tables.play(board, action);
                self.take_up(board);
            }
        }
    }

    /// A legal move for each of `due`. On failure they leave play, so that the caller never finds
    /// itself moving for the opponent.
    fn ask(&mut self, due: &[usize], stop: &dyn Monitor) -> Result<Vec<Action>, SeatError> {
        let replies = self.ask_each_opponent(due, stop);
        if replies.is_err() {
            due.iter().for_each(|&board| self.freeze(board, Status::Unready));
        }
        replies
    }

    fn ask_each_opponent(
        &mut self,
        due: &[usize],
        stop: &dyn Monitor,
    ) -> Result<Vec<Action>, SeatError> {
        if matches!(&self.leagues[..], [only] if only.members().len() == 1) {
            return self.ask_one_opponent(due, stop);
        }
        let chair = |&board: &usize| self.tables.chairs[board];
        let mut by_chair = due.to_vec();
        by_chair.sort_by_key(chair);
        let groups = Vec::from_iter(by_chair.chunk_by(|a, b| chair(a) == chair(b)));
        let mut replies = vec![Action::ALL[0]; self.len()];
        for group in groups {
            for (&board, action) in group.iter().zip(self.ask_one_opponent(group, stop)?) {
                replies[board] = action;
            }
        }
        Ok(due.iter().map(|&board| replies[board]).collect())
    }

    fn ask_one_opponent(
        &mut self,
        due: &[usize],
        stop: &dyn Monitor,
    ) -> Result<Vec<Action>, SeatError> {
        let chair = self.tables.chairs[due[0]];
        let (opponent, _) = &self.leagues[chair.league as usize].members()[chair.member as usize];
        let mut turns = Turns { due, boards: &self.boards, tables: &mut self.tables };
        let replies = opponent.reply(&mut turns, stop).map_err(SeatError::Opponent)?;
        if stop.should_stop() {
            return Err(SeatError::Stopped);
        }
        Error::check_length("replies", replies.len(), due.len())?;
        for (&board, &action) in due.iter().zip(&replies) {
            if !self.boards.legal(board).contains(action) {
                let position = self.boards.position(board);
                let played = Move { side: position.to_move(), action };
                let reason = position.board().check(self.config.rules, action).unwrap_err();
                return Err(SeatError::IllegalReply { played, position, reason });
            }
        }
        Ok(replies)
    }
}
