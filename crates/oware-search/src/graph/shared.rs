//! What the threads of a search share: its root, its nodes and its budget.

use fearless_simd::Simd;
use oware_core::{Action, ActionSet, Evaluation, Game, History, Position, Rules, Verdict};
use oware_endgame::Table;

use super::{
    GraphStyle, Mutex,
    node::{Batch, Node},
    proof::{Estimate, Proof},
    store::NodeStore,
    style::flattened,
};
use crate::Leaf;

/// In a survey, every move gets at least one simulation in this many.
const SURVEY_SHARE: u32 = 20;

/// What changes at the root during a search.
#[derive(Clone, Copy, Default)]
pub struct Root {
    /// It is kept out of the store, which might drop it.
    pub node: Option<Node>,
    /// Its policy, which no other node keeps. None until it has been evaluated as the root.
    pub prior: Option<[f32; 6]>,
    /// The simulations that no thread has claimed yet, and those that have been run.
    pub unclaimed: u64,
    pub done: u64,
    /// The move of an earlier proof, which is played whatever the search prefers.
    pub held: Option<Action>,
}

pub struct Shared {
    pub style: GraphStyle,
    pub table: Option<Table>,
    /// Whether the search of this root looks positions up in it.
    pub probes_table: bool,
    pub store: NodeStore,
    pub root: Mutex<Root>,
    pub rules: Rules,
    pub position: Position,
    /// These are large and seldom read, so they are kept apart.
    pub game: Box<Game>,
    pub history: Box<History>,
    /// The plies of the game so far, and those since its last capture.
    pub plies: u32,
    pub quiet: u32,
    pub legal: ActionSet,
    /// The moves that may be played, and what [variety](crate::Variety) adds to each.
    pub choices: ActionSet,
    pub bonus: [f32; 6],
    /// Whether every one of them is to get a value, and not only the best.
    pub is_survey: bool,
    /// The length of the best line at which the search ends.
    pub depth: Option<u32>,
}

impl Clone for Shared {
    fn clone(&self) -> Self {
        Self {
            table: self.table.clone(),
            store: self.store.clone(),
            root: Mutex::new(self.root()),
            game: self.game.clone(),
            history: self.history.clone(),
            ..*self
        }
    }
}

impl Shared {
    pub fn new(style: GraphStyle) -> Self {
        Self {
            style,
            table: None,
            probes_table: false,
            game: Box::new(Game::new(Rules::default())),
            depth: None,
            store: NodeStore::default(),
            root: Mutex::default(),
            rules: Rules::default(),
            position: Position::START,
            history: Box::default(),
            plies: 0,
            quiet: 0,
            legal: ActionSet::EMPTY,
            choices: ActionSet::EMPTY,
            bonus: [0.0; 6],
            is_survey: false,
        }
    }

    pub fn root(&self) -> Root {
        *self.root.lock()
    }

    /// The root, if it is still to be evaluated.
    #[inline]
    pub fn unexpanded_root(&self) -> Option<Leaf> {
        let is_due = !self.choices.is_empty() && self.root.lock().prior.is_none();
        is_due.then(|| Leaf { board: self.position.board(), legal: self.legal })
    }

    pub fn expand_root(&self, evaluation: &Evaluation) {
        let proof = Proof::unsearched(self.rules, self.position.board());
        let own = Estimate::evaluated(evaluation).within(self.rules, proof);
        let root = &mut *self.root.lock();
        root.node.get_or_insert(Node::new(
            self.legal,
            flattened(evaluation.policy),
            own,
            self.plies,
        ));
        root.prior = Some(evaluation.policy);
    }

    /// Plays `action`, which an earlier turn has proven to get `verdict` or better.
    pub fn hold(&mut self, action: Action, verdict: Verdict) {
        let root = self.root.get_mut();
        root.node.iter_mut().for_each(|node| node.secure(self.rules, action, verdict as i8));
        root.held = Some(action);
    }

    /// A move to explore and the simulations for it, unless none are left or none are needed.
    #[inline(always)]
    pub fn claim_batch<S: Simd>(&self, simd: S) -> Option<Batch> {
        let Root { node: Some(node), unclaimed: unclaimed @ 1.., .. } = &mut *self.root.lock()
        else {
            return None;
        };
        let (proof, contenders) = match self.choices {
            all if all == node.legal => (node.proof, node.contenders),
            some => (node.proof_among(some), node.contenders_among(some)),
        };
        let is_settled = proof.is_settled();
        let action = match self.neglected(node, is_settled) {
            Some(action) => action,
            None if is_settled => return None,
            None => node.select(simd, &self.style, contenders, self.bonus),
        };
        let batch = node.enter(action, u32::try_from(*unclaimed).unwrap_or(u32::MAX));
        *unclaimed -= u64::from(batch.size);
        Some(batch)
    }

    /// In a survey, the open move with the fewest visits, if it is behind or the best is known.
    fn neglected(&self, node: &Node, is_settled: bool) -> Option<Action> {
        let choices = self.is_survey.then_some(self.choices)?;
        let open = choices.into_iter().filter(|&action| !node.proof_of(action).is_settled());
        let visits = |action: &Action| node.visits()[action.index()];
        open.min_by_key(visits)
            .filter(|action| is_settled || visits(action) <= node.total_visits() / SURVEY_SHARE)
    }

    /// Takes in what `done` simulations of a claimed `batch` have `found`.
    #[inline(always)]
    pub fn report_batch<S: Simd>(&self, simd: S, batch: Batch, done: u32, found: Estimate) {
        let root = &mut *self.root.lock();
        root.unclaimed += u64::from(batch.size - done);
        root.done += u64::from(done);
        if let Some(node) = &mut root.node {
            node.leave(simd, self.rules, batch, done, found);
        }
    }
}
