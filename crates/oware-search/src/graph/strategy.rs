//! Keeping a proven result from one move to the next.
//!
//! A later search may not find a proof again: its playouts differ, its nodes are dropped, or it
//! starts afresh. So the moves of a proof are copied out of the graph as soon as it is complete.

use std::sync::Arc;

use oware_core::{Action, Game, Position, Unwatched, Verdict};

use super::{proof::Proof, shared::Shared, store::key_of};
use crate::{
    Budget,
    budget::Clock,
    prover::{Goal, Hint, Moves, Prover},
};

/// The most positions of a proof that is kept.
const MOST_POSITIONS: u64 = 1_000_000;

/// How to collect the wins and draws that a [`Graph`](crate::Graph) has proven in one game, for
/// either side. It is empty until then, cheap to clone, and has no effect on any other game.
#[derive(Clone, Default)]
pub struct Strategy([Option<Arc<Plan>>; 2]);

struct Plan {
    /// The game when it was proven.
    game: Game,
    verdict: Verdict,
    moves: Moves,
}

impl Strategy {
    /// The move that keeps a result which an earlier turn of `game` proved, and that result.
    fn advice(&self, game: &Game) -> Option<(Action, Verdict)> {
        let plan = self.0[game.to_move().index()].as_ref()?;
        let (rules, mut position) = (game.rules(), plan.game.position());
        let action = *plan.moves.get(&game.position())?;
        let is_same_game = (rules, game.start()) == (plan.game.rules(), plan.game.start());
        for played in game.moves().strip_prefix(plan.game.moves()).filter(|_| is_same_game)? {
            if played.side == game.to_move() && plan.moves.get(&position) != Some(&played.action) {
                return None;
            }
            position = position.after(position.board().play_unchecked(rules, played.action));
        }
        Some((action, plan.verdict))
    }

    /// Ends a search. If its move does less than an earlier turn has proven, the earlier proof's move
    /// takes its place. Otherwise, what it has proven is kept.
    pub(super) fn settle(&mut self, shared: &mut Shared) {
        let Some(root) = shared.root().node else { return };
        let advice = self.advice(&shared.game).filter(|advice| shared.choices.contains(advice.0));
        // A draw that is secured, and may be bettered, leaves the search free to play for more.
        let proven = root.proof_among(shared.choices).verdict().filter(|&one| one >= Verdict::Draw);
        let Some(verdict) = proven.max(advice.map(|advice| advice.1)) else { return };
        let Some(action) = shared.best_action(&root) else { return };
        let is_proven = root.proof_of(action).lower >= verdict as i8;
        let is_in_store = Proof::unsearched(shared.rules, shared.position.board()).lower > 0;
        if is_in_store || (is_proven && advice == Some((action, verdict))) {
            return;
        }
        match (is_proven.then(|| Plan::copy(shared, action, verdict)).flatten(), advice) {
            (Some(plan), _) => self.0[shared.position.to_move().index()] = Some(Arc::new(plan)),
            (None, Some((action, verdict))) => shared.hold(action, verdict),
            (None, None) => {}
        }
    }
}

impl Plan {
    fn copy(shared: &Shared, action: Action, verdict: Verdict) -> Option<Self> {
        let game = &*shared.game;
        let goal = Goal { side: game.to_move(), margin: verdict as i8 };
        let mut clock = Clock::start(Budget::nodes(MOST_POSITIONS), &Unwatched, u64::MAX);
        let hint = |position, has_captured| hint(shared, goal, position, has_captured);
        let moves = Prover::new(game).prove(action, goal, &mut clock, hint).ok()??;
        Some(Self { game: game.clone(), verdict, moves })
    }
}

/// What the search knows of `position`. Where it has dropped a node, the prover makes up for that.
fn hint(shared: &Shared, goal: Goal, position: Position, has_captured: bool) -> Hint {
    let (rules, board) = (shared.rules, position.board());
    if board.legal_actions(rules).is_empty() {
        return goal.ending(position, board.swept_margin());
    }
    let has_no_history = has_captured || !rules.has_cycles();
    let table = shared.table.as_ref().filter(|table| has_no_history && table.rules() == rules);
    let from_table = table.and_then(|table| table.bounds(board));
    let proof = from_table.map_or(Proof::unsearched(rules, board), |all| Proof::of(rules, all));
    let is_own_turn = position.to_move() == goal.side;
    match if is_own_turn { proof } else { -proof } {
        Proof { lower, .. } if lower >= goal.margin => Hint::Proven,
        Proof { upper, .. } if upper < goal.margin => Hint::Failed,
        _ => {
            let node = is_own_turn.then(|| shared.store.get(key_of(position))).flatten();
            let proves = |&action: &Action| {
                node.is_some_and(|node| node.proof_of(action).lower >= goal.margin)
            };
            Hint::Open(Action::ALL.into_iter().filter(proves).collect())
        }
    }
}
