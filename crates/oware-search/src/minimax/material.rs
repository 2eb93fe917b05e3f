//! The measuring stick: alpha-beta on the store difference, equal in value to plain minimax.

use oware_core::{Action, ActionSet, Board, History, Rules, Score, Transition, Turn};

use super::{
    INFINITY, Root, Searcher, Value, final_value,
    moves::Moves,
    shared::Shared,
    transposition::{Bound, TranspositionTable},
};
use crate::budget::Clock;

/// Where a node stands in the line being searched.
#[derive(Clone, Copy)]
struct Place {
    ply: u32,
    /// The plies since the last capture.
    quiet: usize,
    /// The pits that the mover, and the opponent, have played since the last capture within this
    /// search. The root's move is left out: every line shares the root.
    played: [u8; 2],
}

impl Place {
    /// Whether a position earlier in this line could come back within `depth` plies, in which case
    /// a value found along another line may not hold. A cycle plays all twelve pits.
    #[inline]
    fn line_can_matter(self, depth: u32) -> bool {
        let [own, other] = self.played.map(|pits| 6 - pits.count_ones());
        other < 6 && own <= depth.div_ceil(2) && other <= depth / 2
    }
}

pub struct Material<'a, const RULES: usize> {
    shared: Shared<'a>,
    history: &'a mut History,
    clock: Clock<'a>,
    repetitions: u64,
    /// Whether any line was cut short, so that a deeper search could find more.
    reached_horizon: bool,
}

impl<'a, const RULES: usize> Material<'a, RULES> {
    const RULES: Rules = Rules::ALL[RULES];

    pub fn new(shared: Shared<'a>, history: &'a mut History, clock: Clock<'a>) -> Self {
        Self { shared, history, clock, repetitions: 0, reached_horizon: false }
    }

    /// The value of a move for its mover, with `depth` plies to go after it.
    #[inline(always)]
    fn after(
        &mut self,
        from: Place,
        action: Action,
        next: Transition,
        depth: u32,
        alpha: Value,
        beta: Value,
    ) -> Value {
        let mut place = Place { ply: from.ply + 1, quiet: 0, played: [0; 2] };
        if next.captured == 0 && Self::RULES.has_cycles() {
            place.quiet = from.quiet + 1;
            if from.ply > 0 {
                place.played = [from.played[1], from.played[0] | 1 << action.index()];
            }
        }
        match next.turn {
            Turn::Passes => -self.visit(next.board, place, depth, -beta, -alpha),
            Turn::Stays => self.visit(next.board, place, depth, alpha, beta),
        }
    }

    #[inline(always)]
    fn visit(
        &mut self,
        board: Board,
        place: Place,
        depth: u32,
        alpha: Value,
        beta: Value,
    ) -> Value {
        if !self.clock.tick() {
            return 0;
        }
        if self.history.repeats(board, place.quiet) {
            self.repetitions += 1;
            return final_value(board.repetition_margin(Self::RULES), place.ply);
        }
        let legal = board.legal_actions(Self::RULES);
        if legal.is_empty() {
            final_value(board.swept_margin(), place.ply)
        } else if place.quiet == 0
            && let Some(proven) = self.shared.proven(board, place.ply)
        {
            proven
        } else if depth == 0 {
            self.reached_horizon = true;
            Value::from(board.store_margin().0)
        } else {
            self.branch(board, legal, place, depth, alpha, beta)
        }
    }

    fn branch(
        &mut self,
        board: Board,
        legal: ActionSet,
        place: Place,
        depth: u32,
        alpha: Value,
        beta: Value,
    ) -> Value {
        // Next to the horizon a look-up costs more than it saves.
        let uses_table = depth > 1;
        let entry = if uses_table { self.shared.table.get(board) } else { None };
        let entry = entry.filter(|entry| entry.generation == self.shared.table.generation);
        if let Some(entry) = entry.filter(|entry| u32::from(entry.depth) == depth)
            && !place.line_can_matter(depth)
            && let Some(value) = entry.cutoff(place.ply, alpha, beta)
        {
            self.reached_horizon = true;
            return value;
        }

        let repetitions_before = self.repetitions;
        let (mut best, mut best_action) = (-INFINITY, Action::ALL[0]);
        self.history.push(board);
        let (shared, hint) = (self.shared, entry.map(|entry| entry.action));
        let mut moves = Moves::new(Self::RULES, board, legal, hint, |_| 0);
        while let Some((action, next)) = moves.next(|board| shared.is_claimed(board, depth)) {
            let search = || self.after(place, action, next, depth - 1, alpha.max(best), beta);
            let value = shared.claiming(next.board, depth, search);
            if value > best {
                (best, best_action) = (value, action);
                if best >= beta {
                    break;
                }
            }
        }
        self.history.pop();
        if uses_table && !self.clock.expired() {
            let path_free = self.repetitions == repetitions_before;
            let bound = if path_free { Bound::of(best, alpha, beta) } else { Bound::Unknown };
            self.shared.table.put(board, place.ply, depth, best, bound, best_action);
        }
        best
    }
}

impl<const RULES: usize> Searcher for Material<'_, RULES> {
    const SURE_WIN: f32 = 10.0;

    fn score(value: Value) -> Score {
        Score { margin: Some(value as f32), ..Score::default() }
    }

    fn try_move(&mut self, root: &Root, action: Action, depth: u32, alpha: Value) -> Value {
        let place = Place { ply: 0, quiet: self.history.quiet_at_root(), played: [0; 2] };
        let next = root.game.board().play_unchecked(Self::RULES, action);
        self.after(place, action, next, depth - 1, alpha, INFINITY)
    }

    fn take_horizon_flag(&mut self) -> bool {
        std::mem::take(&mut self.reached_horizon)
    }

    fn clock(&self) -> &Clock<'_> {
        &self.clock
    }

    fn table(&self) -> &TranspositionTable {
        self.shared.table
    }
}
