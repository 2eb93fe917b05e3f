//! Choosing the root's move, a ply deeper at a time.

use oware_core::{Action, ForMover, Game, Line, Monitor, Score, Verdict};

use super::{DECISIVE, INFINITY, Searcher, Value, WIN};

pub struct Root<'a> {
    pub game: &'a Game,
    /// The moves to choose from. Of two that are equally good, the earlier is played.
    pub order: Vec<Action>,
    /// What [variety](crate::Variety) adds to each action.
    pub bonus: [f32; 6],
    pub depth: u32,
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
    pub fn deepen<S: Searcher>(&self, mut searcher: S, monitor: &dyn Monitor) -> Option<Line> {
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
            monitor.progress(&|| self.describe(&searcher, found));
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
    fn choose<S: Searcher>(
        &self,
        searcher: &mut S,
        depth: u32,
        favourite: usize,
    ) -> Option<Choice> {
        let others = (0..self.order.len()).filter(|&rank| rank != favourite);
        let bonus = |rank: usize| (self.bonus[self.order[rank].index()] * S::SURE_WIN) as Value;
        let mut best: Option<Choice> = None;
        for rank in std::iter::once(favourite).chain(others) {
            let to_beat = best.map_or(-INFINITY, |best| {
                let is_proven = best.value.abs() >= DECISIVE;
                let handicap = if is_proven { 0 } else { bonus(best.rank) - bonus(rank) };
                best.value + handicap - Value::from(rank < best.rank)
            });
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
