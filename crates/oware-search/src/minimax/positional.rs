//! The strong classical search: a fitted evaluation, null windows, reductions and pruning.

use oware_core::{
    Action, ActionSet, Board, History, Rules, SHORTEST_CYCLE, Score, Transition, Turn,
};

use super::{
    DECISIVE, INFINITY, Root, Searcher, Value, WIN, final_value,
    moves::Moves,
    shared::Shared,
    transposition::{Bound, TranspositionTable},
};
use crate::{budget::Clock, pattern};

/// A position this far above beta, for each ply to go, is not searched.
const FUTILITY_MARGIN: Value = 100;
const FUTILITY_DEPTH: u32 = 4;
const MERIT_LIMIT: i32 = 1 << 13;

#[derive(Clone, Copy)]
struct Place {
    ply: u32,
    /// The plies since the last capture.
    quiet: usize,
}

impl Place {
    /// Whether a position before this one could come back by `ply`.
    #[inline]
    fn could_repeat(self, ply: Value) -> bool {
        self.quiet > 0 && self.quiet as Value + ply - self.ply as Value >= SHORTEST_CYCLE as Value
    }
}

pub struct Positional<'a, const RULES: usize> {
    shared: Shared<'a>,
    history: &'a mut History,
    clock: Clock<'a>,
    /// How well a move has done lately, by the parity of its ply, its pit and its seeds.
    merit: [[[i32; 16]; 6]; 2],
    repetitions: u64,
    reached_horizon: bool,
}

impl<'a, const RULES: usize> Positional<'a, RULES> {
    const RULES: Rules = Rules::ALL[RULES];

    pub fn new(shared: Shared<'a>, history: &'a mut History, clock: Clock<'a>) -> Self {
        Self {
            shared,
            history,
            clock,
            merit: [[[0; 16]; 6]; 2],
            repetitions: 0,
            reached_horizon: false,
        }
    }

    /// The value of a move for its mover, with `depth` plies to go after it.
    #[inline(always)]
    fn after(
        &mut self,
        from: Place,
        next: Transition,
        depth: u32,
        alpha: Value,
        beta: Value,
    ) -> Value {
        let quiet = if next.captured == 0 && Self::RULES.has_cycles() { from.quiet + 1 } else { 0 };
        let place = Place { ply: from.ply + 1, quiet };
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
            return final_value(board.swept_margin(), place.ply);
        }
        if place.quiet == 0
            && let Some(proven) = self.shared.proven(board, place.ply)
        {
            return proven;
        }
        if depth == 0 || (depth <= FUTILITY_DEPTH && beta - alpha == 1 && beta.abs() < DECISIVE) {
            let standing = pattern::evaluate(Self::RULES, board);
            if depth == 0 || standing - FUTILITY_MARGIN * depth as Value >= beta {
                self.reached_horizon = true;
                return standing;
            }
        }
        self.branch(board, legal, place, depth, alpha, beta)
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
        if let Some(entry) =
            entry.filter(|entry| u32::from(entry.depth) >= depth && beta - alpha == 1)
            && let Some(value) = entry.cutoff(place.ply, alpha, beta)
            // A stored win may lead through a position that this line has had, and so not be one.
            && (value.abs() < DECISIVE || !place.could_repeat(WIN - value.abs()))
        {
            self.reached_horizon = true;
            return value;
        }

        let merit = |action| {
            MERIT_LIMIT
                + self.merit[place.ply as usize % 2][Action::index(action)][pile(board, action)]
        };
        let mut moves =
            Moves::new(Self::RULES, board, legal, entry.map(|entry| entry.action), merit);
        let repetitions_before = self.repetitions;
        let (mut best, mut best_action) = (-INFINITY, Action::ALL[0]);
        self.history.push(board);
        let shared = self.shared;
        let moves = std::iter::from_fn(|| moves.next(|board| shared.is_claimed(board, depth)));
        for (tried, (action, next)) in moves.enumerate() {
            let search = || self.scout(place, next, depth, tried, alpha.max(best), beta);
            let value = shared.claiming(next.board, depth, search);
            if value > best {
                (best, best_action) = (value, action);
            }
            if next.captured == 0 && (best >= beta || tried == 0) {
                let bonus = (depth * depth).min(400) as i32 * if best >= beta { 4 } else { -2 };
                let merit =
                    &mut self.merit[place.ply as usize % 2][action.index()][pile(board, action)];
                *merit += bonus - *merit * bonus.abs() / MERIT_LIMIT;
            }
            if best >= beta {
                break;
            }
        }
        self.history.pop();
        if uses_table && !self.clock.expired() {
            // An estimate may lean on another line's repetitions, but a proof may not.
            let is_sound = best.abs() < DECISIVE || self.repetitions == repetitions_before;
            let bound = if is_sound { Bound::of(best, alpha, beta) } else { Bound::Unknown };
            self.shared.table.put(board, place.ply, depth, best, bound, best_action);
        }
        best
    }

    /// Searches a move after `tried` others, cheaply at first, and in full only if it might be best.
    #[inline(always)]
    fn scout(
        &mut self,
        place: Place,
        next: Transition,
        depth: u32,
        tried: usize,
        alpha: Value,
        beta: Value,
    ) -> Value {
        let is_late = tried > 0 && depth >= 3 && next.captured == 0;
        let reduction = if is_late {
            1 + u32::from(tried > 1 && depth >= 5) + u32::from(depth >= 10)
        } else {
            0
        };
        let (mut to_go, mut ceiling) =
            (depth - 1 - reduction, if tried == 0 { beta } else { alpha + 1 });
        loop {
            let value = self.after(place, next, to_go, alpha, ceiling);
            if value <= alpha {
                return value;
            } else if to_go < depth - 1 {
                to_go = depth - 1;
            } else if ceiling < beta && value < beta {
                ceiling = beta;
            } else {
                return value;
            }
        }
    }
}

#[inline(always)]
fn pile(board: Board, action: Action) -> usize {
    usize::from(board.seeds(action)).min(15)
}

impl<const RULES: usize> Searcher for Positional<'_, RULES> {
    const SURE_WIN: f32 = 2.0 * pattern::SCALE;

    fn score(value: Value) -> Score {
        Score { value: Some((value as f32 / pattern::SCALE / 2.0).tanh()), ..Score::default() }
    }

    fn try_move(&mut self, root: &Root, action: Action, depth: u32, alpha: Value) -> Value {
        let place = Place { ply: 0, quiet: self.history.quiet_at_root() };
        let next = root.game.board().play_unchecked(Self::RULES, action);
        self.scout(place, next, depth, usize::from(alpha > -INFINITY), alpha, INFINITY)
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

#[cfg(test)]
mod tests {
    use oware_core::{Game, Unwatched};

    use super::*;
    use crate::Budget;

    #[test]
    fn a_stored_win_counts_only_where_no_repetition_could_spoil_it() {
        let (mut table, mut history) = (TranspositionTable::default(), History::default());
        table.begin(8);
        history.set_root(&Game::new(Rules::Oware));
        let mut is_believed = |quiet: usize, plies_to_win: Value| {
            table.put(Board::START, 0, 50, WIN - plies_to_win, Bound::AtLeast, Action::ALL[0]);
            let shared = Shared { table: &table, endgames: None, claims: &[] };
            let clock = Clock::start(Budget::default(), &Unwatched, 1000);
            let mut search = Positional::<0>::new(shared, &mut history, clock);
            search.visit(Board::START, Place { ply: 0, quiet }, 5, 0, 1) >= DECISIVE
        };
        assert!(is_believed(0, 30) && is_believed(3, 8));
        assert!(!is_believed(3, 9) && !is_believed(1, 30));
    }
}
