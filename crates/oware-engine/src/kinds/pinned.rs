//! Plain `mcts` at a fixed budget. People have measured against it, so in a game it keeps the moves
//! of release 0.1.0, which a [`Tree`] makes. An analysis or a GUI gets the full search.

use oware_core::{Action, ActionSet, Game, random};
use oware_search::{Budget, Candidate, Exploration, Graph, Line, Monitor, RandomPlayout, Tree};

use crate::{Contender, Engine, Error, PlayerSpec};

/// Up to here a tree stays small, and its running means exact enough.
const MOST_SIMULATIONS: u64 = 100_000;

pub fn applies_to(spec: &PlayerSpec) -> bool {
    let budget = spec.budget();
    let is_fixed = budget.nodes.is_some_and(|nodes| nodes <= MOST_SIMULATIONS);
    is_fixed && budget.time.is_none() && spec.is_plain()
}

pub struct Pinned {
    tree: Tree,
    playout: RandomPlayout,
    reuse: bool,
    full: Box<dyn Engine>,
}

impl Pinned {
    pub fn new(contender: &Contender, full: Box<dyn Engine>) -> Self {
        Self {
            tree: Tree::new(Exploration::PLAYOUT),
            playout: RandomPlayout { rules: contender.rules(), stream: random::stream(0, &[]) },
            reuse: contender.spec().reuse() != Some(false),
            full,
        }
    }
}

impl Engine for Pinned {
    fn choose(
        &mut self,
        game: &Game,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<Action, Error> {
        if !self.reuse {
            self.tree.clear();
        }
        let line = self.tree.think(game, &mut self.playout, budget, monitor);
        line.map(|line| line.best()).ok_or(Error::GameOver)
    }

    fn new_game(&mut self, seed: u64) -> Result<(), Error> {
        self.tree.clear();
        self.playout.stream = random::stream(seed, &[]);
        self.full.new_game(seed)
    }

    fn fork(&self) -> Option<Box<dyn Engine>> {
        let (tree, playout, full) = (self.tree.clone(), self.playout.clone(), self.full.fork()?);
        Some(Box::new(Self { tree, playout, full, ..*self }))
    }

    fn think(&mut self, game: &Game, budget: Budget, monitor: &dyn Monitor) -> Result<Line, Error> {
        self.full.think(game, budget, monitor)
    }

    fn think_among(
        &mut self,
        game: &Game,
        actions: ActionSet,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<Line, Error> {
        self.full.think_among(game, actions, budget, monitor)
    }

    fn compare_moves(
        &mut self,
        game: &Game,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<(Line, Vec<Candidate>), Error> {
        self.full.compare_moves(game, budget, monitor)
    }

    fn graph(&mut self) -> Option<&mut Graph> {
        self.full.graph()
    }
}
