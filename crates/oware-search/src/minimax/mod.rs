//! Iterative deepening alpha-beta.

mod material;
mod moves;
mod positional;
mod table;

use material::Material;
use oware_core::{Action, ActionSet, ForMover, Game, History, random, specialise};
use positional::Positional;
use rand::seq::SliceRandom;
use table::Table;

use crate::{Budget, Clock, Line, MAX_DEPTH, Monitor, Score, Verdict};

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
    /// What a value that is not decisive means.
    fn score(value: Value) -> Score;

    /// The value of a root move at `depth`, or at most `alpha` if it is no better than that.
    fn try_move(&mut self, root: &Root, action: Action, depth: u32, alpha: Value) -> Value;

    /// Whether any line has been cut short since the last call.
    fn take_horizon_flag(&mut self) -> bool;

    fn clock(&self) -> &Clock<'_>;

    fn table(&self) -> &Table;
}

/// How alpha-beta judges a position, and with that how it searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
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
    table: Table,
    history: History,
}

impl Minimax {
    /// A player that counts the seeds in the stores, and breaks ties by `seed`.
    pub fn new(seed: u64) -> Self {
        Self::with_heuristic(Heuristic::Material, seed)
    }

    /// A player that judges positions by `heuristic`.
    pub fn with_heuristic(heuristic: Heuristic, seed: u64) -> Self {
        Self { heuristic, seed, table: Table::default(), history: History::default() }
    }

    /// The bytes that searches within `budget` hold.
    pub fn memory(budget: Budget) -> usize {
        size_of::<table::Entry>() << table_bits(budget.depth.unwrap_or(MAX_DEPTH))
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
        self.search_among(game, game.legal_actions(), budget, monitor)
    }

    /// The best line that starts with one of `actions`, or `None` if none of them is legal.
    pub fn search_among(
        &mut self,
        game: &Game,
        actions: ActionSet,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Option<Line> {
        const POLL_INTERVAL: u64 = 2048;
        let mut order: Vec<_> =
            game.legal_actions().into_iter().filter(|&action| actions.contains(action)).collect();
        order.shuffle(&mut random::stream(self.seed, &[game.board().key()]));
        let depth = budget.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let root = Root { game, order, depth, monitor };

        self.table.begin(table_bits(depth));
        self.history.set_root(game);
        let clock = Clock::start(budget, monitor, POLL_INTERVAL);
        let (table, history) = (&mut self.table, &mut self.history);
        specialise!(game.rules(), RULES => match self.heuristic {
            Heuristic::Material => root.deepen(Material::<RULES>::new(table, history, clock)),
            Heuristic::Positional => root.deepen(Positional::<RULES>::new(table, history, clock)),
        })
    }
}

struct Root<'a> {
    game: &'a Game,
    /// The moves to choose from. Of two that are equally good, the earlier is played.
    order: Vec<Action>,
    depth: u32,
    monitor: &'a dyn Monitor,
}

/// The best root move so far, by its place in [`Root::order`].
#[derive(Clone, Copy)]
struct Choice {
    rank: usize,
    value: Value,
    depth: u32,
    /// Whether every line was searched to the end of the game.
    exhaustive: bool,
}

impl Root<'_> {
    fn deepen<S: Searcher>(&self, mut searcher: S) -> Option<Line> {
        let fallback = *self.order.first()?;
        let mut choice: Option<Choice> = None;
        for depth in 1..=self.depth {
            let Some(found) = self.choose(&mut searcher, depth, choice.map_or(0, |last| last.rank))
            else {
                break;
            };
            choice = Some(found);
            if searcher.clock().expired() {
                break;
            }
            self.monitor.progress(&|| self.describe(&searcher, found));
            if WIN - found.value.abs() <= depth as Value || found.exhaustive {
                break;
            }
        }
        Some(
            choice
                .map_or_else(|| Line::unsearched(fallback), |last| self.describe(&searcher, last)),
        )
    }

    /// One iteration, `favourite` first. If time runs out, the moves that it finished still count.
    fn choose(&self, searcher: &mut impl Searcher, depth: u32, favourite: usize) -> Option<Choice> {
        let others = (0..self.order.len()).filter(|&rank| rank != favourite);
        let mut best: Option<Choice> = None;
        for rank in std::iter::once(favourite).chain(others) {
            let to_beat = best.map_or(-INFINITY, |best| best.value - Value::from(rank < best.rank));
            let value = searcher.try_move(self, self.order[rank], depth, to_beat);
            if searcher.clock().expired() {
                // A loss is not proven while other moves are untried.
                return best.filter(|best| best.value > -DECISIVE);
            }
            if value > to_beat {
                best = Some(Choice { rank, value, depth, exhaustive: false });
            }
        }
        let exhaustive = !searcher.take_horizon_flag();
        best.map(|best| Choice { exhaustive, ..best })
    }

    fn describe<S: Searcher>(&self, searcher: &S, choice: Choice) -> Line {
        let score = if choice.value.abs() >= DECISIVE || choice.exhaustive {
            let verdict = Verdict::of(ForMover(choice.value.signum() as i8)).0;
            Score { value: Some(verdict.value()), margin: None, verdict: Some(verdict) }
        } else {
            S::score(choice.value)
        };
        let actions = searcher.table().line(self.game, self.order[choice.rank], choice.depth);
        Line { actions, score, depth: choice.depth, nodes: searcher.clock().nodes() }
    }
}

fn table_bits(depth: u32) -> u32 {
    depth.saturating_add(4).min(20)
}
