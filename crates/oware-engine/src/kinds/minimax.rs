//! `minimax`: alpha-beta.

use std::sync::Arc;

use oware_core::{Game, text};
use oware_search::{Budget, Candidate, Heuristic, Line, Minimax, Monitor};

use super::{Grammar, Kind};
use crate::{Contender, Engine, Error};

pub const GRAMMAR: Grammar = Grammar {
    name: "minimax",
    keys: &["depth", "time", "eval", "seed", "table"],
    budget: Budget::depth(8),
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

    fn memory(&self, budget: Budget) -> usize {
        Minimax::memory(budget)
    }

    fn spawn(&self, _contender: &Contender) -> Result<Box<dyn Engine>, Error> {
        Ok(Box::new(Minimax::with_heuristic(*self, 0)))
    }
}

impl Engine for Minimax {
    fn new_game(&mut self, seed: u64) -> Result<(), Error> {
        self.reset(seed);
        Ok(())
    }

    fn think(&mut self, game: &Game, budget: Budget, monitor: &dyn Monitor) -> Result<Line, Error> {
        self.search(game, budget, monitor).ok_or(Error::GameOver)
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
        let lines = others.filter_map(|action| {
            self.search_among(game, [action].into_iter().collect(), budget, monitor)
        });
        let candidates =
            lines.chain([best.clone()]).map(|line| Candidate { prior: None, line }).collect();
        Ok((best, candidates))
    }
}
