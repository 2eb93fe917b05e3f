//! Whole runs, through the library.

use std::path::Path;

use oware_arena::{Arena, Contender, Openings};
use oware_core::{Game, Rules, random};
use oware_net::{HEADS, MARGIN_HEAD, MARGIN_SCALE, Network, VALUE_HEAD};
use oware_search::{Budget, Evaluator, Unwatched};
use oware_train::{DenseModel, Device, Layers, Trainer};

const SMALL: &str =
    "network.hidden=64,32 evaluation.share=0 selfplay.simulations=16 selfplay.final_simulations=32";

fn train(mut layers: Layers, settings: &str) -> Network {
    let folder = tempfile::tempdir().unwrap();
    for setting in settings.split(' ') {
        layers.set(setting);
    }
    Trainer::start(folder.path(), &layers).unwrap().run(&|| false, &mut |_| {}).unwrap();
    Network::load(folder.path()).unwrap()
}

fn score_against_minimax(network: &Network) -> f64 {
    let rules = network.checkpoint().rules;
    let player = Contender::from_network(network.clone(), Budget::nodes(32));
    let minimax = Contender::new("minimax:depth=6".parse().unwrap(), rules).unwrap();
    let arena = Arena::new(Openings::random(rules, 100, 4, 0).unwrap(), 0);
    arena.play_match(&player, &minimax, &Unwatched).unwrap().tally().score()
}

#[test]
fn a_short_run_learns_with_and_without_extra_moves() {
    for rules in ["oware", "bantumi"] {
        let untrained = train(Layers::default(), &format!("{SMALL} rules={rules} iterations=1"));
        let trained = train(Layers::default(), &format!("{SMALL} rules={rules} iterations=200"));
        let (before, after) = (score_against_minimax(&untrained), score_against_minimax(&trained));
        assert!(before < 0.35 && after > 0.65, "{rules}: from {before} to {after}");
    }
}

#[test]
fn a_seed_gives_the_same_weights_at_any_thread_count() {
    let hash = |settings| {
        train(Layers::default(), &format!("{SMALL} iterations=8 {settings}")).sha256().to_owned()
    };
    assert_eq!(hash("threads=1"), hash("threads=5 evaluation.share=0.5 evaluation.games=2"));
    assert_ne!(hash("threads=1"), hash("seed=1"));
}

#[test]
fn every_shipped_config_trains_when_shrunk() {
    let configs: Vec<_> =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../configs").read_dir().unwrap().collect();
    assert!(configs.len() >= 2);
    for config in configs {
        let mut layers = Layers::default();
        layers.file(&config.unwrap().path());
        let shrunk = "iterations=2 selfplay.games=2 selfplay.ply_limit=20 selfplay.final_simulations=12 \
            learner.batch_size=64 evaluation.games=2 evaluation.simulations=2 replay.capacity=1e4";
        let trained = train(layers, shrunk);
        assert_eq!(trained.checkpoint().provenance.games, 6);
    }
}

#[test]
fn both_forward_passes_agree_with_burn_on_trained_weights() {
    for rules in Rules::ALL {
        let network = Network::shipped(rules);
        let (mut boards, mut stream) = (Vec::new(), random::stream(0, &[]));
        while boards.len() < 3000 {
            let mut game = Game::new(rules);
            while let Some(action) = game.legal_actions().choose(&mut stream) {
                boards.push(game.board());
                game.play(action);
            }
        }
        let observations: Vec<_> = boards.iter().map(|board| board.observation()).collect();
        let outputs =
            DenseModel::new(&network.checkpoint().weights, &Device::cpu()).forward(&observations);
        let mut evaluator = network.evaluator();
        // The bounds of docs/formats.md.
        let has_spread = network.checkpoint().weights.architecture().has_spread();
        let fast_value_error = if has_spread { 0.1 } else { 0.03 };
        for (&board, heads) in boards.iter().zip(outputs.chunks(HEADS)) {
            let legal = board.legal_actions(rules);
            let total: f64 =
                legal.into_iter().map(|action| f64::from(heads[action.index()]).exp()).sum();
            for (found, tolerance, value_tolerance) in [
                (network.predict(board, legal), 1e-4, 1e-4),
                (evaluator.evaluate(board, legal), 0.03, fast_value_error),
            ] {
                for action in legal {
                    let expected = (f64::from(heads[action.index()]).exp() / total) as f32;
                    assert!((found.policy[action.index()] - expected).abs() < tolerance);
                }
                let error = (found.value.0 - heads[VALUE_HEAD].tanh()).abs();
                assert!(error < value_tolerance, "{rules}: {error} of {value_tolerance}");
                assert!((found.margin.0 / MARGIN_SCALE - heads[MARGIN_HEAD]).abs() < tolerance);
            }
        }
    }
}

#[test]
fn a_point_of_strength_that_was_cut_off_is_made_after_a_resume() {
    let mut layers = Layers::default();
    layers.set("network.hidden=16").set("selfplay.games=1").set("iterations=1");
    layers.set("evaluation.games=2").set("evaluation.rating_games=0");
    let folder = tempfile::tempdir().unwrap();
    let mut endless = layers.clone();
    endless.set("evaluation.opponent=minimax:depth=60");
    let mut trainer = Trainer::start(folder.path(), &endless).unwrap();
    let started = std::time::Instant::now();
    let finish = trainer.run(&|| started.elapsed().as_secs() >= 2, &mut |_| {}).unwrap();
    assert_eq!(finish, oware_train::Finish::Interrupted);
    drop(trainer);

    layers.set("evaluation.opponent=greedy");
    let mut trainer = Trainer::resume(folder.path(), &layers).unwrap();
    trainer.run(&|| false, &mut |_| {}).unwrap();
    let run = oware_run::Run::read(folder.path()).unwrap();
    assert!(matches!(run.metrics(), [only] if only.strength.is_some()));
}
