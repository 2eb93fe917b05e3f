//! `net`, `mcts` and a model: a [`Graph`], and whatever evaluates its leaves.

use oware_core::{ActionSet, Game, Line, Monitor, random};
use oware_net::FastEvaluator;
use oware_search::{Budget, Candidate, Graph, GraphStyle, RandomPlayout, Strategy, Variety};

use crate::{Contender, Engine, Error, Model, spec::reuses_within};

/// With fewer simulations, an analysis has none to spare for the bad moves.
const SMALLEST_SURVEY: u64 = 100;

/// What evaluates the leaves: one of ours for each thread, or a user's model.
#[derive(Clone)]
pub enum Leaves {
    Network(Vec<FastEvaluator>),
    Playouts(Vec<RandomPlayout>),
    Model(Model),
}

impl Leaves {
    pub fn network(contender: &Contender) -> Self {
        let network = contender.network().expect("a contender has its network");
        Self::Network(vec![network.uncached_evaluator(); contender.spec.threads()])
    }

    pub fn playouts(contender: &Contender) -> Self {
        let rules = contender.rules();
        let playout = |thread| RandomPlayout { rules, stream: random::stream(0, &[thread]) };
        Self::Playouts((0..contender.spec.threads() as u64).map(playout).collect())
    }
}

#[derive(Clone)]
pub struct GraphSearch {
    pub graph: Graph,
    leaves: Leaves,
    variety: Variety,
    /// None leaves it to each search's budget, which a GUI may change.
    reuse: Option<bool>,
}

impl GraphSearch {
    pub fn new(contender: &Contender, leaves: Leaves) -> Self {
        let (spec, table) = (&contender.spec, contender.table().cloned());
        let style = match leaves {
            Leaves::Playouts(_) => GraphStyle::PLAYOUT,
            _ => GraphStyle::network(contender.rules()),
        };
        Self {
            graph: Graph::new(style).with_hash_bytes(spec.hash_bytes()).with_table(table),
            leaves,
            variety: Variety { amount: spec.variety.unwrap_or(0.0), seed: 0 },
            reuse: spec.reuse,
        }
    }

    /// The graph, ready to search `game` within `budget`.
    pub fn rooted_at(&mut self, game: &Game, budget: Budget) -> &mut Graph {
        if !self.reuse.unwrap_or(reuses_within(budget)) {
            self.graph.clear();
        }
        self.graph.set_variety(self.variety);
        self.graph.set_root(game);
        &mut self.graph
    }

    fn search(&mut self, budget: Budget, monitor: &dyn Monitor) -> Result<Line, Error> {
        match &mut self.leaves {
            Leaves::Network(evaluators) => self.graph.search(evaluators, budget, monitor)?,
            Leaves::Playouts(playouts) => self.graph.search(playouts, budget, monitor)?,
            Leaves::Model(model) => model.search([&mut self.graph], budget, 1, monitor)?,
        }
        self.graph.best_line().ok_or(Error::GameOver)
    }
}

impl Engine for GraphSearch {
    fn new_game(&mut self, seed: u64) -> Result<(), Error> {
        self.graph.clear();
        *self.graph.strategy_mut() = Strategy::default();
        self.variety.seed = seed;
        if let Leaves::Playouts(playouts) = &mut self.leaves {
            for (thread, playout) in (0..).zip(playouts) {
                playout.stream = random::stream(seed, &[thread]);
            }
        }
        Ok(())
    }

    fn think(&mut self, game: &Game, budget: Budget, monitor: &dyn Monitor) -> Result<Line, Error> {
        self.think_among(game, game.legal_actions(), budget, monitor)
    }

    fn think_among(
        &mut self,
        game: &Game,
        actions: ActionSet,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<Line, Error> {
        self.rooted_at(game, budget).restrict_to(actions);
        self.search(budget, monitor)
    }

    fn compare_moves(
        &mut self,
        game: &Game,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<(Line, Vec<Candidate>), Error> {
        let can_spare = budget.nodes.is_none_or(|simulations| simulations >= SMALLEST_SURVEY);
        self.rooted_at(game, budget).set_survey(can_spare);
        Ok((self.search(budget, monitor)?, self.graph.candidates()))
    }
}
