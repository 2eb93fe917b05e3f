//! The search that players use: Monte Carlo search over positions, on any number of threads.
//!
//! Lines that reach the same position share its node. Estimates may then rest on a repetition that
//! only another line has, but proofs never do. A proof may rest on the end of the game, on a position
//! that the game itself has had, or on an endgame table just after a capture. So one that
//! lies before the next capture holds only for the move that it was made at. A [`Strategy`] carries
//! it on from there.

mod findings;
mod hints;
mod index;
mod node;
mod proof;
mod shared;
mod store;
mod strategy;
mod style;
mod walk;

use std::time::Instant;

use fearless_simd::{Level, dispatch};
pub use findings::Candidate;
use oware_core::{ActionSet, Evaluation, Evaluator, Game, Monitor};
use oware_endgame::Table;
use oware_host::workers;
use shared::{Root, Shared};
use store::{NodeStore, key_of};
pub use strategy::Strategy;
pub use style::GraphStyle;
pub(crate) use walk::Advance;
use walk::Walk;

use crate::{
    Budget, SearchError, Variety, budget::Clock, certainty::is_worth_probing, stop::StopFlag,
};

/// A node is held for tens of nanoseconds. Unlike a lock that can sleep, this one is released by a plain store.
type Mutex<T> = spin::mutex::SpinMutex<T, spin::Yield>;
type MutexGuard<'a, T> = spin::mutex::SpinMutexGuard<'a, T, spin::Yield>;

/// The steps between two looks at the clock: about 16 simulations.
const POLL_INTERVAL: u64 = 64;

/// A search of one game, with what it has found so far. On one thread it repeats bit for bit.
#[derive(Clone)]
pub struct Graph {
    shared: Shared,
    walk: Walk,
    hash_bytes: usize,
    variety: Variety,
    strategy: Strategy,
}

impl Graph {
    /// The most memory that it takes, unless it is [told otherwise](Self::with_hash_bytes).
    pub const DEFAULT_HASH_BYTES: usize = 256 << 20;

    /// An empty graph. Give it a game with [`set_root`](Self::set_root).
    pub fn new(style: GraphStyle) -> Self {
        Self {
            shared: Shared::new(style),
            walk: Walk::default(),
            hash_bytes: Self::DEFAULT_HASH_BYTES,
            variety: Variety::default(),
            strategy: Strategy::default(),
        }
    }

    /// The same within `hash_bytes` of memory. It takes only as much of that as its budgets need.
    pub fn with_hash_bytes(self, hash_bytes: usize) -> Self {
        Self { hash_bytes, ..self }
    }

    /// The same, taking proofs from `table` in games of that table's rules. Afterwards,
    /// [`Table::check`] says whether it met any damage.
    pub fn with_table(mut self, table: Option<Table>) -> Self {
        self.shared.table = table;
        self
    }

    /// The variety of the roots that are set from now on.
    pub fn set_variety(&mut self, variety: Variety) {
        self.variety = variety;
    }

    /// The bytes that it would like in a game with `budget` for each move, on `threads` threads.
    pub fn wanted_bytes(budget: Budget, threads: usize) -> usize {
        room(budget, threads, true).saturating_mul(NodeStore::NODE_BYTES)
    }

    /// What it has proven in the game so far. Each search is held to that, and adds to it. To have
    /// one graph play many games in turn, keep one for each game, and swap it in.
    pub fn strategy_mut(&mut self) -> &mut Strategy {
        &mut self.strategy
    }

    /// Forgets everything searched, except its [strategy](Self::strategy_mut).
    pub fn clear(&mut self) {
        self.shared.store.clear();
        *self.shared.root.get_mut() = Root::default();
    }

    /// Searches from the current position of `game` next. If the game has only moved on since the
    /// last call, what is known is kept.
    pub fn set_root(&mut self, game: &Game) {
        let (known, plies) = (&self.shared.game, game.moves().len() as u32);
        let is_same_game = (game.rules(), game.start()) == (known.rules(), known.start());
        match game.moves().strip_prefix(known.moves()).filter(|_| is_same_game) {
            None => self.clear(),
            Some([]) => {}
            Some(_) => {
                let mut node = self.shared.store.get(key_of(game.position()));
                node.iter_mut()
                    .filter(|_| game.rules().has_cycles())
                    .for_each(|node| node.renew(plies));
                *self.shared.root.get_mut() = Root { node, ..Root::default() };
            }
        }
        let shared = &mut self.shared;
        (*shared.game).clone_from(game);
        // Under `bantumi` it plays for the margin, which the table gives whatever the result.
        let table = shared.table.as_ref().filter(|table| table.rules() == game.rules());
        shared.probes_table =
            table.is_some_and(|table| !game.rules().has_cycles() || is_worth_probing(table, game));
        (shared.rules, shared.position, shared.plies) = (game.rules(), game.position(), plies);
        (shared.legal, shared.choices) = (game.legal_actions(), game.legal_actions());
        (shared.bonus, shared.is_survey) = (self.variety.bonuses(game), false);
        shared.history.set_root(game);
        shared.quiet = shared.history.quiet_at_root() as u32;
    }

    /// Until the next root is set, chooses only among those of `actions` that are legal.
    pub fn restrict_to(&mut self, actions: ActionSet) {
        self.shared.choices = ActionSet::from_bits(self.shared.legal.bits() & actions.bits());
    }

    /// Until the next root is set, whether every move gets enough simulations for its value to be quoted.
    pub fn set_survey(&mut self, is_survey: bool) {
        self.shared.is_survey = is_survey;
    }

    /// Simulates until the budget is spent, or the outcome is proven. Each
    /// evaluator gets a thread, and the first the caller's. Simulations come on top of any that were kept.
    pub fn search<E: Evaluator + Send>(
        &mut self,
        evaluators: &mut [E],
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<(), SearchError> {
        let mut clock = Clock::start(Budget { nodes: None, ..budget }, monitor, POLL_INTERVAL);
        // Getting memory takes time, and what a search has no time for can wait for the next.
        let started = Instant::now();
        let is_late = || budget.time.is_some_and(|time| started.elapsed() > time / 8);
        self.begin(budget, evaluators.len(), &|| monitor.should_stop() || is_late())?;
        let Self { shared, walk, .. } = self;
        let (shared, Some((evaluator, helpers))) = (&*shared, evaluators.split_first_mut()) else {
            return Ok(());
        };
        let mut next_report = 1 << 10;
        let mut lead = || {
            run(walk, shared, evaluator, || {
                if clock.nodes().is_multiple_of(16 * POLL_INTERVAL)
                    && shared.root().done >= next_report
                {
                    next_report = shared.root().done + next_report.min(1 << 20);
                    monitor.progress(&|| shared.best_line().expect("a searched root has a move"));
                }
                clock.tick()
            });
            clock.expired()
        };
        if helpers.is_empty() {
            lead();
        } else {
            let stop = StopFlag::default();
            workers::pool(helpers.len())?.in_place_scope(|scope| {
                for evaluator in helpers {
                    scope
                        .spawn(|_| run(&mut Walk::default(), shared, evaluator, || !stop.is_set()));
                }
                // Unless time is up, the helpers finish the simulations that they have claimed.
                stop.set_after(lead, |&is_time_up| is_time_up);
            });
        }
        self.end();
        Ok(())
    }

    /// Readies a search that is then taken a [`step`](Self::step) at a time.
    pub(crate) fn begin(
        &mut self,
        budget: Budget,
        threads: usize,
        is_hurried: &dyn Monitor,
    ) -> Result<(), SearchError> {
        let shared = &mut self.shared;
        let room = room(budget, threads, !shared.store.is_clear())
            .min(self.hash_bytes / NodeStore::NODE_BYTES);
        shared.store.begin(room, is_hurried).map_err(|_| SearchError::Memory)?;
        shared.depth = budget.depth;
        let root = shared.root.get_mut();
        (root.unclaimed, root.done) = (budget.simulations().unwrap_or(u64::MAX), 0);
        root.held = None;
        self.walk.begin();
        Ok(())
    }

    #[inline]
    pub(crate) fn step(&mut self) -> Advance {
        dispatch!(Level::new(), simd => self.walk.step(simd, &self.shared))
    }

    #[inline]
    pub(crate) fn expand(&mut self, evaluation: &Evaluation) {
        dispatch!(Level::new(), simd => self.walk.expand(simd, &self.shared, evaluation));
    }

    /// Ends a search, whether or not it is done.
    pub(crate) fn end(&mut self) {
        dispatch!(Level::baseline(), simd => self.walk.end(simd, &self.shared));
        self.strategy.settle(&mut self.shared);
    }
}

/// The nodes to make room for.
fn room(budget: Budget, threads: usize, has_earlier_moves: bool) -> usize {
    const MICROS_PER_SIMULATION: u128 = 3;
    let in_time =
        budget.time.map(|time| time.as_micros() * threads as u128 / MICROS_PER_SIMULATION);
    let simulations = budget.simulations().map(u128::from).into_iter().chain(in_time).min();
    // Forced moves take nodes too, and earlier moves leave about five times as many as they add.
    let quarters = if has_earlier_moves || in_time.is_some() { 24 } else { 5 };
    simulations.and_then(|count| ((count + 8) * quarters / 4).try_into().ok()).unwrap_or(usize::MAX)
}

/// Walks until the search is done, or `may_go_on` objects.
fn run(
    walk: &mut Walk,
    shared: &Shared,
    evaluator: &mut impl Evaluator,
    mut may_go_on: impl FnMut() -> bool,
) {
    dispatch!(Level::new(), simd => loop {
        match walk.step(simd, shared) {
            Advance::Going => {}
            Advance::Needs(leaf) => {
                walk.expand(simd, shared, &evaluator.evaluate(leaf.board, leaf.legal))
            }
            Advance::Done => return,
        }
        if !may_go_on() {
            return walk.end(simd, shared);
        }
    })
}
