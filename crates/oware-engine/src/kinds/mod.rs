//! The engines behind the built-in kinds of player.

mod function;
mod graph;
mod instant;
mod ladder;
mod minimax;
mod model;
mod perfect;
mod uci;

pub use function::{Function, OnIllegal};
pub use graph::GraphSearch;
pub use instant::largest_captures;
pub use model::Model;
use oware_core::Game;
use oware_uci::Client;
pub use perfect::{SharedSolver, certain_score, own_table};

use crate::{Contender, Engine, Error, spec::Kind};

/// What chooses a player's moves.
pub enum Searcher {
    /// Many of these can share a model's batches, and their visits are published.
    Graph(Box<GraphSearch>),
    /// An analysis shows the bounds in its table.
    Lookup(perfect::Lookup),
    Other(Box<dyn Engine>),
}

impl Searcher {
    pub fn new(contender: &Contender) -> Result<Self, Error> {
        let graph = |leaves| Ok(Self::Graph(Box::new(GraphSearch::new(contender, leaves))));
        Ok(Self::Other(match &contender.spec.kind {
            Kind::Mcts => return graph(graph::Leaves::playouts(contender)),
            Kind::Net(_) => return graph(graph::Leaves::network(contender)),
            Kind::Model(model) => return graph(graph::Leaves::Model(model.clone())),
            Kind::Random => Box::new(instant::RandomChoice::among(Game::legal_actions)),
            Kind::Greedy => Box::new(instant::RandomChoice::among(|game| {
                largest_captures(game.rules(), game.board(), game.legal_actions())
            })),
            &Kind::Minimax(heuristic) => Box::new(minimax::AlphaBeta::new(contender, heuristic)),
            Kind::Uci(launch) => Box::new(Client::start(launch)?),
            &Kind::Ladder { temperature } => Box::new(ladder::Rung::new(contender, temperature)),
            Kind::Perfect { .. } if contender.rules().has_cycles() => {
                return Ok(Self::Lookup(perfect::Lookup::new(contender)));
            }
            &Kind::Perfect { book } => Box::new(perfect::Solving::new(contender, book)),
            Kind::Custom(make) => make(),
            Kind::Function(function) => Box::new(function.clone()),
            Kind::Policy(policy) => Box::new(policy.clone()),
            Kind::Python(_) => unreachable!("loading gives the player that it names"),
        }))
    }

    pub fn engine(&mut self) -> &mut dyn Engine {
        match self {
            Self::Graph(search) => &mut **search,
            Self::Lookup(lookup) => lookup,
            Self::Other(engine) => &mut **engine,
        }
    }

    pub fn fork(&self) -> Option<Self> {
        match self {
            Self::Graph(search) => Some(Self::Graph(search.clone())),
            Self::Lookup(_) => None,
            Self::Other(engine) => engine.fork().map(Self::Other),
        }
    }
}
