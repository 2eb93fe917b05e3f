//! What the threads of a search share: its root, its nodes and its budget.

use std::sync::Mutex;

use oware_core::{Action, ActionSet, Evaluation, History, Position, Rules};
use oware_endgame::Table;

use super::{
    GraphStyle, Leaf,
    node::{Errand, Node},
    proof::{Estimate, Proof},
    store::{Store, lock},
    style::urges,
};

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
}

pub struct Shared {
    pub style: GraphStyle,
    pub table: Option<Table>,
    pub store: Store,
    pub root: Mutex<Root>,
    pub rules: Rules,
    pub position: Position,
    /// It is large and seldom read, so it is kept apart.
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
}

impl Clone for Shared {
    fn clone(&self) -> Self {
        Self {
            table: self.table.clone(),
            store: self.store.clone(),
            root: Mutex::new(self.root()),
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
            store: Store::default(),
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
        *lock(&self.root)
    }

    /// The root, if it is still to be evaluated.
    #[inline]
    pub fn unplanted_root(&self) -> Option<Leaf> {
        let is_due = !self.choices.is_empty() && lock(&self.root).prior.is_none();
        is_due.then(|| Leaf::new(self.position.board(), self.legal))
    }

    pub fn plant_root(&self, evaluation: &Evaluation) {
        let proof = Proof::unsearched(self.rules, self.position.board());
        let own = Estimate::evaluated(evaluation).within(self.rules, proof);
        let root = &mut *lock(&self.root);
        root.node.get_or_insert(Node::new(self.legal, urges(evaluation.policy), own, self.plies));
        root.prior = Some(evaluation.policy);
    }

    /// A move to explore and the simulations for it, unless none are left or none are needed.
    #[inline]
    pub fn claim_batch(&self) -> Option<Errand> {
        let Root { node: Some(node), unclaimed: unclaimed @ 1.., .. } = &mut *lock(&self.root)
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
            None => node.select(&self.style, contenders, self.bonus),
        };
        let errand = node.enter(action, u32::try_from(*unclaimed).unwrap_or(u32::MAX));
        *unclaimed -= u64::from(errand.batch);
        Some(errand)
    }

    /// In a survey, the open move with the fewest visits, if it is behind or the best is known.
    fn neglected(&self, node: &Node, is_settled: bool) -> Option<Action> {
        let choices = self.is_survey.then_some(self.choices)?;
        let open = choices.into_iter().filter(|&action| !node.proof_of(action).is_settled());
        let visits = |action: &Action| node.visits[action.index()];
        open.min_by_key(visits)
            .filter(|action| is_settled || visits(action) <= node.total_visits() / SURVEY_SHARE)
    }

    /// Takes in what `done` simulations of a claimed `errand` have `found`.
    #[inline]
    pub fn report_batch(&self, errand: Errand, done: u32, found: Estimate) {
        let root = &mut *lock(&self.root);
        root.unclaimed += u64::from(errand.batch - done);
        root.done += u64::from(done);
        root.node.iter_mut().for_each(|node| node.leave(self.rules, errand, done, found));
    }
}
