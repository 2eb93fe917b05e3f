//! Measuring a network: during its run, and against the minimax ladder at the end.

use oware_arena::{
    Arena, DEFAULT_OPENING_PLIES, Openings, Progress, accuracy::Exam, minimax_ladder,
    report::EvalReport,
};
use oware_core::random;
use oware_engine::{Contender, Error, PlayerSpec, open_table};
use oware_host::Stop;
use oware_net::Network;
use oware_run::folder::LATEST;
use oware_search::{Budget, Monitor};

use crate::{Config, Strength, Trainer, iteration::Purpose};

pub struct Examiner {
    opponent: Contender,
    /// The same in every run, so that runs can be compared.
    exam: Option<Exam>,
}

impl Examiner {
    pub fn new(config: &Config) -> Result<Self, Error> {
        let (settings, rules) = (config.evaluation(), config.rules());
        let path = Some(&settings.table).filter(|path| !path.is_empty());
        let table = path.map(|path| open_table(path.as_ref(), rules)).transpose()?;
        Ok(Self {
            opponent: Contender::new(settings.opponent.parse()?, rules)?,
            exam: table.map(|table| Exam::new(table, settings.positions, 0)),
        })
    }

    /// The result of a short match, and the accuracy if there is a table.
    pub fn examine(
        &mut self,
        network: Network,
        config: &Config,
        stop: Stop,
    ) -> Result<(Strength, Option<f64>), Error> {
        let (settings, iteration) =
            (config.evaluation(), network.checkpoint().provenance.iterations);
        let seed = random::derive_seed(config.seed(), &[Purpose::Evaluation as u64, iteration]);
        let player = Contender::from_network(network, Budget::nodes(settings.simulations));
        let played =
            arena(config, settings.games, seed)?.play_match(&player, &self.opponent, &stop)?;

        let (tally, mut strength) = (played.tally(), Strength::default());
        strength.opponent = self.opponent.spec().to_string();
        (strength.simulations, strength.games) = (settings.simulations, tally.games());
        (strength.score, strength.score_interval) = (tally.score(), tally.score_interval());
        strength.elo = tally.elo();

        let found = self.exam.as_mut().map(|exam| exam.measure(&player, config.threads(), &stop));
        Ok((strength, found.transpose()?.and_then(|found| found.overall.accuracy)))
    }
}

impl Trainer {
    /// Plays the latest checkpoint against the minimax ladder, unless `evaluation.final_games` is 0.
    pub fn closing_ladder(
        &self,
        monitor: &dyn Monitor,
        watch: impl FnMut(Progress),
    ) -> Result<Option<EvalReport>, crate::Error> {
        if self.config.final_games() == 0 {
            return Ok(None);
        }
        let rules = self.config.rules();
        let player = Contender::new(PlayerSpec::checkpoint(self.folder().join(LATEST)), rules)?;
        let ladder = Contender::gather(&minimax_ladder(), Some(rules), rules)?;
        let arena = arena(&self.config, self.config.final_games(), 0)?;
        let (report, outcome) = arena.evaluate(&player, &ladder, None, monitor, watch);
        Ok(outcome.map(|()| Some(report))?)
    }
}

fn arena(config: &Config, games: usize, seed: u64) -> Result<Arena, Error> {
    let pairs = Openings::pairs_for(games)?;
    let openings = Openings::random(config.rules(), pairs, DEFAULT_OPENING_PLIES, seed)?;
    Ok(Arena { threads: config.threads(), ..Arena::new(openings, seed) })
}
