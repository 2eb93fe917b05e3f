//! Iterative deepening alpha-beta.

mod material;
mod moves;
mod positional;
mod root;
mod shared;
mod transposition;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use material::Material;
use oware_core::{
    Action, ActionSet, ForMover, Game, History, Line, Monitor, Rules, Score, random, specialise,
};
use oware_endgame::Table;
use oware_host::workers;
use positional::Positional;
use rand::seq::SliceRandom;
use root::Root;
use shared::Shared;
use transposition::{Slot, TranspositionTable};

use crate::{
    Budget, MAX_DEPTH, SearchError, Variety, budget::Clock, certainty::is_worth_probing,
    stop::StopFlag,
};

/// A value for the mover: a lead, or [`WIN`] less the plies that it takes to win.
type Value = i32;

const WIN: Value = 30_000;
const INFINITY: Value = WIN + 1;
/// Every win is worth at least this, and no lead is.
const DECISIVE: Value = WIN - 1000;

#[inline]
fn final_value(margin: ForMover<i8>, ply: u32) -> Value {
    Value::from(margin.0.signum()) * (WIN - ply as Value)
}

/// The search below the root.
trait Searcher {
    /// What an expected result of 1 would be worth, at the rate of small ones.
    const SURE_WIN: f32;

    /// What a value that is not decisive means.
    fn score(value: Value) -> Score;

    /// The value of a root move at `depth`, or at most `alpha` if it is no better than that.
    fn try_move(&mut self, root: &Root, action: Action, depth: u32, alpha: Value) -> Value;

    /// Whether any line has been cut short since the last call.
    fn take_horizon_flag(&mut self) -> bool;

    fn clock(&self) -> &Clock<'_>;

    fn table(&self) -> &TranspositionTable;
}

/// How alpha-beta judges a position, and with that how it searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heuristic {
    /// The difference between the stores. At a fixed depth the value is exactly plain minimax's, and
    /// the move is chosen among the best by the seed and the position alone.
    #[default]
    Material,
    /// A [fitted evaluation](crate::pattern), with a selective search that is much stronger.
    Positional,
}

/// An alpha-beta player. It prefers the quickest win and the slowest loss.
#[derive(Clone)]
pub struct Minimax {
    heuristic: Heuristic,
    seed: u64,
    variety: f32,
    hash_bytes: usize,
    /// Those of what the table holds.
    rules: Rules,
    table: TranspositionTable,
    endgames: Option<Table>,
    history: History,
}

impl Minimax {
    /// The most memory that it takes, unless it is [told otherwise](Self::with_hash_bytes).
    pub const DEFAULT_HASH_BYTES: usize = 16 << 20;

    /// A player that counts the seeds in the stores, and breaks ties by `seed`.
    pub fn new(seed: u64) -> Self {
        Self {
            heuristic: Heuristic::Material,
            seed,
            variety: 0.0,
            hash_bytes: Self::DEFAULT_HASH_BYTES,
            rules: Rules::default(),
            table: TranspositionTable::default(),
            endgames: None,
            history: History::default(),
        }
    }

    /// The same, judging positions by `heuristic`.
    pub fn with_heuristic(self, heuristic: Heuristic) -> Self {
        Self { heuristic, table: TranspositionTable::default(), ..self }
    }

    /// The same within `hash_bytes` of memory.
    pub fn with_hash_bytes(self, hash_bytes: usize) -> Self {
        Self { hash_bytes, table: TranspositionTable::default(), ..self }
    }

    /// The same, taking proofs from `table` in games of that table's rules. Afterwards,
    /// [`Table::check`] says whether it met any damage.
    pub fn with_table(self, table: Option<Table>) -> Self {
        Self { endgames: table, ..self }
    }

    /// The same with this amount of [`Variety`]. For material, a seed counts as 0.1.
    pub fn with_variety(self, amount: f32) -> Self {
        Self { variety: amount, ..self }
    }

    /// The bytes that searches within `budget` hold.
    pub fn memory(&self, budget: Budget) -> usize {
        size_of::<Slot>() << self.table_bits(budget)
    }

    fn table_bits(&self, budget: Budget) -> u32 {
        let most = (self.hash_bytes / size_of::<Slot>()).max(1).ilog2().min(32);
        // A short search has no time to fill a large table, or even to get its memory.
        let in_time = budget.time.map_or(most, |time| time.as_micros().max(1 << 16).ilog2() + 4);
        budget.depth.unwrap_or(MAX_DEPTH).saturating_add(4).min(in_time).min(most)
    }

    /// Starts afresh with another seed.
    pub fn reset(&mut self, seed: u64) {
        self.seed = seed;
        // The material search never reads what an earlier search stored.
        if self.heuristic == Heuristic::Positional {
            self.table.clear();
        }
    }

    /// The best line, or `None` if the game is over.
    pub fn search(&mut self, game: &Game, budget: Budget, monitor: &dyn Monitor) -> Option<Line> {
        self.search_alone(game, game.legal_actions(), budget, monitor)
    }

    fn search_alone(
        &mut self,
        game: &Game,
        actions: ActionSet,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Option<Line> {
        let root = self.begin(game, actions, budget);
        let Self { heuristic, table, endgames, history, .. } = self;
        let shared = Shared {
            table,
            endgames: endgames.as_ref().filter(|table| is_worth_probing(table, game)),
            claims: &[],
        };
        heuristic.search(&root, shared, history, budget, monitor)
    }

    /// The best line that starts with one of `actions`, or `None` if none of them is legal. Each of
    /// `threads` threads, 0 meaning one for each core, searches the whole tree, and puts off what
    /// another is working on.
    pub fn search_among(
        &mut self,
        game: &Game,
        actions: ActionSet,
        budget: Budget,
        threads: usize,
        monitor: &dyn Monitor,
    ) -> Result<Option<Line>, SearchError> {
        const CLAIMS_PER_THREAD: usize = 1024;
        let threads = workers::thread_count(threads);
        if threads == 1 {
            return Ok(self.search_alone(game, actions, budget, monitor));
        }
        let root = self.begin(game, actions, budget);
        let budget = Budget { nodes: budget.nodes.map(|nodes| nodes / threads as u64), ..budget };
        let claims = Vec::from_iter((0..CLAIMS_PER_THREAD * threads).map(|_| AtomicU64::new(0)));
        let endgames = self.endgames.as_ref().filter(|table| is_worth_probing(table, game));
        let shared = Shared { table: &self.table, endgames, claims: &claims };
        let search = |monitor: &dyn Monitor| {
            self.heuristic.search(&root, shared, &mut self.history.clone(), budget, monitor)
        };
        let (stop, helpers_nodes) = (StopFlag::default(), AtomicU64::new(0));
        let line = workers::pool(threads - 1)?.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| {
                let line = search(&|| stop.is_set());
                helpers_nodes.fetch_add(line.map_or(0, |line| line.nodes), Relaxed);
            });
            stop.set_after(|| search(monitor), |_| true)
        });
        Ok(line.map(|line| Line { nodes: line.nodes + helpers_nodes.into_inner(), ..line }))
    }

    fn begin<'a>(&mut self, game: &'a Game, actions: ActionSet, budget: Budget) -> Root<'a> {
        let mut order: Vec<_> =
            game.legal_actions().into_iter().filter(|&action| actions.contains(action)).collect();
        order.shuffle(&mut random::stream(self.seed, &[game.board().key()]));
        if std::mem::replace(&mut self.rules, game.rules()) != game.rules() {
            self.table.clear();
        }
        self.table.begin(self.table_bits(budget));
        self.history.set_root(game);
        let depth = budget.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let bonus = Variety { amount: self.variety, seed: self.seed }.bonuses(game);
        Root { game, order, bonus, depth }
    }
}

impl Heuristic {
    fn search(
        self,
        root: &Root,
        shared: Shared,
        history: &mut History,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Option<Line> {
        const POLL_INTERVAL: u64 = 2048;
        let clock = Clock::start(budget, monitor, POLL_INTERVAL);
        specialise!(root.game.rules(), RULES => match self {
            Self::Material => root.deepen(Material::<RULES>::new(shared, history, clock), monitor),
            Self::Positional => root.deepen(Positional::<RULES>::new(shared, history, clock), monitor),
        })
    }
}
