//! What `oware bench` and the criterion benchmarks time. All run on one core, under `oware` rules.

use std::{hint::black_box, sync::Arc};

use oware_core::{
    Board, Evaluator, Game, Position, Rules, Unwatched, perft, random, reference::ReferenceGame,
};
use oware_env::{Config, VecEnv};
use oware_host::workers;
use oware_net::{FastEvaluator, FastWeights, Network};
use oware_run::Layers;
use oware_search::{Budget, Graph, GraphStyle, Heuristic, Minimax};
use oware_selfplay::{Episode, Sample};
use oware_train::{DenseModel, Device, Learner};

/// The rule set of every workload.
pub const RULES: Rules = Rules::Oware;
const BATCH: usize = 1024;

/// A piece of work that can be repeated.
pub struct Workload {
    /// Such as `step/64`.
    pub name: &'static str,
    /// What `run` counts.
    pub unit: &'static str,
    /// The workload that this one is a faster way of doing.
    pub baseline: Option<&'static str>,
    /// Does a few milliseconds of work, and returns how much.
    pub run: Box<dyn FnMut() -> u64>,
}

fn workload(
    name: &'static str,
    unit: &'static str,
    baseline: Option<&'static str>,
    run: impl FnMut() -> u64 + 'static,
) -> Workload {
    Workload { name, unit, baseline, run: Box::new(run) }
}

/// Every workload, with `network` where one is needed.
pub fn all(network: &Network) -> Vec<Workload> {
    let config = Layers::default().resolve().expect("the defaults are valid");
    let (settings, mut evaluator, mut games) = (config.selfplay.at(0.5), network.evaluator(), 0);
    let mut play = move || {
        games += 1;
        Episode::new(RULES.into(), settings, random::stream(games, &[]))
            .play_out(&mut evaluator, &Unwatched)
            .expect("nothing stops it")
    };
    let one_core = workers::pool(1).expect("one thread can be started");
    let samples: Vec<Sample> = std::iter::repeat_with(&mut play)
        .flat_map(|game| game.samples)
        .step_by(5)
        .take(BATCH)
        .collect();
    let observations: Vec<_> = samples.iter().map(|sample| *sample.observation()).collect();
    let weights = &network.checkpoint().weights;
    let cpu = Device::cpu();
    let (dense, mut learner) =
        (DenseModel::new(weights, &cpu), Learner::new(weights, &config, &cpu));
    let (mut graph, mut evaluators) =
        (Graph::new(GraphStyle::network(RULES)), [network.uncached_evaluator()]);

    vec![
        workload("step/seed-by-seed", "steps", None, seed_by_seed(4096)),
        workload("step/64", "steps", Some("step/seed-by-seed"), stepping(64)),
        workload("step/4096", "steps", Some("step/seed-by-seed"), stepping(4096)),
        workload("step/65536", "steps", Some("step/seed-by-seed"), stepping(65_536)),
        workload("perft", "leaves", None, || {
            let leaves = perft(&Game::new(black_box(RULES)), 8);
            assert_eq!(leaves, 711_414);
            leaves
        }),
        workload("inference/burn", "boards", None, move || {
            // In passes of the size that batched self-play makes on the CPU.
            observations.chunks(256).for_each(|pass| drop(black_box(dense.forward(pass))));
            BATCH as u64
        }),
        workload(
            "inference/fast",
            "boards",
            Some("inference/burn"),
            inference(FastWeights::new(weights), &samples),
        ),
        workload("search/minimax", "nodes", None, alpha_beta(Heuristic::Material, 12)),
        workload("search/positional", "nodes", None, alpha_beta(Heuristic::Positional, 18)),
        workload("search/mcts", "simulations", None, move || {
            graph.clear();
            graph.set_root(&Game::new(RULES));
            graph
                .search(&mut evaluators, Budget::nodes(800), &Unwatched)
                .expect("it is a small search");
            graph.best_line().map_or(0, |line| line.nodes)
        }),
        workload("train/selfplay", "simulations", None, move || play().simulations),
        workload("train/learner", "samples", None, move || {
            assert!(one_core.install(|| learner.step(&samples, 1e-6)).is_finite());
            BATCH as u64
        }),
    ]
}

/// Random play with observations and masks.
fn stepping(boards: usize) -> impl FnMut() -> u64 {
    let mut env =
        VecEnv::new(boards, Config { variant: RULES.into(), threads: 1, ..Config::default() })
            .expect("valid settings");
    let mut actions = vec![0; boards];
    let mut advance = move |steps: usize| {
        for _ in 0..steps {
            env.sample_actions(&mut actions);
            black_box(env.step(&actions).expect("sampled actions are legal"));
        }
        (steps * boards) as u64
    };
    // Until the games are at all stages.
    advance(400);
    move || advance(65_536 / boards)
}

/// The same work, one seed at a time.
fn seed_by_seed(boards: usize) -> impl FnMut() -> u64 {
    let start = ReferenceGame::new(RULES, Position::START);
    let mut games =
        vec![(start.clone(), start.legal_actions(), start.observation(), [true; 6]); boards];
    let mut stream = random::stream(0, &[]);
    let mut advance = move || {
        for (game, legal, observation, mask) in &mut games {
            game.play(legal.choose(&mut stream).expect("the game is not over"));
            *legal = game.legal_actions();
            if legal.is_empty() {
                black_box(game.final_margin());
                (*game, *legal) = (start.clone(), start.legal_actions());
            }
            (*observation, *mask) = (game.observation(), legal.mask());
        }
        black_box(&games).len() as u64
    };
    for _ in 0..400 {
        advance();
    }
    advance
}

fn alpha_beta(heuristic: Heuristic, depth: u32) -> impl FnMut() -> u64 {
    let mut minimax = Minimax::new(0).with_heuristic(heuristic);
    move || {
        minimax.reset(0);
        minimax
            .search(&Game::new(RULES), Budget::depth(depth), &Unwatched)
            .map_or(0, |line| line.nodes)
    }
}

fn inference(weights: FastWeights, samples: &[Sample]) -> impl FnMut() -> u64 + use<> {
    let mut evaluator = FastEvaluator::new(Arc::new(weights));
    let input = |sample: &Sample| {
        Some((Board::from_observation(*sample.observation()).ok()?, sample.legal()))
    };
    let boards: Vec<_> = samples.iter().filter_map(input).collect();
    move || {
        boards
            .iter()
            .map(|&(board, legal)| black_box(evaluator.evaluate(board, legal)))
            .fold(0, |count, _| count + 1)
    }
}
