//! What `net`, `mcts` and a model share: a [`Graph`], and whatever evaluates its leaves.

use oware_core::{ActionSet, Game};
use oware_search::{Budget, Candidate, Graph, GraphStyle, Line, Monitor, Variety};

use crate::{Contender, Engine, Error, PlayerSpec, levels};

/// With fewer simulations, an analysis has none to spare for the bad moves.
const SMALLEST_SURVEY: u64 = 100;

/// Whatever has a graph's leaves evaluated.
pub trait Guide: Clone + Send + 'static {
    fn search(
        &mut self,
        graph: &mut Graph,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<(), Error>;

    fn new_game(&mut self, _seed: u64) {}
}

#[derive(Clone)]
struct Search<G> {
    graph: Graph,
    guide: G,
    variety: Variety,
}

pub fn spawn(contender: &Contender, style: GraphStyle, guide: impl Guide) -> Box<dyn Engine> {
    let spec = contender.spec();
    let graph =
        Graph::new(style).with_hash_bytes(spec.hash_bytes()).with_table(contender.table().cloned());
    Box::new(Search { graph, guide, variety: Variety { amount: spec.variety(), seed: 0 } })
}

pub fn memory(spec: &PlayerSpec) -> usize {
    Graph::wanted_bytes(spec.budget(), spec.threads()).min(spec.hash_bytes())
}

impl<G: Guide> Search<G> {
    /// A depth, which only a GUI gives, stands for a [level](levels::at_depth).
    fn search(
        &mut self,
        game: &Game,
        budget: Budget,
        monitor: &dyn Monitor,
        steer: impl FnOnce(&mut Graph),
    ) -> Result<Line, Error> {
        let level = budget.depth.map(levels::at_depth);
        let amount = self.variety.amount.max(level.map_or(0.0, |level| level.variety));
        let nodes = budget.nodes.into_iter().chain(level.map(|level| level.simulations)).min();
        if level.is_some() {
            // What it found while pondering would lift it above its level.
            self.graph.clear();
        }
        self.graph.set_variety(Variety { amount, ..self.variety });
        self.graph.set_root(game);
        steer(&mut self.graph);
        self.guide.search(&mut self.graph, Budget { depth: None, nodes, ..budget }, monitor)?;
        self.graph.best_line().ok_or(Error::GameOver)
    }
}

impl<G: Guide> Engine for Search<G> {
    fn new_game(&mut self, seed: u64) -> Result<(), Error> {
        self.graph.clear();
        self.guide.new_game(seed);
        self.variety.seed = seed;
        Ok(())
    }

    fn think(&mut self, game: &Game, budget: Budget, monitor: &dyn Monitor) -> Result<Line, Error> {
        self.search(game, budget, monitor, |_| {})
    }

    fn think_among(
        &mut self,
        game: &Game,
        actions: ActionSet,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<Line, Error> {
        self.search(game, budget, monitor, |graph| graph.restrict_to(actions))
    }

    fn fork(&self) -> Option<Box<dyn Engine>> {
        Some(Box::new(self.clone()))
    }

    fn graph(&mut self) -> Option<&mut Graph> {
        Some(&mut self.graph)
    }

    fn compare_moves(
        &mut self,
        game: &Game,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<(Line, Vec<Candidate>), Error> {
        let can_spare = budget.nodes.is_none_or(|simulations| simulations >= SMALLEST_SURVEY);
        let best = self.search(game, budget, monitor, |graph| graph.set_survey(can_spare))?;
        Ok((best, self.graph.candidates()))
    }
}
