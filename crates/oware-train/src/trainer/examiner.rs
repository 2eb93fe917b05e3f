//! Measuring a network during its run.

use oware_arena::{
    Arena, Contender, DEFAULT_OPENING_PLIES, Error, Openings,
    accuracy::{
        self,
        sample::{self, Puzzle},
    },
};
use oware_core::random;
use oware_endgame::Table;
use oware_net::Network;
use oware_search::Budget;

use crate::{
    Config, Strength,
    iteration::{Purpose, Stop},
};

pub struct Examiner {
    opponent: Contender,
    table: Option<Table>,
    /// Drawn on first use, and the same in every run, so that runs can be compared.
    puzzles: Option<Vec<Puzzle>>,
}

impl Examiner {
    pub fn new(config: &Config) -> Result<Self, Error> {
        let path = Some(&config.evaluation.table).filter(|path| !path.is_empty());
        Ok(Self {
            opponent: Contender::new(config.evaluation.opponent.parse()?, config.rules)?,
            table: path
                .map(|path| oware_arena::open_table(path.as_ref(), config.rules))
                .transpose()?,
            puzzles: None,
        })
    }

    /// The result of a short match, and the accuracy if there is a table.
    pub fn examine(
        &mut self,
        network: Network,
        config: &Config,
        stop: Stop,
    ) -> Result<(Strength, Option<f64>), Error> {
        let (settings, threads) = (&config.evaluation, config.threads);
        let seed = random::derive_seed(
            config.seed,
            &[Purpose::Evaluation as u64, network.checkpoint().provenance.iterations],
        );
        let openings = Openings::random(
            config.rules,
            Openings::pairs_for(settings.games)?,
            DEFAULT_OPENING_PLIES,
            seed,
        )?;
        let player = Contender::from_network(network, Budget::nodes(settings.simulations));
        let tally = *Arena { threads, ..Arena::new(openings, seed) }
            .play_match(&player, &self.opponent, &stop)?
            .tally();
        let strength = Strength {
            opponent: self.opponent.spec().to_string(),
            simulations: settings.simulations,
            games: tally.games(),
            score: tally.score(),
            score_interval: tally.score_interval(),
            elo: tally.elo(),
        };
        let Some(table) = &self.table else { return Ok((strength, None)) };
        let puzzles = self
            .puzzles
            .take()
            .map_or_else(|| sample::from_games(table, settings.positions, 0, threads, &stop), Ok)?;
        let found = accuracy::measure(&player, table, &puzzles, 0, threads, &stop)?;
        // A sample that was cut short must not stand for the rest of the run.
        self.puzzles = Some(puzzles).filter(|_| !stop());
        Ok((strength, found.overall.accuracy))
    }
}
