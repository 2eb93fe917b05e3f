//! What an endgame table makes certain of a game, once its history counts.
//!
//! A table's values are for boards with no history. Its stored moves collect them without ever
//! repeating a position of their own, but they may run into one that the game had before, which ends
//! it. So wherever such a position lies in the way, a [`Prover`] looks for a way round it.

use std::cell::OnceCell;

use oware_core::{
    Action, ActionSet, Game, Line, Monitor, Position, Rules, SEEDS, Score, Side, Verdict,
};
use oware_endgame::{Bounds, Table, is_exact};

use crate::{
    Budget,
    budget::Clock,
    prover::{self, Goal, Hint, Prover, Undecided},
};

/// The most positions in one proof of an exact margin. The 1-seed game has fewer.
const THOROUGH: u64 = 3_000_000;
/// The same for a mere bound, and for the result that a player asks about at every move.
const QUICK: u64 = 100_000;
const POLL_INTERVAL: u64 = 1024;

/// A table's word on the current position of a game, and on each of its moves. All bounds are on the
/// mover's final margin, and hold whatever the history.
///
/// Under `bantumi` and `awari-oracle` they meet, unless a proof would take millions of positions or
/// the monitor stops it. Afterwards, [`Table::check`] says whether it met any damage.
pub struct Certainty<'a> {
    table: &'a Table,
    game: &'a Game,
    monitor: &'a dyn Monitor,
    prover: OnceCell<Prover>,
    results: [OnceCell<Bounds>; 6],
    /// What the table says of the positions that could come back, from the current one backwards.
    past: Vec<(Position, Bounds)>,
}

impl<'a> Certainty<'a> {
    /// Asks `table` about `game`. A table for other rules knows nothing.
    pub fn new(table: &'a Table, game: &'a Game, monitor: &'a dyn Monitor) -> Self {
        let judged = prover::past(game).map_while(|one| Some((one, table.bounds(one.board())?)));
        Self {
            table,
            game,
            monitor,
            prover: OnceCell::new(),
            results: Default::default(),
            past: judged.collect(),
        }
    }

    /// The bounds after `action`, if it is legal and leads to a board of the table.
    pub fn after(&self, action: Action) -> Option<Bounds> {
        match is_exact(self.game.rules()) {
            true => self.bounds(action, |_| true, THOROUGH),
            // Each side keeps whole seeds, so every margin is even.
            false => self.bounds(action, |margin| margin % 2 == 0, QUICK),
        }
    }

    /// The bounds of the position, if it is in the table, and a move that gets the lower one. Playing
    /// this move at every turn collects that margin.
    pub fn best(&self) -> Option<(Action, Bounds)> {
        let quickest = self.quickest();
        let others = self.game.legal_actions().into_iter().filter(|&one| !quickest.contains(one));
        let mut moves = quickest.into_iter().chain(others);
        let first = moves.next()?;
        let mut best = (first, self.after(first)?);
        let mut upper = best.1.upper;
        for action in moves {
            if -self.floor(action, !self.game.to_move())? > best.1.lower {
                let found = self.after(action)?;
                best = if found.lower > best.1.lower { (action, found) } else { best };
                upper = upper.max(found.upper);
            }
        }
        Some((best.0, Bounds { upper, ..best.1 }))
    }

    /// The move of a player with this table, whose `search` gives its best line among some moves.
    /// Playing it at every turn wins a certain win, and holds a certain draw.
    ///
    /// The table rules out only what is sure to be no better than another move. So where a draw can
    /// be had and a win may be, the search is free to play for the win. If it expects none, it is
    /// asked again, among the moves that hold the draw.
    pub fn choose<E>(
        &self,
        mut search: impl FnMut(ActionSet) -> Result<Line, E>,
    ) -> Result<Line, E> {
        let those = |among: ActionSet, test: &dyn Fn(Bounds) -> bool| {
            ActionSet::from_iter(
                among.into_iter().filter(|&action| test(self.result_after(action))),
            )
        };
        let with = |line: Line, verdict: Verdict| {
            let score =
                Score { value: Some(verdict.value()), verdict: Some(verdict), ..line.score };
            Line { score, ..line }
        };
        let legal = self.game.legal_actions();
        for among in [self.quickest(), legal] {
            let wins = those(among, &|after| after.lower > 0);
            if !wins.is_empty() {
                return Ok(with(search(wins)?, Verdict::Win));
            }
        }
        let [draws, may_draw, may_win] = [
            those(legal, &|after| after.lower == 0),
            those(legal, &|after| after.upper >= 0),
            those(legal, &|after| after.upper > 0),
        ];
        if may_draw.is_empty() {
            return Ok(with(search(legal)?, Verdict::Loss));
        } else if draws.is_empty() {
            return search(may_draw);
        } else if may_win.is_empty() {
            return Ok(with(search(draws)?, Verdict::Draw));
        }
        let line = search(draws.into_iter().chain(may_win).collect())?;
        let expects_to_win = line.score.value.or(line.score.margin) > Some(0.0);
        if expects_to_win || draws.contains(line.best()) {
            return Ok(line);
        }
        // That these moves only draw is no proof that the position does.
        let line = search(draws)?;
        let verdict = line.score.verdict.filter(|&verdict| verdict == Verdict::Win);
        Ok(Line { score: Score { verdict, ..line.score }, ..line })
    }

    /// Bounds that are only tight enough to tell the result.
    fn result_after(&self, action: Action) -> Bounds {
        const ANY: Bounds = Bounds { lower: -1, upper: 1 };
        let find = || self.bounds(action, |margin| margin == 0 || margin == 1, QUICK);
        *self.results[action.index()].get_or_init(|| find().unwrap_or(ANY))
    }

    /// The moves that the table values most, less those that only put off a capture that is needed.
    fn quickest(&self) -> ActionSet {
        let (board, legal) = (self.game.board(), self.game.legal_actions());
        let lower = |action| Some(self.table.probe_move(board, action)?.lower);
        let (best, stored) =
            (legal.into_iter().map(lower).max(), self.stored(self.game.position()));
        let is_quick = |&action: &Action| {
            Some(action) == stored || self.floor(action, self.game.to_move()) == lower(action)
        };
        legal.into_iter().filter(|&action| Some(lower(action)) == best).filter(is_quick).collect()
    }

    fn stored(&self, position: Position) -> Option<Action> {
        self.table.probe(position.board())?.action
    }

    fn next(&self, position: Position, action: Action) -> Position {
        position.after(position.board().play_unchecked(self.game.rules(), action))
    }

    /// What the table promises `side` in `position`, were there no history.
    fn promise(&self, position: Position, side: Side) -> Option<i8> {
        Some(promise(position, self.table.bounds(position.board())?, side))
    }

    /// What `side` is sure of after `action`, with no proof.
    fn floor(&self, action: Action, side: Side) -> Option<i8> {
        let (rules, game) = (self.game.rules(), self.game);
        (game.legal_actions().contains(action) && self.table.rules() == rules).then_some(())?;
        let next = self.next(game.position(), action);
        let (promise, board) = (self.promise(next, side)?, next.seen_by(side));
        Some(if !rules.has_cycles() || self.has_captured(next) {
            promise
        } else if self.past.len() < game.boards_since_capture().len() {
            // Only damage hides a board that has as many seeds as one in the table.
            return None;
        } else if self.repeats(next) {
            board.repetition_margin(rules).0
        } else if rules == Rules::AwariOracle {
            promise.min(board.store_margin().0)
        } else {
            promise.min(2 * board.store() as i8 - SEEDS as i8)
        })
    }

    fn repeats(&self, position: Position) -> bool {
        self.past.iter().any(|one| one.0 == position)
    }

    fn has_captured(&self, position: Position) -> bool {
        position.board().seeds_in_play() < self.game.board().seeds_in_play()
    }

    /// The bounds after `action` that proofs of the `wanted` margins give.
    fn bounds(&self, action: Action, wanted: fn(i8) -> bool, limit: u64) -> Option<Bounds> {
        let (mover, rules) = (self.game.to_move(), self.game.rules());
        let next = self.next(self.game.position(), action);
        let secured = |side| {
            let (lower, mut upper) = (self.floor(action, side)?, SEEDS as i8);
            let most = if self.repeats(next) { lower } else { self.promise(next, side)? };
            for margin in (lower + 1..=most).rev().filter(|&margin| wanted(margin)) {
                match self.reaches(action, Goal { side, margin }, limit) {
                    Ok(true) => return Some(Bounds { lower: margin, upper }),
                    // Elsewhere a repetition may yet get there, which the table leaves out.
                    Ok(false) if is_exact(rules) => upper = margin - 1,
                    Ok(false) | Err(Undecided) => {}
                }
            }
            Some(Bounds { lower, upper })
        };
        let (own, other) = (secured(mover)?, secured(!mover)?);
        Some(Bounds { lower: own.lower.max(-other.upper), upper: own.upper.min(-other.lower) })
    }

    /// Whether `goal`, which the table promises after the quiet `action`, can still be had.
    fn reaches(&self, action: Action, goal: Goal, limit: u64) -> Result<bool, Undecided> {
        let rules = self.game.rules();
        // Stored moves never lower their side's promise, so they pass no position that has less.
        let highest_obstacle = |past: &[(Position, Bounds)]| {
            let spoils = |(one, _): &&(Position, _)| {
                goal.ending(*one, one.board().repetition_margin(rules)) == Hint::Failed
            };
            past.iter().filter(spoils).map(|&(one, bounds)| promise(one, bounds, goal.side)).max()
        };
        // Nor do they return to where they came from.
        let next = self.next(self.game.position(), action);
        let later = std::iter::once(next).chain(self.past.iter().map(|one| one.0));
        let is_stored = |&(&(from, _), to): &(&(Position, Bounds), Position)| {
            from.to_move() != goal.side
                || self.stored(from).is_some_and(|stored| self.next(from, stored) == to)
        };
        let followed = self.past.iter().zip(later).take_while(is_stored).count();
        if highest_obstacle(&self.past[followed..]) < self.promise(next, goal.side) {
            return Ok(true);
        }
        let highest = highest_obstacle(&self.past);
        let hint = |position: Position, has_captured| {
            let promise = self.promise(position, goal.side);
            let legal = position.board().legal_actions(rules);
            if promise < Some(goal.margin) {
                Hint::Failed
            } else if promise > highest || has_captured || legal.is_empty() {
                Hint::Proven
            } else {
                let stored = (position.to_move() == goal.side).then(|| self.stored(position));
                Hint::Open(stored.flatten().into_iter().collect())
            }
        };
        let mut clock = Clock::start(Budget::nodes(limit), self.monitor, POLL_INTERVAL);
        let prover = self.prover.get_or_init(|| Prover::new(self.game));
        Ok(prover.prove(action, goal, &mut clock, hint)?.is_some())
    }
}

fn promise(position: Position, bounds: Bounds, side: Side) -> i8 {
    if position.to_move() == side { bounds.lower } else { -bounds.upper }
}

/// Whether `table` is of use inside a search of `game`. Where the mover can't force a win, it would
/// make all sound moves look alike, and hide those against which the opponent may yet go wrong.
pub(crate) fn is_worth_probing(table: &Table, game: &Game) -> bool {
    table.rules() == game.rules() && table.bounds(game.board()).is_none_or(|all| all.upper > 0)
}
