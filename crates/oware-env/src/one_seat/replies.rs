//! Asking the opponents for their moves, and playing them.

use oware_core::{Action, Monitor, Move, Side};

use super::{BoardStatus, OneSeat, Opponent, SeatError, Turns, move_log::NO_MOVE};
use crate::{
    Error,
    block::Block,
    lanes::{self, LANES, LaneSet},
};

impl<O: Opponent> OneSeat<O> {
    /// Lets the opponents move until every game waits for the caller or is over.
    pub(super) fn reply_in_lanes(&mut self, monitor: &dyn Monitor) -> Result<(), SeatError> {
        loop {
            let waiting = self.waiting_lanes();
            let mut due = Vec::with_capacity(self.len());
            for (&lanes, first) in waiting.iter().zip((0..).step_by(LANES)) {
                lanes::runs(lanes).for_each(|run| due.extend(first + run.start..first + run.end));
            }
            if due.is_empty() {
                return Ok(());
            }
            let mut round = vec![NO_MOVE; self.len()];
            let replies = self.ask(&due, monitor)?;
            for (&board, action) in due.iter().zip(&replies) {
                round[board] = action.index() as u8;
            }
            // Where there are cycles every game in play has replied, and vectors can clear them all.
            if !self.config.variant.rules.has_cycles()
                || self.boards.first_refused(&round).is_some()
            {
                self.check(&due, &replies)?;
            }
            // Where there are cycles the players alternate, so every game in play is waiting.
            if self.config.variant.rules.has_cycles() {
                self.advance(round);
                return Ok(());
            }
            for (block, lanes) in self.boards.blocks.iter_mut().zip(waiting) {
                block.held = !lanes;
            }
            self.advance(round);
            self.boards.blocks.iter_mut().for_each(|block| block.held = 0);
        }
    }

    /// For each block, the lanes in which the opponent is to move.
    fn waiting_lanes(&self) -> Vec<LaneSet> {
        let waiting = |(block, seats): (&Block, &[Side])| {
            if self.config.variant.rules.has_cycles() {
                return block.playing;
            }
            let turns = block.player.iter().zip(seats);
            block.playing
                & turns.rfold(0, |lanes, (&player, &seat)| {
                    lanes << 1 | LaneSet::from(player != seat as i8)
                })
        };
        self.boards.blocks.iter().zip(self.games.seats.chunks(LANES)).map(waiting).collect()
    }

    /// Like [`reply_in_lanes`](Self::reply_in_lanes) for just `boards`, which have new games.
    pub(super) fn reply_one_by_one(
        &mut self,
        boards: &[usize],
        monitor: &dyn Monitor,
    ) -> Result<(), SeatError> {
        let mut due = boards.to_vec();
        loop {
            let players = self.boards.current().player();
            due.retain(|&board| {
                self.boards.is_playing(board) && players[board] != self.games.seats[board] as u8
            });
            if due.is_empty() {
                return Ok(());
            }
            let replies = self.ask(&due, monitor)?;
            self.check(&due, &replies)?;
            for (&board, action) in due.iter().zip(replies) {
                self.games.play(board, action);
                self.take_up(board);
            }
        }
    }

    /// A move for each of `due`, still to be [checked](Self::check).
    fn ask(&mut self, due: &[usize], monitor: &dyn Monitor) -> Result<Vec<Action>, SeatError> {
        self.ask_each(due, monitor).inspect_err(|_| self.abandon(due))
    }

    fn check(&mut self, due: &[usize], replies: &[Action]) -> Result<(), SeatError> {
        let is_illegal = |&(&board, &action): &_| !self.boards.legal(board).contains(action);
        let Some((&board, &action)) = due.iter().zip(replies).find(is_illegal) else {
            return Ok(());
        };
        let position = self.boards.position(board);
        let played = Move { side: position.to_move(), action };
        let reason = position.board().check(self.config.variant.rules, action).unwrap_err();
        self.abandon(due);
        Err(SeatError::IllegalReply { played, position, reason })
    }

    /// Takes boards whose opponent failed out of play, so that the caller never finds itself moving for it.
    fn abandon(&mut self, boards: &[usize]) {
        boards.iter().for_each(|&board| self.freeze(board, BoardStatus::Unready));
    }

    fn ask_each(&mut self, due: &[usize], monitor: &dyn Monitor) -> Result<Vec<Action>, SeatError> {
        if matches!(&self.leagues[..], [only] if only.members().len() == 1) {
            return self.ask_one(due, monitor);
        }
        let opponent = |&board: &usize| self.games.opponents[board];
        let mut by_opponent = due.to_vec();
        by_opponent.sort_by_key(opponent);
        let groups = Vec::from_iter(by_opponent.chunk_by(|a, b| opponent(a) == opponent(b)));
        let mut replies = vec![Action::ALL[0]; self.len()];
        for group in groups {
            for (&board, action) in group.iter().zip(self.ask_one(group, monitor)?) {
                replies[board] = action;
            }
        }
        Ok(due.iter().map(|&board| replies[board]).collect())
    }

    fn ask_one(&mut self, due: &[usize], monitor: &dyn Monitor) -> Result<Vec<Action>, SeatError> {
        let id = self.games.opponents[due[0]];
        let (opponent, _) = &self.leagues[id.league as usize].members()[id.member as usize];
        let mut turns = Turns { due, boards: &self.boards, games: &mut self.games };
        let replies = opponent.reply(&mut turns, monitor).map_err(SeatError::Opponent)?;
        if monitor.should_stop() {
            return Err(SeatError::Stopped);
        }
        Error::check_length("replies", replies.len(), due.len())?;
        Ok(replies)
    }
}
