//! Reading off what a search has found.

use oware_core::{Action, Game, Position};

use super::{Graph, Shared, key_of, node::Node, shared::Root};
use crate::{Candidate, Line, MAX_DEPTH, Score};

impl Graph {
    /// The move to play. With no simulations it is the one with the highest prior.
    pub fn best_action(&self) -> Option<Action> {
        self.shared.best_action(&self.shared.root().node?)
    }

    /// That move's line, credited with the simulations of the last search.
    pub fn best_line(&self) -> Option<Line> {
        self.shared.best_line(&self.game)
    }

    /// What the move to play is worth.
    pub fn score(&self) -> Option<Score> {
        self.shared.best_score(&self.shared.root().node?)
    }

    /// The visits of each move, in this search or an earlier one.
    pub fn visits(&self) -> [u32; 6] {
        self.shared.root().node.map_or([0; 6], |root| root.visits)
    }

    /// The value of each move that has been visited.
    pub fn values(&self) -> [Option<f32>; 6] {
        let root = self.shared.root().node.unwrap_or_default();
        std::array::from_fn(|at| (root.visits[at] > 0).then_some(root.value[at]))
    }

    /// Every legal move, in the order of the pits. One that was never visited has no score.
    pub fn candidates(&self) -> Vec<Candidate> {
        let Root { node: Some(root), prior, .. } = self.shared.root() else { return Vec::new() };
        let prior = prior.filter(|_| self.shared.style.has_priors);
        let describe = |action: Action| Candidate {
            prior: prior.map(|prior| prior[action.index()]),
            line: match root.visits[action.index()] {
                0 => Line::unsearched(action),
                _ => self.shared.line_from(&self.game, &root, action),
            },
        };
        root.legal.into_iter().map(describe).collect()
    }
}

impl Shared {
    fn best_action(&self, root: &Node) -> Option<Action> {
        root.best(&self.style, self.choices, self.bonus, self.root().prior.unwrap_or_default())
    }

    fn best_score(&self, root: &Node) -> Option<Score> {
        let verdict = root.proof_among(self.choices).verdict();
        Some(Score { verdict, ..score_of(root, self.best_action(root)?) })
    }

    pub(super) fn best_line(&self, game: &Game) -> Option<Line> {
        let root = self.root();
        let node = root.node?;
        let line = self.line_from(game, &node, self.best_action(&node)?);
        Some(Line { score: self.best_score(&node)?, nodes: root.done, ..line })
    }

    fn line_from(&self, game: &Game, root: &Node, first: Action) -> Line {
        let reply = |position: Position| {
            let node = self.store.get(key_of(position)).filter(|node| node.total_visits() > 0)?;
            node.best(&self.style, node.legal, [0.0; 6], [0.0; 6])
        };
        let (mut game, mut actions, mut next) = (game.clone(), Vec::new(), Some(first));
        while let Some(action) = next.filter(|&action| game.try_play(action).is_ok()) {
            actions.push(action);
            next = reply(game.position()).filter(|_| actions.len() < MAX_DEPTH as usize);
        }
        let nodes = root.visits[first.index()].into();
        Line { depth: actions.len() as u32, actions, score: score_of(root, first), nodes }
    }
}

fn score_of(node: &Node, action: Action) -> Score {
    let (value, margin) = (node.value[action.index()], node.margin[action.index()]);
    Score { value: Some(value), margin: Some(margin), verdict: node.proof_of(action).verdict() }
}
