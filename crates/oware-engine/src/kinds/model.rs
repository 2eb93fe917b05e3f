//! The search of `net`, guided by any function that evaluates a batch of boards.

use std::{num::NonZero, panic::AssertUnwindSafe, sync::Arc};

use oware_core::{Action, Game};
use oware_host::workers;
use oware_search::{Budget, Evaluation, Graph, GraphStyle, Leaf, Monitor, batch};
use rayon::ThreadPool;

use super::{
    Grammar, Kind,
    custom::Batch,
    graph::{self, Guide},
};
use crate::{Contender, Engine, Error, Player, PlayerSpec};

const GRAMMAR: Grammar = Grammar { keys: &["sims", "reuse", "table"], ..Grammar::PLAIN };

type Evaluate = dyn Fn(&[Leaf]) -> Result<Vec<Evaluation>, Error> + Send + Sync;

/// A model of your own, to search with: see [`Contender::from_model`].
#[derive(Clone)]
pub struct Model {
    name: Arc<str>,
    evaluate: Arc<AssertUnwindSafe<Box<Evaluate>>>,
    batch_size: Option<NonZero<usize>>,
}

impl Model {
    /// The model that results call `name`. `evaluate` is called on the thread that asked for the
    /// moves, with a leaf from each game. Its policies may include illegal moves.
    pub fn new(
        name: &str,
        evaluate: impl Fn(&[Leaf]) -> Result<Vec<Evaluation>, Error> + Send + Sync + 'static,
    ) -> Self {
        let evaluate = Arc::new(AssertUnwindSafe(Box::new(evaluate) as Box<Evaluate>));
        Self { name: name.into(), evaluate, batch_size: None }
    }

    /// Pads or splits every batch to just `batch_size` leaves, if that is given.
    pub fn with_batch_size(self, batch_size: Option<NonZero<usize>>) -> Self {
        Self { batch_size, ..self }
    }

    fn search_all<'a>(
        &self,
        graphs: impl IntoIterator<Item = &'a mut Graph>,
        budget: Budget,
        pool: Option<&ThreadPool>,
        monitor: &dyn Monitor,
    ) -> Result<(), Error> {
        let Budget { nodes: Some(simulations), depth: None, time: None } = budget else {
            return Err(Error::Setting(format!(
                "{} takes a budget only in simulations",
                self.name
            )));
        };
        let evaluate = |leaves: &[Leaf]| batch::evaluate(leaves, self.batch_size, &self.evaluate.0);
        batch::search(graphs, simulations, pool, monitor, evaluate)
    }
}

impl Kind for Model {
    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn memory(&self, spec: &PlayerSpec) -> usize {
        graph::memory(spec)
    }

    fn spawn(&self, contender: &Contender) -> Result<Box<dyn Engine>, Error> {
        Ok(graph::spawn(contender, GraphStyle::network(contender.rules()), self.clone()))
    }

    fn batch(&self) -> Option<&dyn Batch> {
        Some(self)
    }
}

impl Batch for Model {
    fn act(
        &self,
        seats: &mut [(&mut Player, &Game)],
        threads: usize,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Action>, Error> {
        let forced = |game: &Game| game.legal_actions().single();
        let choices = seats.iter_mut().filter(|(_, game)| forced(game).is_none());
        let mut choices = Vec::from_iter(choices.map(|(player, game)| (&mut **player, *game)));
        self.grow_graphs(&mut choices, threads, monitor)?;
        let choose = |(player, game): &mut (&mut Player, &Game)| {
            forced(game).or_else(|| player.engine.graph()?.best_action()).ok_or(Error::GameOver)
        };
        seats.iter_mut().map(choose).collect()
    }

    fn grow_graphs(
        &self,
        seats: &mut [(&mut Player, &Game)],
        threads: usize,
        monitor: &dyn Monitor,
    ) -> Result<(), Error> {
        let Some(budget) = seats.first().map(|(player, _)| player.budget) else { return Ok(()) };
        let pool =
            (workers::thread_count(threads) > 1).then(|| workers::pool(threads)).transpose()?;
        let graphs = seats.iter_mut().filter_map(|(player, game)| {
            let graph = player.engine_for_new_move().graph()?;
            graph.set_root(game);
            Some(graph)
        });
        self.search_all(graphs, budget, pool.as_deref(), monitor)
    }
}

impl Guide for Model {
    fn search(
        &mut self,
        graph: &mut Graph,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<(), Error> {
        self.search_all([graph], budget, None, monitor)
    }
}
