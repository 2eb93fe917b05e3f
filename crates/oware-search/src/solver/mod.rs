//! The exact margin of any `bantumi` position.
//!
//! The game has no cycles, and its stores never affect play. So a board's pits alone decide its
//! *share*: how many of the seeds in play the mover ends up with. The solver closes in on that with
//! searches that each ask only whether a goal can be reached, down to an endgame table.

mod book;
mod child;
mod memory;
mod proof;

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicU64, Ordering::Relaxed},
};

pub use book::Book;
use child::Child;
use memory::{BUCKET_BYTES, Memory};
use oware_core::{Action, ActionSet, Board, ForMover, Monitor, Rules};
use oware_endgame::Table;
use oware_host::{AtomicSlab, workers};
use proof::{Knowledge, Worker};

use crate::{Budget, SearchError, budget::Clock};

const RULES: Rules = Rules::Bantumi;
const POLL_INTERVAL: u64 = 2048;
/// A prime, since boards' numbers are not spread evenly.
const CLAIMS: usize = 4093;

/// Bounds on how many of the seeds in play the mover ends up with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Share {
    fewest: u8,
    most: u8,
}

impl Share {
    #[inline(always)]
    fn exactly(seeds: u8) -> Self {
        Self { fewest: seeds, most: seeds }
    }

    #[inline(always)]
    fn at_least(fewest: u8) -> Self {
        Self { fewest, most: u8::MAX }
    }

    #[inline(always)]
    fn at_most(most: u8) -> Self {
        Self { fewest: 0, most }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self { fewest: self.fewest.max(other.fewest), most: self.most.min(other.most) }
    }

    #[inline(always)]
    fn decides(self, goal: u8) -> bool {
        self.fewest >= goal || self.most < goal
    }
}

fn margin_of(board: Board, share: u8) -> ForMover<i8> {
    ForMover(board.store_margin().0 + 2 * share as i8 - board.seeds_in_play() as i8)
}

fn share_of(board: Board, margin: ForMover<i8>) -> u8 {
    let doubled = i16::from(margin.0) - i16::from(margin_of(board, 0).0);
    (doubled / 2).clamp(0, board.seeds_in_play().into()) as u8
}

/// What a position is worth with best play on both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The final margin.
    pub margin: ForMover<i8>,
    /// A move that gets it. Which one depends neither on the threads nor on earlier searches.
    pub action: Action,
    /// The boards searched.
    pub nodes: u64,
}

/// A solver, with all that it has proven so far. That stays true, so it is never cleared, and clones
/// share it.
#[derive(Clone)]
pub struct Solver {
    table: Table,
    book: Arc<Book>,
    memory: Arc<AtomicSlab>,
    threads: usize,
    node_limit: u64,
}

impl Solver {
    /// A solver on one thread with no book, which remembers proofs in `hash_bytes` bytes.
    pub fn new(table: Table, hash_bytes: usize) -> Result<Self, SearchError> {
        if table.rules() != RULES {
            return Err(SearchError::Rules(table.rules()));
        }
        let memory =
            AtomicSlab::zeroed(hash_bytes.max(BUCKET_BYTES)).map_err(|_| SearchError::Memory)?;
        Ok(Self {
            table,
            book: Arc::default(),
            memory: Arc::new(memory),
            threads: 1,
            node_limit: u64::MAX,
        })
    }

    /// The same on `threads` threads, 0 meaning one for each core.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: workers::thread_count(threads), ..self }
    }

    /// The same, but it gives up on a position after about `node_limit` boards on any thread.
    pub fn with_node_limit(self, node_limit: u64) -> Self {
        Self { node_limit, ..self }
    }

    /// The same with a book.
    pub fn with_book(self, book: Book) -> Self {
        Self { book: Arc::new(book), ..self }
    }

    /// The best of the legal moves. `None` if the game is over, or `monitor` stops it.
    pub fn solve(
        &self,
        board: Board,
        monitor: &dyn Monitor,
    ) -> Result<Option<Solution>, SearchError> {
        match self.book.solution(board) {
            Some(solution) => Ok(Some(solution)),
            None => self.solve_among(board, board.legal_actions(RULES), monitor),
        }
    }

    /// The best of `actions`. `None` if none is legal, or `monitor` stops it.
    pub fn solve_among(
        &self,
        board: Board,
        actions: ActionSet,
        monitor: &dyn Monitor,
    ) -> Result<Option<Solution>, SearchError> {
        let legal =
            board.legal_actions(RULES).into_iter().filter(|&action| actions.contains(action));
        let children = Vec::from_iter(legal.map(|action| Child::new(board, action)));
        let children = Vec::from_iter(child::order(board, &children).copied());
        let Some(mut action) = children.first().map(|child| child.action) else { return Ok(None) };
        let (mut share, mut nodes) = (Share::at_most(board.seeds_in_play()), 0);
        let mut goal = share.most / 2;
        while share.fewest < share.most {
            goal = goal.clamp(share.fewest + 1, share.most);
            let Some((found, reaching)) = self.decide(&children, goal, &mut nodes, monitor)? else {
                return Ok(None);
            };
            (share, action) = (share.and(found), reaching.unwrap_or(action));
        }
        Ok(Some(Solution { margin: margin_of(board, share.fewest), action, nodes }))
    }

    /// Whether any of `children` reaches `goal`, and the first that does. Every thread searches them
    /// all, and puts off what another is working on.
    fn decide(
        &self,
        children: &[Child],
        goal: u8,
        nodes: &mut u64,
        monitor: &dyn Monitor,
    ) -> Result<Option<(Share, Option<Action>)>, SearchError> {
        let (helpers, budget) =
            (self.threads - 1, Budget::nodes(self.node_limit.saturating_sub(*nodes)));
        let claims = Vec::from_iter((0..CLAIMS * helpers.min(1)).map(|_| AtomicU64::new(0)));
        let memory = Memory(self.memory.as_chunks().0);
        let known = Knowledge { table: &self.table, book: &self.book, memory, claims: &claims };
        // Whoever ends first ends the search, with or without an answer.
        let (answer, searched) = (OnceLock::new(), AtomicU64::new(0));
        let search = |stop: &dyn Monitor| {
            let monitor = || answer.get().is_some() || stop.should_stop();
            let mut worker = Worker { known, clock: Clock::start(budget, &monitor, POLL_INTERVAL) };
            answer.set(decide_in_order(&mut worker, children, goal)).ok();
            searched.fetch_add(worker.clock.nodes(), Relaxed);
        };
        if helpers == 0 {
            search(monitor);
        } else {
            workers::pool(helpers)?.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, _| search(&|| false));
                search(monitor);
            });
        }
        *nodes += searched.into_inner();
        self.table.check()?;
        Ok(answer.into_inner().flatten())
    }
}

fn decide_in_order(
    worker: &mut Worker,
    children: &[Child],
    goal: u8,
) -> Option<(Share, Option<Action>)> {
    let mut most = 0;
    for child in children {
        let share = worker.decide_step(child, goal)?;
        if share.fewest >= goal {
            return Some((Share::at_least(share.fewest), Some(child.action)));
        }
        most = most.max(share.most);
    }
    Some((Share::at_most(most), None))
}
