//! Who reviews a game: a table or the solver where that reaches, and elsewhere the shipped network.

use std::{ops::Range, sync::Arc};

use oware_core::{Game, Monitor, Rules, VERSION};
use oware_endgame::Table;
use oware_engine::{ADVICE_SIMULATIONS, Contender, Crew, Error};
use oware_net::Network;
use oware_search::Budget;

use crate::review::{Review, Verdict};

/// The seeds of the table that it builds in memory, which takes a fraction of a second.
const TABLE_SEEDS: u8 = 14;
/// With up to this many seeds in play, the solver judges a move about as soon as the network does.
const SOLVER_SEEDS: u8 = 36;
/// The moves that one request grades. The page asks for more until it has all, or is told to stop.
const MOVES_AT_ONCE: usize = 12;

#[derive(Clone)]
pub struct Judge {
    network: Arc<Crew>,
    solver: Option<Arc<Crew>>,
}

impl Judge {
    /// A judge with the table `at_hand`, unless its own would be larger.
    pub fn new(rules: Rules, at_hand: Option<Table>, monitor: &dyn Monitor) -> Result<Self, Error> {
        let table = match at_hand.filter(|table| table.seeds() >= TABLE_SEEDS) {
            Some(table) => Some(table),
            None => Table::build(rules, TABLE_SEEDS, 0, monitor)?,
        };
        let crew = |contender: Contender| {
            let contender = table.iter().cloned().try_fold(contender, Contender::with_table)?;
            Ok::<_, Error>(Arc::new(Crew::new(contender, 0)))
        };
        let network =
            Contender::from_network(Network::shipped(rules), Budget::nodes(ADVICE_SIMULATIONS));
        let solver = || crew(Contender::new("perfect:hash=64".parse()?, rules)?);
        Ok(Self {
            network: crew(network)?,
            solver: (!rules.has_cycles()).then(solver).transpose()?,
        })
    }

    /// Grades the next few moves of `game`, after the first `from`.
    pub fn review(&self, game: &Game, from: usize, monitor: &dyn Monitor) -> Result<Review, Error> {
        let (crew, moves) = self.assign(game, from..from.saturating_add(MOVES_AT_ONCE));
        let mut verdicts = Vec::new();
        crew.grade(game, moves, 0, monitor, |grade| verdicts.push(Verdict::from(grade)))?;
        let judge = format!(
            "the network shipped with oware {VERSION}, at {ADVICE_SIMULATIONS} simulations"
        );
        Ok(Review { judge, verdicts })
    }

    /// Who grades the first of `moves`, and those of them that it grades.
    fn assign(&self, game: &Game, moves: Range<usize>) -> (&Crew, Range<usize>) {
        let Some(solver) = &self.solver else { return (&self.network, moves) };
        // Seeds never come back into play, so the solver has all the moves after these.
        let mut replayed = Game::from_position(game.rules(), game.start());
        for played in game.moves() {
            if replayed.board().seeds_in_play() > SOLVER_SEEDS {
                replayed.play(played.action);
            }
        }
        match replayed.moves().len() {
            early if moves.start < early => (&self.network, moves.start..moves.end.min(early)),
            _ => (solver, moves),
        }
    }
}
