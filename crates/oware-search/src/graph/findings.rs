//! Reading off what a search has found.

use oware_core::{Action, Line, Position, Score};

use super::{
    Graph,
    node::Node,
    shared::{Root, Shared},
    store::key_of,
};
use crate::MAX_DEPTH;

/// What a search thinks of one legal move.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    /// The evaluator's probability for the move, if there is an evaluator.
    pub prior: Option<f32>,
    /// The move and the play expected after it. Its `nodes` are the move's visits.
    pub line: Line,
}

impl Graph {
    /// The move to play. With no simulations it is the one with the highest prior.
    pub fn best_action(&self) -> Option<Action> {
        self.shared.best_action(&self.shared.root().node?)
    }

    /// That move's line, credited with the simulations of the last search.
    pub fn best_line(&self) -> Option<Line> {
        self.shared.best_line()
    }

    /// What the move to play is worth.
    pub fn score(&self) -> Option<Score> {
        self.shared.best_score(&self.shared.root().node?)
    }

    /// The visits of each move, in this search or an earlier one.
    pub fn visits(&self) -> [u32; 6] {
        self.shared.root().node.map_or([0; 6], |root| root.visits())
    }

    /// The value of each move that has been visited.
    pub fn values(&self) -> [Option<f32>; 6] {
        let root = self.shared.root().node.unwrap_or_default();
        std::array::from_fn(|at| (root.visits()[at] > 0).then_some(root.value[at]))
    }

    /// Every legal move, in the order of the pits. One that was never visited has no score.
    pub fn candidates(&self) -> Vec<Candidate> {
        let Root { node: Some(root), prior, .. } = self.shared.root() else { return Vec::new() };
        let prior = prior.filter(|_| self.shared.style.has_priors);
        let describe = |action: Action| Candidate {
            prior: prior.map(|prior| prior[action.index()]),
            line: match root.visits()[action.index()] {
                0 => Line::unsearched(action),
                _ => self.shared.line_from(&root, action),
            },
        };
        root.legal.into_iter().map(describe).collect()
    }
}

impl Shared {
    pub(super) fn best_action(&self, root: &Node) -> Option<Action> {
        let Root { prior, held, .. } = self.root();
        held.or_else(|| root.best(&self.style, self.choices, self.bonus, prior.unwrap_or_default()))
    }

    /// Whether this search has simulated at all, and its best line has `depth` plies.
    #[cold]
    pub(super) fn is_as_deep_as(&self, depth: u32) -> bool {
        self.best_line().is_some_and(|line| line.nodes > 0 && line.depth >= depth)
    }

    fn best_score(&self, root: &Node) -> Option<Score> {
        let verdict = root.proof_among(self.choices).verdict();
        Some(Score { verdict, ..score_of(root, self.best_action(root)?) })
    }

    pub(super) fn best_line(&self) -> Option<Line> {
        let root = self.root();
        let node = root.node?;
        let line = self.line_from(&node, self.best_action(&node)?);
        Some(Line { score: self.best_score(&node)?, nodes: root.done, ..line })
    }

    fn line_from(&self, root: &Node, first: Action) -> Line {
        let reply = |position: Position| {
            let node = self.store.get(key_of(position)).filter(|node| node.total_visits() > 0)?;
            node.best(&self.style, node.legal, [0.0; 6], [0.0; 6])
        };
        let (mut game, mut actions, mut next) = ((*self.game).clone(), Vec::new(), Some(first));
        while let Some(action) = next.filter(|&action| game.try_play(action).is_ok()) {
            actions.push(action);
            next = reply(game.position()).filter(|_| actions.len() < MAX_DEPTH as usize);
        }
        let nodes = root.visits()[first.index()].into();
        Line { depth: actions.len() as u32, actions, score: score_of(root, first), nodes }
    }
}

fn score_of(node: &Node, action: Action) -> Score {
    let (value, margin) = (node.value[action.index()], node.margin[action.index()]);
    Score { value: Some(value), margin: Some(margin), verdict: node.proof_of(action).verdict() }
}
