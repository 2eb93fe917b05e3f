//! Choosing moves, for every kind of player.

use oware_core::{
    Action, ActionSet, ForMover, Game,
    random::{self, Stream},
};
use oware_endgame::Table;
use oware_net::FastEvaluator;
use oware_search::{
    Budget, Candidate, Exploration, Line, Minimax, Monitor, RandomPlayout, Score, Tree, Verdict,
};

use crate::{Contender, Error, spec::Kind, uci};

enum Engine {
    Random(Stream),
    Greedy(Stream),
    Minimax(Box<Minimax>),
    Mcts(Box<Tree>, RandomPlayout),
    Net(Box<Tree>, FastEvaluator),
    Outside(Box<uci::Engine>),
}

/// A player with its search state, for one game at a time.
pub struct Player {
    engine: Engine,
    budget: Budget,
    table: Option<Table>,
}

impl Player {
    pub(crate) fn new(contender: &Contender) -> Result<Self, Error> {
        let stream = random::stream(0, &[]);
        let engine = match (&contender.spec.kind, &contender.network) {
            (_, Some(network)) => {
                Engine::Net(Box::new(Tree::new(Exploration::NETWORK)), network.evaluator())
            }
            (Kind::Random, _) => Engine::Random(stream),
            (Kind::Greedy, _) => Engine::Greedy(stream),
            (&Kind::Minimax(heuristic), _) => {
                Engine::Minimax(Box::new(Minimax::with_heuristic(heuristic, 0)))
            }
            (Kind::Uci(spec), _) => Engine::Outside(Box::new(uci::Engine::start(spec)?)),
            (Kind::Mcts, _) => Engine::Mcts(
                Box::new(Tree::new(Exploration::PLAYOUT)),
                RandomPlayout { rules: contender.rules, stream },
            ),
            (Kind::Net { .. }, None) => unreachable!("a contender has its network"),
        };
        Ok(Self { engine, budget: contender.spec.budget, table: contender.table.clone() })
    }

    /// Forgets earlier games. At a fixed budget, `seed` and the game then decide every move.
    pub fn new_game(&mut self, seed: u64) -> Result<(), Error> {
        match &mut self.engine {
            Engine::Random(stream) | Engine::Greedy(stream) => *stream = random::stream(seed, &[]),
            Engine::Minimax(minimax) => minimax.reset(seed),
            Engine::Mcts(tree, playout) => {
                tree.clear();
                playout.stream = random::stream(seed, &[]);
            }
            Engine::Net(tree, _) => tree.clear(),
            Engine::Outside(engine) => engine.new_game(),
        }
        Ok(())
    }

    pub(crate) fn is_outside(&self) -> bool {
        matches!(self.engine, Engine::Outside(_))
    }

    /// Waits for an outside engine to be ready, so that its start-up isn't timed as thinking.
    pub(crate) fn prepare(&mut self, monitor: &dyn Monitor) -> Result<(), Error> {
        match &mut self.engine {
            Engine::Outside(engine) => engine.prepare(monitor),
            _ => Ok(()),
        }
    }

    /// The budget that [`act`](Self::act) uses.
    pub fn budget(&self) -> Budget {
        self.budget
    }

    /// The move to play. A forced move takes no search.
    pub fn act(&mut self, game: &Game, monitor: &dyn Monitor) -> Result<Action, Error> {
        if let Some(forced) = game.legal_actions().single() {
            return Ok(forced);
        }
        match self.instinct(game).filter(|_| self.table.is_none()) {
            Some(action) => Ok(action),
            None => Ok(self.think(game, self.budget, monitor)?.best()),
        }
    }

    /// The move of a player that doesn't search.
    fn instinct(&mut self, game: &Game) -> Option<Action> {
        match &mut self.engine {
            Engine::Random(stream) => game.legal_actions().choose(stream),
            Engine::Greedy(stream) => largest_captures(game).choose(stream),
            _ => None,
        }
    }

    /// The best line that `budget` finds, or that the player's table secures.
    pub fn think(
        &mut self,
        game: &Game,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<Line, Error> {
        match self.table_line(game) {
            Some(line) => Ok(line),
            None => self.search(game, budget, monitor).map(|line| self.vet(game, line)),
        }
    }

    fn table_line(&self, game: &Game) -> Option<Line> {
        let table = self.table.as_ref()?;
        let (action, margin) =
            (table.securing_action(game)?, table.probe(game.board())?.margin.lower);
        let verdict = table.result(game).map(|result| Verdict::of(ForMover(result)).0);
        let score =
            Score { value: Some(margin.signum().into()), margin: Some(margin.into()), verdict };
        Some(Line { score, ..Line::unsearched(action) })
    }

    /// `line`, unless the table shows that it loses needlessly.
    fn vet(&self, game: &Game, line: Line) -> Line {
        match self.table.as_ref().map(|table| table.safer_action(game, line.best())) {
            Some(safer) if safer != line.best() => Line::unsearched(safer),
            _ => line,
        }
    }

    fn search(
        &mut self,
        game: &Game,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<Line, Error> {
        let line = match &mut self.engine {
            Engine::Random(_) | Engine::Greedy(_) => self.instinct(game).map(Line::unsearched),
            Engine::Outside(engine) => Some(engine.think(game, budget, monitor)?),
            Engine::Minimax(minimax) => minimax.search(game, budget, monitor),
            Engine::Mcts(tree, playout) => tree.think(game, playout, budget, monitor),
            Engine::Net(tree, evaluator) => tree.think(game, evaluator, budget, monitor),
        };
        line.ok_or(Error::GameOver)
    }

    /// The best line at the player's own budget, and what it can say about each move.
    pub(crate) fn compare_moves(
        &mut self,
        game: &Game,
        monitor: &dyn Monitor,
    ) -> Result<(Line, Vec<Candidate>), Error> {
        let without_prior = |line| Candidate { prior: None, line };
        // A sure network would otherwise leave some moves without a value.
        if let Engine::Net(tree, evaluator) = &mut self.engine
            && self.budget.nodes.is_none_or(|simulations| simulations >= 100)
        {
            tree.think(game, evaluator, Budget::nodes(0), monitor);
            tree.try_every_move();
        }
        let (best, budget) = (self.search(game, self.budget, monitor)?, self.budget);
        let candidates = match &mut self.engine {
            Engine::Net(tree, _) => tree.candidates(),
            Engine::Mcts(tree, _) => tree
                .candidates()
                .into_iter()
                .map(|candidate| without_prior(candidate.line))
                .collect(),
            // Alpha-beta only bounds the other moves, so each gets a search of its own.
            Engine::Minimax(minimax) => {
                let others =
                    game.legal_actions().into_iter().filter(|&action| action != best.best());
                let budget = Budget { depth: budget.depth.or(Some(best.depth)), ..budget };
                let lines = others.filter_map(|action| {
                    minimax.search_among(game, [action].into_iter().collect(), budget, monitor)
                });
                lines.chain([best.clone()]).map(without_prior).collect()
            }
            _ => vec![without_prior(best.clone())],
        };
        Ok((self.table_line(game).unwrap_or_else(|| self.vet(game, best)), candidates))
    }
}

fn largest_captures(game: &Game) -> ActionSet {
    let gain = |action| game.board().play_unchecked(game.rules(), action).captured;
    let largest = game.legal_actions().into_iter().map(gain).max();
    game.legal_actions().into_iter().filter(|&action| Some(gain(action)) == largest).collect()
}
