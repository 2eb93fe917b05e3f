//! The search that players use: Monte Carlo search over positions, on any number of threads.
//!
//! Lines that reach the same position share its node. Estimates may then rest on a repetition that
//! only another line has, but proofs never do. A proof may rest on the end of the game, on a position
//! that the game itself has had, or on an endgame table just after a capture. So one that
//! lies before the next capture holds only for the move that it was made at.

mod findings;
mod hints;
mod index;
mod node;
mod proof;
mod shared;
mod store;
mod style;
mod walk;

use std::time::Instant;

use oware_core::{ActionSet, Evaluation, Evaluator, Game, Position, Rules, Side};
use oware_endgame::Table;
use oware_host::workers;
use shared::{Root, Shared};
use store::{Store, lock};
pub use style::GraphStyle;
pub(crate) use walk::Step;
use walk::Walk;

use crate::{Budget, Clock, Leaf, Monitor, SearchError, Variety, ending::Ending};

/// The steps between two looks at the clock: about 16 simulations.
const POLL_INTERVAL: u64 = 64;

/// A search of one game, with what it has found so far. On one thread it repeats bit for bit.
#[derive(Clone)]
pub struct Graph {
    shared: Shared,
    walk: Walk,
    hash_bytes: usize,
    variety: Variety,
    game: Game,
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
            game: Game::new(Rules::default()),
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
        room(budget, threads, true).saturating_mul(Store::NODE_BYTES)
    }

    /// Forgets everything searched.
    pub fn clear(&mut self) {
        self.shared.store.clear();
        *lock(&self.shared.root) = Root::default();
    }

    /// Searches from the current position of `game` next. If the game has only moved on since the
    /// last call, what is known is kept.
    pub fn set_root(&mut self, game: &Game) {
        let (known, plies) = (&self.game, game.moves().len() as u32);
        let is_same_game = (game.rules(), game.start()) == (known.rules(), known.start());
        match game.moves().strip_prefix(known.moves()).filter(|_| is_same_game) {
            None => self.clear(),
            Some([]) => {}
            Some(_) => {
                let mut node = self.shared.store.get(key_of(game.position()));
                node.iter_mut()
                    .filter(|_| game.rules().has_cycles())
                    .for_each(|node| node.renew(plies));
                *lock(&self.shared.root) = Root { node, ..Root::default() };
            }
        }
        self.game.clone_from(game);
        let shared = &mut self.shared;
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
        let Self { shared, walk, game, .. } = self;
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
                    monitor
                        .progress(&|| shared.best_line(game).expect("a searched root has a move"));
                }
                clock.tick()
            });
            clock.expired()
        };
        if helpers.is_empty() {
            lead();
            return Ok(());
        }
        let ending = Ending::default();
        workers::pool(helpers.len())?.in_place_scope(|scope| {
            for evaluator in helpers {
                scope
                    .spawn(|_| run(&mut Walk::default(), shared, evaluator, || !ending.has_come()));
            }
            // Unless time is up, the helpers finish the simulations that they have claimed.
            ending.follows(lead, |&is_time_up| is_time_up);
        });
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
            .min(self.hash_bytes / Store::NODE_BYTES);
        shared.store.begin(room, is_hurried).map_err(|_| SearchError::Memory)?;
        let root = &mut *lock(&shared.root);
        (root.unclaimed, root.done) = (budget.simulations().unwrap_or(u64::MAX), 0);
        self.walk.begin();
        Ok(())
    }

    #[inline]
    pub(crate) fn step(&mut self) -> Step {
        self.walk.step(&self.shared)
    }

    #[inline]
    pub(crate) fn expand(&mut self, evaluation: &Evaluation) {
        self.walk.expand(&self.shared, evaluation);
    }

    pub(crate) fn end(&mut self) {
        self.walk.end(&self.shared);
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
    loop {
        match walk.step(shared) {
            Step::Going => {}
            Step::Needs(leaf) => walk.expand(shared, &evaluator.evaluate(leaf.board, leaf.legal)),
            Step::Done => return,
        }
        if !may_go_on() {
            return walk.end(shared);
        }
    }
}

/// A board is seen from its mover's side, but it repeats only with the same player to move.
#[inline]
fn key_of(position: Position) -> u64 {
    let key = position.board().key();
    if position.to_move() == Side::South { key } else { !key }
}
