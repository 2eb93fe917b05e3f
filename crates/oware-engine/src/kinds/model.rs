//! The search of `net`, guided by any function that evaluates a batch of boards.

use std::{num::NonZero, panic::AssertUnwindSafe, sync::Arc};

use oware_core::{Action, Game};
use oware_host::workers;
use oware_search::{Budget, Candidate, Evaluation, Exploration, Leaf, Line, Monitor, Tree, batch};
use rayon::ThreadPool;

use super::{Grammar, Kind, custom::Batch, tree};
use crate::{Contender, Engine, Error, Player};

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

    /// Returns the simulations that each tree was allowed.
    fn search<'a>(
        &self,
        trees: impl IntoIterator<Item = &'a mut Tree>,
        budget: Budget,
        pool: Option<&ThreadPool>,
        monitor: &dyn Monitor,
    ) -> Result<u64, Error> {
        let Budget { nodes: Some(simulations), depth: None, time: None } = budget else {
            return Err(Error::Setting(format!(
                "{} takes a budget only in simulations",
                self.name
            )));
        };
        let evaluate = |leaves: &[Leaf]| batch::evaluate(leaves, self.batch_size, &self.evaluate.0);
        batch::search(trees, simulations, pool, monitor, evaluate).map(|()| simulations)
    }
}

impl Kind for Model {
    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn memory(&self, budget: Budget) -> usize {
        tree::memory(budget)
    }

    fn spawn(&self, _contender: &Contender) -> Result<Box<dyn Engine>, Error> {
        Ok(Box::new(Search { tree: Tree::new(Exploration::NETWORK), model: self.clone() }))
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
        self.grow_trees(&mut choices, threads, monitor)?;
        let choose = |(player, game): &mut (&mut Player, &Game)| {
            forced(game).or_else(|| player.engine.tree()?.best_action()).ok_or(Error::GameOver)
        };
        seats.iter_mut().map(choose).collect()
    }

    fn grow_trees(
        &self,
        seats: &mut [(&mut Player, &Game)],
        threads: usize,
        monitor: &dyn Monitor,
    ) -> Result<(), Error> {
        let Some(budget) = seats.first().map(|(player, _)| player.budget) else { return Ok(()) };
        let pool =
            (workers::thread_count(threads) > 1).then(|| workers::pool(threads)).transpose()?;
        let trees = seats.iter_mut().filter_map(|(player, game)| {
            let tree = player.engine_for_new_move().tree()?;
            tree.set_root(game);
            Some(tree)
        });
        self.search(trees, budget, pool.as_deref(), monitor).map(drop)
    }
}

#[derive(Clone)]
struct Search {
    tree: Tree,
    model: Model,
}

impl Engine for Search {
    fn new_game(&mut self, _seed: u64) -> Result<(), Error> {
        self.tree.clear();
        Ok(())
    }

    fn think(&mut self, game: &Game, budget: Budget, monitor: &dyn Monitor) -> Result<Line, Error> {
        self.tree.set_root(game);
        let simulations = self.model.search([&mut self.tree], budget, None, monitor)?;
        self.tree.best_line(simulations).ok_or(Error::GameOver)
    }

    fn fork(&self) -> Option<Box<dyn Engine>> {
        Some(Box::new(self.clone()))
    }

    fn tree(&mut self) -> Option<&mut Tree> {
        Some(&mut self.tree)
    }

    fn compare_moves(
        &mut self,
        game: &Game,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<(Line, Vec<Candidate>), Error> {
        let search = |tree: &mut Tree, budget| self.model.search([tree], budget, None, monitor);
        tree::compare_moves(&mut self.tree, game, budget, search)
    }
}
