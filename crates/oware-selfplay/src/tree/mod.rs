//! Self-play's search: PUCT, with proven results, exact repetition and tree reuse. It is built for a
//! few dozen simulations a move. Players use a [`Graph`](oware_search::Graph).

mod node;
mod root;

pub use node::Puct;
use node::{Backup, NO_CHILD, Node};
use oware_core::{Action, ActionSet, Board, Evaluation, ForMover, Game, History, Rules, Verdict};
use oware_search::Leaf;

/// About 370 MB. A full tree keeps searching, but evaluates its leaves without keeping them.
const MAX_TREE_NODES: usize = 1 << 21;

const SMALL_TREE_NODES: usize = 400;

/// A search tree over one game.
///
/// Each simulation is split into [`next_leaf`](Self::next_leaf) and [`expand`](Self::expand), so
/// that a caller can batch the leaves of many trees.
///
/// A node stands for a whole line and not for a position, so that repetition, and any proof that
/// rests on it, is exact.
pub struct Tree {
    puct: Puct,
    rules: Rules,
    /// The root comes first. Empty until it has been evaluated.
    nodes: Vec<Node>,
    spare: Vec<Node>,
    root: Leaf,
    /// The plies of the game before the root.
    ply: usize,
    history: History,
    /// The nodes and actions from the root to the leaf in hand.
    path: Vec<(u32, Action)>,
    /// The plies since the last capture, at the leaf in hand.
    quiet: u32,
}

impl Tree {
    /// An empty tree. Give it its game with [`set_root`](Self::set_root).
    pub fn new(rules: Rules, puct: Puct) -> Self {
        Self {
            puct,
            rules,
            nodes: Vec::new(),
            spare: Vec::new(),
            root: Leaf { board: Board::START, legal: ActionSet::EMPTY },
            ply: 0,
            history: History::default(),
            path: Vec::new(),
            quiet: 0,
        }
    }

    /// Searches from the current position of `game` next, keeping what is known of it. The game may
    /// only have moved on since the last call.
    pub fn set_root(&mut self, game: &Game) {
        let reached = game.moves()[self.ply..].iter().try_fold(0, |node: u32, played| {
            let child = self.nodes.get(node as usize)?.child[played.action.index()];
            (child != NO_CHILD).then_some(child)
        });
        match reached {
            Some(0) => {}
            // A little garbage costs less than collecting it at every move.
            Some(node) if self.nodes.len() < SMALL_TREE_NODES => self.nodes.swap(0, node as usize),
            Some(node) => self.keep_subtree(node),
            None => self.nodes.clear(),
        }
        self.history.set_root(game);
        self.quiet = self.history.quiet_at_root() as u32;
        self.root = Leaf { board: game.board(), legal: game.legal_actions() };
        self.ply = game.moves().len();
    }

    /// Drops what is known of the root.
    pub fn forget(&mut self) {
        self.nodes.clear();
    }

    /// Copies the nodes under `root` to the front, breadth first, and drops the rest.
    fn keep_subtree(&mut self, root: u32) {
        let kept = &mut self.spare;
        kept.clear();
        kept.push(self.nodes[root as usize].clone());
        let mut next = 0;
        while let Some(children) = kept.get(next).map(|node| node.child) {
            for (index, child) in
                children.into_iter().enumerate().filter(|&(_, child)| child != NO_CHILD)
            {
                kept[next].child[index] = kept.len() as u32;
                kept.push(self.nodes[child as usize].clone());
            }
            next += 1;
        }
        std::mem::swap(&mut self.nodes, &mut self.spare);
    }

    /// Whether more search could change nothing: the game is over, or its result is proven.
    #[inline]
    pub fn is_solved(&self) -> bool {
        self.root.legal.is_empty() || self.nodes.first().is_some_and(|root| root.proven().is_some())
    }

    /// Whether the root has been evaluated.
    pub fn has_root(&self) -> bool {
        !self.nodes.is_empty()
    }

    /// Starts a simulation. If it needs an evaluation, pass the returned leaf to
    /// [`expand`](Self::expand) next. If it returns `None`, it is complete.
    #[inline]
    pub fn next_leaf(&mut self) -> Option<Leaf> {
        self.path.clear();
        self.history.rewind();
        if self.is_solved() || self.nodes.is_empty() {
            return (!self.is_solved()).then_some(self.root);
        }
        let mut index = 0;
        loop {
            let node = &mut self.nodes[index as usize];
            if index != 0 {
                self.history.push(node.board);
            }
            let action = node.next;
            self.path.push((index, action));
            if let Some(known) = node.revisit(action) {
                self.back_up(known);
                return None;
            }
            index = node.child[action.index()];
            if index != NO_CHILD {
                continue;
            }
            let next = node.board.play_unchecked(self.rules, action);
            node.set_turn(action, next.turn);
            let is_quiet = next.captured == 0 && self.rules.has_cycles();
            self.quiet = if is_quiet { node.quiet + 1 } else { 0 };
            let leaf = Leaf { board: next.board, legal: next.board.legal_actions(self.rules) };
            if let Some(margin) = self.final_margin(leaf) {
                let end = Backup::proven(Verdict::of(margin), ForMover(margin.0.into()));
                self.back_up(Backup { verdict: end.verdict.filter(|_| self.puct.proofs), ..end });
                return None;
            }
            let is_skipped = self.puct.skip_forced && leaf.legal.single().is_some();
            if !is_skipped || self.nodes.len() >= MAX_TREE_NODES {
                return Some(leaf);
            }
            // A forced move needs no opinion: the position after it is the better one to ask about.
            let policy = leaf.legal.mask().map(f32::from);
            index = self.attach(leaf, &Evaluation { policy, ..Evaluation::default() });
        }
    }

    #[inline]
    fn final_margin(&self, leaf: Leaf) -> Option<ForMover<i8>> {
        if self.history.repeats(leaf.board, self.quiet as usize) {
            Some(leaf.board.repetition_margin(self.rules))
        } else {
            leaf.legal.is_empty().then(|| leaf.board.swept_margin())
        }
    }

    /// Completes the simulation that asked for `leaf`.
    #[inline]
    pub fn expand(&mut self, leaf: Leaf, evaluation: &Evaluation) {
        let evaluation = &evaluation.clamped();
        if self.nodes.len() < MAX_TREE_NODES {
            self.attach(leaf, evaluation);
        }
        self.back_up(Backup { value: evaluation.value, margin: evaluation.margin, verdict: None });
    }

    #[inline]
    fn attach(&mut self, leaf: Leaf, evaluation: &Evaluation) -> u32 {
        let index = self.nodes.len() as u32;
        self.nodes.push(Node::new(leaf.board, leaf.legal, self.quiet, evaluation, self.puct));
        if let Some(&(parent, action)) = self.path.last() {
            self.nodes[parent as usize].child[action.index()] = index;
        }
        index
    }

    #[inline]
    fn back_up(&mut self, mut found: Backup) {
        for &(index, action) in self.path.iter().rev() {
            found = self.nodes[index as usize].update(action, found);
        }
        // In a pass of its own, by which time the writes above have landed.
        for &(index, _) in &self.path {
            self.nodes[index as usize].select(self.puct);
        }
    }
}

#[cfg(test)]
mod tests;
