//! `minimax`: alpha-beta.

use oware_core::{ActionSet, Game, Line, Monitor};
use oware_search::{Budget, Candidate, Heuristic, Minimax};

use crate::{Contender, Engine, Error};

#[derive(Clone)]
pub struct AlphaBeta {
    minimax: Minimax,
    threads: usize,
}

impl AlphaBeta {
    pub fn new(contender: &Contender, heuristic: Heuristic) -> Self {
        let spec = contender.spec();
        let minimax = Minimax::new(0)
            .with_heuristic(heuristic)
            .with_hash_bytes(spec.hash_bytes())
            .with_variety(spec.variety.unwrap_or(0.0))
            .with_table(contender.table().cloned());
        Self { minimax, threads: spec.threads() }
    }
}

impl Engine for AlphaBeta {
    fn new_game(&mut self, seed: u64) -> Result<(), Error> {
        self.minimax.reset(seed);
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
        self.minimax
            .search_among(game, actions, budget, self.threads, monitor)?
            .ok_or(Error::GameOver)
    }

    fn fork(&self) -> Option<Box<dyn Engine>> {
        Some(Box::new(self.clone()))
    }

    /// Alpha-beta only bounds the other moves, so each gets a search of its own.
    fn compare_moves(
        &mut self,
        game: &Game,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<(Line, Vec<Candidate>), Error> {
        let best = self.think(game, budget, monitor)?;
        let budget = Budget { depth: budget.depth.or(Some(best.depth)), ..budget };
        let others = game.legal_actions().into_iter().filter(|&action| action != best.best());
        let search =
            |action| self.think_among(game, ActionSet::from_iter([action]), budget, monitor);
        let lines = others.map(search).chain([Ok(best.clone())]);
        let candidates = lines.map(|line| Ok(Candidate { prior: None, line: line? }));
        candidates.collect::<Result<_, _>>().map(|candidates| (best, candidates))
    }
}
