//! Self-play's Monte Carlo tree search, with proven results, exact repetition and tree reuse. It is
//! built for a few dozen simulations a move: players use a [`Graph`](crate::Graph).

mod exploration;
mod node;
mod root;

pub use exploration::Exploration;
use node::{Backup, NO_CHILD, Node};
use oware_core::{Action, ActionSet, Board, ForMover, Game, History, Move, Position, Rules};
pub use root::Candidate;

use crate::{Budget, Clock, Evaluation, Evaluator, Line, Monitor, Uniform, Verdict};

/// About 370 MB. A full tree keeps searching, but evaluates its leaves without keeping them.
const MAX_TREE_NODES: usize = 1 << 21;

const SMALL_TREE_NODES: usize = 400;

/// A board that the search wants evaluated.
#[derive(Clone, Copy, Debug)]
pub struct Leaf {
    /// The board.
    pub board: Board,
    /// Its legal actions.
    pub legal: ActionSet,
    quiet: u32,
}

impl Leaf {
    #[inline]
    pub(crate) fn new(board: Board, legal: ActionSet) -> Self {
        Self { board, legal, quiet: 0 }
    }
}

/// Where a simulation stands.
#[derive(Clone, Copy)]
enum Descent {
    /// At this node.
    At(u32),
    /// Complete, unless this leaf is to be evaluated.
    Over(Option<Leaf>),
}

/// A search tree over one game.
///
/// Each simulation is split into [`next_leaf`](Self::next_leaf) and [`expand`](Self::expand), so
/// that a caller can batch the leaves of many trees. [`search`](Self::search) does both in a loop.
///
/// A node stands for a whole line and not for a position, so that repetition, and any proof that
/// rests on it, is exact.
#[derive(Clone)]
pub struct Tree {
    exploration: Exploration,
    /// The root comes first. Empty until it has been evaluated.
    nodes: Vec<Node>,
    spare: Vec<Node>,
    root: Leaf,
    history: History,
    /// The nodes and actions from the root to the leaf in hand.
    path: Vec<(u32, Action)>,
    /// The game that the root belongs to.
    rules: Rules,
    start: Position,
    moves: Vec<Move>,
}

impl Tree {
    /// An empty tree. Give it a game with [`set_root`](Self::set_root).
    pub fn new(exploration: Exploration) -> Self {
        Self {
            exploration,
            nodes: Vec::new(),
            spare: Vec::new(),
            root: Leaf { board: Board::START, legal: ActionSet::EMPTY, quiet: 0 },
            history: History::default(),
            path: Vec::new(),
            rules: Rules::default(),
            start: Position::START,
            moves: Vec::new(),
        }
    }

    /// Forgets everything searched.
    pub fn clear(&mut self) {
        self.nodes.clear();
    }

    /// Searches from the current position of `game` next. If the game has only moved on since the
    /// last call, what is known of that position is kept.
    pub fn set_root(&mut self, game: &Game) {
        let same_game =
            (self.rules, self.start) == (game.rules(), game.start()) && !self.nodes.is_empty();
        let since = game.moves().strip_prefix(self.moves.as_slice()).filter(|_| same_game);
        let follow = |node: u32, played: &Move| {
            Some(self.nodes[node as usize].child[played.action.index()])
                .filter(|&child| child != NO_CHILD)
        };
        match since.and_then(|moves| moves.iter().try_fold(0, follow)) {
            Some(0) => {}
            // A little garbage costs less than collecting it at every move.
            Some(node) if self.nodes.len() < SMALL_TREE_NODES => self.nodes.swap(0, node as usize),
            Some(node) => self.keep_subtree(node),
            None => self.clear(),
        }
        (self.rules, self.start) = (game.rules(), game.start());
        game.moves().clone_into(&mut self.moves);
        self.history.set_root(game);
        let quiet = self.history.quiet_at_root() as u32;
        self.root = Leaf { board: game.board(), legal: game.legal_actions(), quiet };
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
        let mut descent = self.begin();
        loop {
            match descent {
                Descent::At(node) => descent = self.descend(node),
                Descent::Over(leaf) => return leaf,
            }
        }
    }

    #[inline(always)]
    fn begin(&mut self) -> Descent {
        self.path.clear();
        self.history.rewind();
        match self.is_solved() {
            true => Descent::Over(None),
            false if self.nodes.is_empty() => Descent::Over(Some(self.root)),
            false => Descent::At(0),
        }
    }

    /// Takes the simulation in hand a ply further, from the node at `index`.
    #[inline(always)]
    fn descend(&mut self, index: u32) -> Descent {
        let node = &mut self.nodes[index as usize];
        if index != 0 {
            self.history.push(node.board);
        }
        let action = node.select(self.exploration);
        self.path.push((index, action));
        if let Some(known) = node.revisit(action) {
            self.back_up(known);
            return Descent::Over(None);
        }
        if node.child[action.index()] != NO_CHILD {
            return Descent::At(node.child[action.index()]);
        }
        let next = node.board.play_unchecked(self.rules, action);
        node.set_turn(action, next.turn);
        let quiet = if next.captured == 0 && self.rules.has_cycles() { node.quiet + 1 } else { 0 };
        let leaf = Leaf { board: next.board, legal: next.board.legal_actions(self.rules), quiet };
        if let Some(margin) = self.final_margin(leaf) {
            self.back_up(Backup::proven(Verdict::of(margin), ForMover(margin.0.into())));
            return Descent::Over(None);
        }
        if leaf.legal.single().is_none() || self.nodes.len() >= MAX_TREE_NODES {
            return Descent::Over(Some(leaf));
        }
        // A forced move needs no opinion: the position after it is the better one to ask about.
        Descent::At(self.attach(leaf, &Uniform.evaluate(leaf.board, leaf.legal)))
    }

    #[inline]
    fn final_margin(&self, leaf: Leaf) -> Option<ForMover<i8>> {
        if self.history.repeats(leaf.board, leaf.quiet as usize) {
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
        self.nodes.push(Node::new(
            leaf.board,
            leaf.legal,
            leaf.quiet,
            evaluation,
            self.exploration,
        ));
        if let Some(&(parent, action)) = self.path.last() {
            self.nodes[parent as usize].child[action.index()] = index;
        }
        index
    }

    #[inline]
    fn back_up(&mut self, mut found: Backup) {
        for &(index, action) in self.path.iter().rev() {
            found = self.nodes[index as usize].update(action, found, self.exploration);
        }
    }

    /// Runs one whole simulation.
    #[inline]
    pub fn simulate(&mut self, evaluator: &mut impl Evaluator) {
        if let Some(leaf) = self.next_leaf() {
            self.expand(leaf, &evaluator.evaluate(leaf.board, leaf.legal));
        }
    }

    /// Searches the current position of `game`, and returns the best line unless the game is over.
    pub fn think(
        &mut self,
        game: &Game,
        evaluator: &mut impl Evaluator,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Option<Line> {
        self.set_root(game);
        let simulations = self.search(evaluator, budget, monitor);
        self.best_line(simulations)
    }

    /// Evaluates the root if that is still to do, and then simulates until the budget is spent or
    /// the result is proven. Returns the simulations run, which come on top of any that were kept.
    pub fn search(
        &mut self,
        evaluator: &mut impl Evaluator,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> u64 {
        const POLL_INTERVAL: u64 = 64;
        let mut clock =
            Clock::start(Budget { nodes: budget.simulations(), ..budget }, monitor, POLL_INTERVAL);
        if !self.has_root() {
            self.simulate(evaluator);
        }
        let mut next_report = 1 << 10;
        while !self.is_solved() && clock.tick() {
            self.simulate(evaluator);
            let done = clock.nodes();
            if done == next_report {
                next_report += done.min(1 << 20);
                monitor.progress(&|| self.best_line(done).expect("an unsolved root has a move"));
            }
            let deep_enough = |depth| self.best_line(done).is_some_and(|line| line.depth >= depth);
            if done.is_multiple_of(POLL_INTERVAL) && budget.depth.is_some_and(deep_enough) {
                break;
            }
        }
        clock.nodes()
    }
}
