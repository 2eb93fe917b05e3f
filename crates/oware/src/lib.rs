//! Oware for reinforcement learning. One game and its players are here, and the rest in the modules.
//!
//! ```
//! use oware::*;
//!
//! let variant = Variant { rules: Rules::Abapa, seeds_per_pit: SeedsPerPit::FULL };
//! let mut game = Game::new(variant);
//! let Transition { turn, captured, .. } = game.play(Action::ALL[5]);
//! assert_eq!((turn, captured, game.to_move()), (Turn::Passes, 0, Side::North));
//! assert_eq!(game.check(Action::ALL[0]), Ok::<_, Illegal>(()));
//! assert!(matches!(game.play_moves("A"), Err(MoveError::OutOfTurn { .. })));
//!
//! // A board is what the mover sees. A position adds who that is, and a game the history.
//! let (board, legal): (Board, ActionSet) = (game.board(), game.legal_actions());
//! let counts: Observation = board.observation();
//! assert_eq!((counts[0], legal.len()), (5, 6));
//!
//! let position: Position = "1-0-0-0-0-1-1-0-0-0-0-4-23-18-S".parse()?;
//! let mut game = Game::from_position(Rules::Abapa, position);
//! let spec: PlayerSpec = "net:sims=100".parse()?;
//! let mut player: Player = Contender::new(spec, game.rules())?.spawn()?;
//! let line: Line = player.think(&game, Budget::nodes(50), &Unwatched)?;
//! assert!(matches!(line.score, Score { verdict: Some(Verdict::Win), .. }));
//!
//! game.play_move(Move { side: Side::South, action: line.best() })?;
//! assert_eq!(game.outcome(), Some(Outcome { ending: Ending::Majority, margin: ForSouth(4) }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The feature `train` adds the trainer, and `wgpu` and `cuda` its GPUs.

pub use oware_arena::{Arena, Openings};
pub use oware_core::{
    Action, ActionSet, Board, Ending, Evaluation, Evaluator, ForMover, ForSouth, Game, Illegal,
    Line, Monitor, Move, MoveError, Observation, Outcome, Position, Rules, Score, SeedsPerPit,
    Side, Transition, Turn, Unwatched, Variant, Verdict,
};
pub use oware_engine::{Contender, Crew, Engine, Model, Player, PlayerSpec};
pub use oware_env::{OneSeat, VecEnv};
pub use oware_net::Network;
pub use oware_records::Record;
pub use oware_run::{Layers, Run};
pub use oware_search::Budget;
#[cfg(feature = "train")]
pub use oware_train::Trainer;

/// Many boards at once.
///
/// ```
/// use oware::{Contender, Crew, OneSeat, Rules, Unwatched, VecEnv, env::*};
///
/// let config = Config { variant: Rules::Abapa.into(), reset: Reset::SameStep, ..Config::default() };
/// let mut both_seats = VecEnv::new(2, config.clone())?;
/// let step: Step = both_seats.step(&[0, 5])?;
/// assert_eq!(step.player().to_vec(), [1, 1]);
/// assert!(matches!(both_seats.step(&[0]), Err::<_, Error>(_)));
/// let saved: Snapshot = both_seats.snapshot();
/// assert_eq!(VecEnv::restore(&saved)?.len(), 2);
///
/// let greedy = Crew::new(Contender::new("greedy".parse()?, Rules::Abapa)?, 1);
/// let mut one_seat = OneSeat::new(2, config, Seating::default(), League::of(greedy))?;
/// let view: Result<SeatView, SeatError> = one_seat.reset(&Unwatched);
///
/// let children = pure::successors(Rules::Abapa, view?.observations())?;
/// assert_eq!((children.observation.len(), CONTRACT_VERSION), (12, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod env {
    pub use oware_env::{
        CONTRACT_VERSION, Config, Error, Reset, Snapshot, Step,
        one_seat::{League, SeatError, SeatView, Seating},
        pure,
    };
}

/// Players of your own.
///
/// ```
/// use oware::{Contender, Crew, Evaluation, ForMover, Game, Model, Rules, Unwatched};
/// use oware::{engine::*, search::Leaf};
///
/// let model = Model::new("even", |leaves: &[Leaf]| -> Result<_, Error> {
///     let even = Evaluation { policy: [1.0; 6], value: ForMover(0.0), margin: ForMover(0.0) };
///     Ok(vec![even; leaves.len()])
/// });
/// let crew = Crew::new(Contender::from_model(model, Rules::Oware, 60), 1);
/// let found: Vec<Searched> = crew.search(&[(&Game::new(Rules::Oware), 0)], &Unwatched)?;
/// assert_eq!(found[0].visits.iter().sum::<u32>(), 60);
///
/// let Identity { spec, .. } = crew.contender().identity();
/// assert_eq!(spec, "even:sims=60,reuse=false");
///
/// let (rules, always_a) = (Rules::Oware, |_: &Game| Ok(oware::Action::ALL[0]));
/// let mut player = Contender::from_function("a", rules, OnIllegal::Forfeit, always_a).spawn()?;
/// let mut game = Game::new(rules);
/// game.play_moves("Aa").unwrap();
/// assert_eq!(player.reply(&game, &Unwatched)?, Reply { action: None, was_illegal: true });
/// # Ok::<(), Error>(())
/// ```
pub mod engine {
    pub use oware_engine::{Error, Identity, OnIllegal, Reply, Searched};
}

/// The players' tree search, and the solver of `bantumi`.
///
/// ```
/// use oware::{Budget, Evaluator, Game, Network, Rules, Unwatched, endgame::Table, search::*};
///
/// fn search(evaluator: impl Evaluator + Send + Clone) -> Result<Vec<Candidate>, SearchError> {
///     let mut graph = Graph::new(GraphStyle::network(Rules::Oware));
///     graph.set_root(&Game::new(Rules::Oware));
///     let mut two_threads = [evaluator.clone(), evaluator];
///     graph.search(&mut two_threads, Budget::nodes(500), &Unwatched)?;
///     Ok(graph.candidates())
/// }
/// assert_eq!(search(Network::shipped(Rules::Oware).evaluator())?.len(), 6);
///
/// let table = Table::build(Rules::Bantumi, 6, 0, &Unwatched)?.unwrap();
/// let mut solver = solver::Solver::new(table, 1 << 20)?;
/// let board = oware::SeedsPerPit::ALL[0].start().board();
/// let solution: Option<solver::Solution> = solver.solve(board, &Unwatched)?;
/// assert!(solution.is_some_and(|best| best.margin.0 > 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod search {
    pub use oware_search::{Candidate, Graph, GraphStyle, Leaf, SearchError};

    /// Exact margins.
    pub mod solver {
        pub use oware_search::solver::{Solution, Solver};
    }
}

/// Endgame tables.
///
/// ```
/// use oware::{Position, Rules, Unwatched, endgame::*};
///
/// let table = Table::build(Rules::AwariOracle, 4, 0, &Unwatched)?.unwrap();
/// let position: Position = "1-0-0-0-0-0-1-0-1-1-0-0-22-22-S".parse().unwrap();
/// let Probe { margin, .. } = table.try_probe(position.board())?.unwrap();
/// assert_eq!(margin, Bounds { lower: -4, upper: -4 });
/// # Ok::<(), Error>(())
/// ```
pub mod endgame {
    pub use oware_endgame::{Bounds, Error, Probe, Table};
}

/// Checkpoints.
///
/// ```
/// use oware::{Network, Rules, net::*};
///
/// let network = Network::shipped(Rules::Bantumi);
/// let (checkpoint, _): (&Checkpoint, FastEvaluator) = (network.checkpoint(), network.evaluator());
/// assert_eq!(checkpoint.variant, Rules::Bantumi.into());
/// assert!(matches!(Network::load("absent".as_ref()), Err(LoadError::Io { .. })));
/// ```
pub mod net {
    pub use oware_net::{Checkpoint, FastEvaluator, LoadError};
}

/// Self-play games, as samples to learn from.
///
/// ```
/// use oware::{Evaluator, Network, Rules, Unwatched, selfplay::*};
///
/// let (network, settings) = (Network::shipped(Rules::Abapa), Settings::default());
/// let streams = || (0..2).map(|game: u32| stream(7, &[game.into()]));
/// let played = play_many(Rules::Abapa, settings, || network.evaluator(), streams(), &Unwatched);
/// let Trajectory { samples, .. } = &played.unwrap()[0];
///
/// let (pool, mut evaluator) = (rayon::ThreadPoolBuilder::new().build()?, network.evaluator());
/// let batched = play_batched(Rules::Abapa, settings, streams(), None, &pool, |leaves| {
///     let answers = leaves.iter().map(|leaf| evaluator.evaluate(leaf.board, leaf.legal));
///     Ok::<_, std::io::Error>(answers.collect())
/// })?;
/// let first: &Sample = &batched[0].samples[0];
/// assert_eq!(first.policy(), samples[0].policy());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod selfplay {
    pub use oware_core::random::stream;
    pub use oware_selfplay::{Sample, Settings, Trajectory, play_batched, play_many};
}

/// Measuring players.
///
/// ```
/// use oware::{Arena, Contender, Openings, Rules, Unwatched};
/// use oware::arena::{accuracy::*, exploit::*, rating::*, tournament::*, *};
///
/// let named = |spec: &str| Contender::new(spec.parse()?, Rules::Bantumi);
/// let players = [named("minimax:depth=4")?, named("random")?];
/// let arena = Arena::new(Openings::random(Rules::Bantumi, 50, 4, 0)?, 0);
///
/// let played: MatchResult = arena.play_match(&players[0], &players[1], &Unwatched)?;
/// let tally: &Tally = played.tally();
/// assert!(tally.score() > 0.8);
///
/// let (sprt, watch) = ("0,50".parse::<Sprt>().ok(), |_: Progress| {});
/// let (report, _): (EvalReport, _) = arena.evaluate(&players[0], &players[1..], sprt, &Unwatched, watch);
/// assert!(matches!(report.matches[0], MatchReport { games: ..100, .. }));
///
/// let mut tournament = Tournament::new(2, Schedule::RoundRobin)?;
/// tournament.play(&arena, &players, &Unwatched, |_| {})?;
/// let TournamentReport { anchor, .. } = tournament.report(&arena, &players, 1);
/// assert_eq!(anchor, "random");
///
/// let RatingReport { ratings, .. } = Rater::default().report(&players, &Unwatched, |_, _| {}).0;
/// assert!(matches!(ratings[0], Rating { elo: 700.0..800.0, .. }));
///
/// let attack = Exploiter::within(None, Some(1));
/// let ExploitReport { seats, .. } = attack.attack(&players[1], &Unwatched, |_: &[Worst], _| {})?;
/// assert!(seats[0].margin < 0);
///
/// let found = Exam::new(None, 30, 0).report(&players[0], 0, 0, &Unwatched)?;
/// assert!(matches!(found, AccuracyReport::Solved(found) if found.overall.positions == 30));
/// # Ok::<(), Error>(())
/// ```
pub mod arena {
    pub use oware_arena::{
        Error, MatchResult, Progress,
        report::{EvalReport, MatchReport},
        stats::{Sprt, Tally},
    };

    /// The distance from perfect play.
    pub mod accuracy {
        pub use oware_arena::accuracy::{AccuracyReport, Exam};
    }

    /// Searching for a game that beats a player.
    pub mod exploit {
        pub use oware_arena::exploit::{ExploitReport, Exploiter, Worst};
    }

    /// The fixed Elo scale.
    pub mod rating {
        pub use oware_arena::rating::{Rater, Rating, RatingReport};
    }

    /// Many players against each other.
    pub mod tournament {
        pub use oware_arena::tournament::{Schedule, Tournament, TournamentReport};
    }
}

/// Games in files.
///
/// ```
/// use oware::{Game, Record, Rules, records::*};
///
/// let (folder, mut game) = (tempfile::tempdir()?, Game::new(Rules::Abapa));
/// game.play_moves("FfBe")?;
/// let path = folder.path().join("games.ogn");
/// let mut archive = Archive::create(&path)?;
/// let mut record = Record::new(game.clone());
/// record.add_remark(1, &Remark { marks: "!".into(), text: "The usual opening".into() });
/// archive.add(record);
/// archive.close()?;
///
/// let found: Result<_, ReadError> = read(&path, None, Rules::Oware);
/// assert_eq!(found?[0].game, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod records {
    pub use oware_records::{Archive, ReadError, Remark, read};
}

/// Training runs.
///
#[cfg_attr(feature = "train", doc = "```")]
#[cfg_attr(not(feature = "train"), doc = "```ignore")]
/// use oware::{Layers, Run, Trainer, Unwatched, report::*, run::*};
///
/// let (folder, mut layers) = (tempfile::tempdir()?, Layers::default());
/// let config: Config = layers.set("iterations=2").set("evaluation.share=0").resolve()?;
/// let started: Result<_, Error> = Trainer::start(folder.path(), &layers);
/// let mut log: Vec<Metrics> = Vec::new();
/// let finish = started?.run(&Unwatched, &mut |event| {
///     if let Event::Iteration(metrics) = event {
///         log.push(*metrics);
///     }
/// })?;
/// assert_ne!(finish, Finish::Interrupted);
///
/// let run = Run::read(folder.path())?;
/// assert_eq!((&run.config, run.metrics.len()), (&config, log.len()));
/// let report = Report::new(vec![run], Some(XAxis::Samples));
/// let _charts: &[Figure] = report.figures();
/// let written: Result<_, WriteError> = write(&[folder.path()], &Options::default());
/// assert!(written?[0].ends_with("report.html"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod run {
    pub use oware_run::{Config, Metrics};
    #[cfg(feature = "train")]
    pub use oware_train::{Error, Event, Finish};
}

/// Charts of runs. [`run`] has an example.
pub mod report {
    pub use oware_report::{Figure, Options, Report, WriteError, XAxis, write};
}

#[cfg(all(doctest, feature = "train"))]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
