//! Measuring a network: during its run, and at its end.

use oware_arena::{
    Arena, Progress, Protocol,
    accuracy::{Exam, solved},
    minimax_ladder,
    rating::{Rater, Rating, RatingReport},
    report::EvalReport,
};
use oware_core::{Rules, SyncMonitor, random};
use oware_engine::{Contender, Error, PlayerSpec, open_table};
use oware_host::files;
use oware_net::Network;
use oware_run::{
    Rated, Solved,
    folder::{LATEST, RATING},
};
use oware_search::{Budget, Monitor, Unwatched};

use crate::{Config, Strength, Trainer, iteration::Purpose};

/// With a large table, a game gives more than this.
const POSITIONS_PER_GAME: usize = 8;

/// The parts of a log's line that measuring fills.
#[derive(Default)]
pub struct Measured {
    pub strength: Option<Strength>,
    pub rating: Option<Rated>,
    pub accuracy: Option<f64>,
    pub solved: Option<Solved>,
}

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
        let games = settings.positions.div_ceil(POSITIONS_PER_GAME).max(32);
        let exam = |table| {
            Exam::new(table, settings.positions, 0)
                .within_games(games)
                .starting_with(config.seeds_per_pit())
        };
        Ok(Self {
            opponent: Contender::new(settings.opponent.parse()?, rules)?,
            exam: table.map(exam),
        })
    }

    pub fn examine(
        &mut self,
        network: Network,
        iteration: u64,
        config: &Config,
        stop: &SyncMonitor,
    ) -> Result<Measured, Error> {
        let settings = config.evaluation();
        let seed = random::derive_seed(config.seed(), &[Purpose::Evaluation as u64, iteration]);
        let player = Contender::from_network(network, Budget::nodes(settings.simulations));
        let played =
            arena(config, settings.games, seed)?.play_match(&player, &self.opponent, stop)?;

        let (tally, mut strength) = (played.tally(), Strength::default());
        strength.opponent = self.opponent.spec().to_string();
        (strength.simulations, strength.games) = (settings.simulations, tally.games());
        (strength.score, strength.score_interval) = (tally.score(), tally.score_interval());
        strength.elo = tally.elo();

        let rater =
            Rater { precision: 0.0, games: settings.rating_games, seed, threads: config.threads() };
        let is_full = config.seeds_per_pit().is_full();
        let rating =
            if rater.games > 0 && is_full { rater.rate(&player, stop, |_| {})? } else { None };
        let rating = rating.map(|rating| {
            let mut rated = Rated::default();
            (rated.elo, rated.elo_interval) = (rating.elo, rating.elo_interval);
            (rated.games, rated.ladder) = (rating.games, oware_ladder::VERSION);
            rated
        });

        let found = self.exam.as_mut().map(|exam| exam.measure(&player, config.threads(), stop));
        let accuracy = found.transpose()?.and_then(|found| found.overall.accuracy);
        let has_answers = settings.solved_positions && is_full && config.rules() == Rules::Bantumi;
        let solved = has_answers.then(|| on_solved_positions(&player, config, stop)).transpose()?;
        Ok(Measured { strength: Some(strength), rating, accuracy, solved })
    }
}

fn on_solved_positions(
    player: &Contender,
    config: &Config,
    stop: &SyncMonitor,
) -> Result<Solved, Error> {
    let report = solved::measure(player, config.evaluation().positions, 0, config.threads(), stop)?;
    let mut solved = Solved::default();
    (solved.best_moves, solved.mean_seeds_lost) =
        (report.overall.accuracy, report.overall.mean_seeds_lost);
    for phase in report.by_phase {
        solved.best_moves_by_phase.insert(phase.phase.into(), phase.summary.accuracy);
        solved.mean_seeds_lost_by_phase.insert(phase.phase.into(), phase.summary.mean_seeds_lost);
    }
    Ok(solved)
}

impl Trainer {
    /// Rates the latest checkpoint as `oware rate` does, and keeps the result in the run's folder.
    /// There is none if `evaluation.final_games` is 0, the game is a small one, or `monitor` stops it.
    pub fn closing_rating(
        &self,
        monitor: &dyn Monitor,
        watch: impl FnMut(&Rating, f64),
    ) -> Result<Option<RatingReport>, crate::Error> {
        let (config, path) = (&self.config, self.folder().join(RATING));
        if config.final_games() == 0 || !config.seeds_per_pit().is_full() {
            return Ok(None);
        }
        let spec = PlayerSpec::checkpoint(self.folder().join(LATEST))
            .with_budget(Budget::nodes(config.evaluation().simulations));
        let rater =
            Rater { games: config.final_games(), threads: config.threads(), ..Rater::default() };
        let (report, outcome) =
            rater.report(&[Contender::new(spec, config.rules())?], monitor, watch);
        outcome?;
        if report.interrupted {
            return Ok(None);
        }
        let json = serde_json::to_vec_pretty(&report).expect("plain data always serialises");
        files::write_atomically(&path, &json)
            .map_err(|cause| crate::Error::Write { path, cause })?;
        Ok(Some(report))
    }

    /// Plays the latest checkpoint against minimax at depths 2 to 10, unless `evaluation.final_games` is 0.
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
    let (threads, seeds_per_pit) = (config.threads(), Some(config.seeds_per_pit()));
    let protocol = Protocol { seed, threads, seeds_per_pit, ..Protocol::default() };
    Ok(protocol.arena(config.rules(), games, &Unwatched)?.0)
}
