//! `minimax`: alpha-beta.

use std::sync::Arc;

use oware_core::{ActionSet, Game, text};
use oware_search::{Budget, Candidate, Heuristic, Line, Minimax, Monitor};

use super::{Grammar, Kind};
use crate::{Contender, Engine, Error, PlayerSpec};

pub const GRAMMAR: Grammar = Grammar {
    name: "minimax",
    keys: &["depth", "time", "eval", "threads", "hash", "variety", "seed", "table"],
    budget: Budget::depth(8),
    hash: Minimax::DEFAULT_HASH_BYTES as u64 >> 20,
    read: |options| match options.take("eval").as_deref().map(text::keyword).as_deref() {
        None | Some("material") => Ok(Arc::new(Heuristic::Material)),
        Some("positional") => Ok(Arc::new(Heuristic::Positional)),
        Some(other) => Err(text::unknown("eval", other, &["material", "positional"])),
    },
    ..Grammar::PLAIN
};

impl Kind for Heuristic {
    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn options(&self) -> Vec<(String, String)> {
        Vec::from_iter((*self == Self::Positional).then(|| ("eval".into(), "positional".into())))
    }

    fn memory(&self, spec: &PlayerSpec) -> usize {
        Minimax::new(0).with_hash_bytes(spec.hash_bytes()).memory(spec.budget())
    }

    fn spawn(&self, contender: &Contender) -> Result<Box<dyn Engine>, Error> {
        let spec = contender.spec();
        let minimax = Minimax::with_heuristic(*self, 0)
            .with_hash_bytes(spec.hash_bytes())
            .with_variety(spec.variety())
            .with_table(contender.table().cloned());
        Ok(Box::new(Search { minimax, threads: spec.threads() }))
    }
}

struct Search {
    minimax: Minimax,
    threads: usize,
}

impl Engine for Search {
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
            .search_in_parallel(game, actions, budget, self.threads, monitor)?
            .ok_or(Error::GameOver)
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
