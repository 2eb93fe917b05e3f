//! The exact worth of every move, for many positions at once.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use oware_core::{Action, ActionSet, Board, Monitor, Rules};
use oware_endgame::{Bounds, Table};
use oware_host::{parallel, workers};
use oware_search::solver::{Book, Solver};
use rayon::prelude::*;

use crate::{Error, kinds::own_table};

/// The boards that a thread looks up at a time.
const CHUNK: usize = 1 << 12;
/// The solver's memory, which all threads share.
const HASH_BYTES: usize = 256_000_000;

/// What each legal move of a position is worth, as the mover's final margin. The result of each is
/// exact, and so is its margin where the bounds meet.
///
/// A move is worth what the board that it leads to is, with no history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Label {
    /// By action.
    pub moves: [Option<Bounds>; 6],
}

impl Label {
    /// The worth of the best move, unless the game is over.
    #[inline]
    pub fn best(&self) -> Option<Bounds> {
        let (mut lower, mut upper) = (i8::MIN, i8::MIN);
        for bounds in self.moves.map(|one| one.unwrap_or(Bounds::exactly(i8::MIN))) {
            (lower, upper) = (lower.max(bounds.lower), upper.max(bounds.upper));
        }
        (lower > i8::MIN).then_some(Bounds { lower, upper })
    }

    /// Whether every move's result is known.
    #[inline]
    pub fn is_decided(&self) -> bool {
        // Which moves are legal is unpredictable, so this and `best` don't branch on it.
        let all = self.moves.map(|one| one.unwrap_or(Bounds::exactly(0)));
        all.iter().fold(true, |is_decided, bounds| is_decided & bounds.result().is_some())
    }

    /// Whether every move's margin is.
    pub fn has_margins(&self) -> bool {
        self.moves.iter().flatten().all(|bounds| bounds.exact().is_some())
    }

    /// The moves with the best margin; or unless it [has margins](Self::has_margins), the best result.
    pub fn best_moves(&self) -> ActionSet {
        let worth =
            |bounds: Bounds| if self.has_margins() { bounds.exact() } else { bounds.result() };
        let (best, of) =
            (self.best().map(worth), |action: Action| self.moves[action.index()].map(worth));
        Action::ALL.into_iter().filter(|&action| best.is_some() && of(action) == best).collect()
    }

    /// The best margin less that of a legal `action`, if it [has margins](Self::has_margins).
    pub fn seeds_lost(&self, action: Action) -> Option<i8> {
        let lost = self.best()?.lower - self.moves[action.index()]?.lower;
        self.has_margins().then_some(lost)
    }

    /// The best result less that of a legal `action`: 0, 1 or 2.
    pub fn result_lost(&self, action: Action) -> Option<i8> {
        Some(self.best()?.result()? - self.moves[action.index()]?.result()?)
    }
}

/// Labels `boards` from `table`, or else from the one that `perfect` builds. Under `bantumi` the solver
/// does those beyond it. Elsewhere one of those is an error, and so is a finished game.
///
/// `progress` is told now and then how many are done. If `monitor` stops it, the labels mean nothing.
pub fn label(
    boards: &[Board],
    rules: Rules,
    table: Option<Table>,
    threads: usize,
    monitor: &dyn Monitor,
    progress: &dyn Fn(usize),
) -> Result<Vec<Label>, Error> {
    let refuse = |row, cause| Error::Row { row, cause: Box::new(cause) };
    let finished =
        || boards.par_iter().position_first(|board| board.legal_actions(rules).is_empty());
    let pool = workers::pool(threads)?;
    if let Some(row) = pool.install(finished) {
        return Err(refuse(row, Error::GameOver));
    }
    // Fresh pages cost as much as the probes, so all threads touch them.
    let mut labels: Vec<_> = pool.install(|| boards.par_iter().map(|_| Label::default()).collect());
    drop(pool);
    let own = || own_table(rules, monitor).transpose();
    let Some(table) = table.map(Ok).or_else(own).transpose()? else { return Ok(labels) };
    let done = AtomicUsize::new(0);
    let watch = || {
        progress(done.load(Relaxed));
        monitor.should_stop()
    };

    let open: Vec<usize> = parallel::run(threads, &watch, |monitor| {
        let chunks = boards.par_chunks(CHUNK).zip(labels.par_chunks_mut(CHUNK)).enumerate();
        let look_up = |(chunk, (boards, labels)): (usize, (&[Board], &mut [Label]))| {
            let (mut open, mut found) = (Vec::new(), (chunk * CHUNK..).zip(boards).zip(labels));
            table.probe_moves(if monitor.should_stop() { &[] } else { boards }, |moves| {
                let ((row, board), label) = found.next().expect("each board is probed once");
                *label = Label { moves };
                let found = ActionSet::from_mask(moves.map(|bounds| bounds.is_some()));
                if found != board.legal_actions(rules) || !label.is_decided() {
                    open.push(row);
                }
            });
            done.fetch_add(boards.len() - open.len(), Relaxed);
            open
        };
        chunks.flat_map_iter(look_up).collect()
    })?;
    table.check()?;
    let Some(&row) = open.first() else { return Ok(labels) };
    if rules.has_cycles() {
        return Err(refuse(row, Error::unsolved(&table, boards[row])));
    }

    let solver = Solver::new(table, HASH_BYTES)?.with_book(Book::shipped());
    let solve = |(): &mut (), row: usize, monitor: &oware_core::SyncMonitor| {
        let mut label = Label::default();
        for action in boards[row].legal_actions(rules) {
            let solved =
                solver.solve_among(boards[row], ActionSet::from_iter([action]), monitor)?;
            label.moves[action.index()] = solved.map(|solution| Bounds::exactly(solution.margin.0));
        }
        done.fetch_add(1, Relaxed);
        Ok::<_, Error>((row, label))
    };
    parallel::in_order(threads, &watch, open.into_iter(), solve, |(row, label)| {
        labels[row] = label;
        std::ops::ControlFlow::Continue(())
    })?;
    Ok(labels)
}
