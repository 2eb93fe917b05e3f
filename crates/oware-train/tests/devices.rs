//! Every device in the build, against the CPU's fast paths. `scripts/test-device` adds a GPU.

use std::path::Path;

use oware_arena::{Arena, Contender, Openings};
use oware_core::{Rules, random};
use oware_host::workers;
use oware_net::{Architecture, Network, Weights};
use oware_search::{Budget, Evaluator, Leaf, Unwatched};
use oware_selfplay::{Sample, play, play_batched};
use oware_train::{Config, DenseModel, Device, Layers, Learner, Trainer};

const SMALL: &str = "network.hidden=64,32 network.blocks=1 evaluation.share=0";

fn layers(settings: &str) -> Layers {
    let mut layers = Layers::default();
    for setting in settings.split_whitespace() {
        layers.set(setting);
    }
    layers
}

fn config(settings: &str) -> Config {
    layers(settings).resolve().unwrap()
}

fn devices() -> impl Iterator<Item = (&'static str, Device)> {
    Device::built().map(|name| (name, Device::open(name).unwrap()))
}

/// How many times the CPU's rounding errors a device may make. From sm_80 on, CUDA multiplies in
/// TF32, which keeps 10 of a float's 23 bits.
fn looseness(device: &str) -> f32 {
    if device == "cuda" { 50.0 } else { 1.0 }
}

fn train(folder: &Path, settings: &str) -> Network {
    let mut trainer = Trainer::resume(folder, &layers(settings)).unwrap();
    trainer.run(&|| false, &mut |_| {}).unwrap();
    Network::load(folder).unwrap()
}

/// The distance between two networks' parameters.
fn distance(one: &Weights, other: &Weights) -> f32 {
    let all = |weights: &Weights| -> Vec<f32> {
        weights
            .layers()
            .iter()
            .flat_map(|layer| [&layer.weight[..], &layer.bias].concat())
            .collect()
    };
    all(one).iter().zip(all(other)).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt()
}

#[test]
fn the_batched_evaluator_agrees_with_the_exact_and_the_fast_one() {
    let folder = tempfile::tempdir().unwrap();
    let residual = train(folder.path(), &format!("{SMALL} iterations=30"));
    for (name, device) in devices() {
        for network in [Network::shipped(Rules::Bantumi), residual.clone()] {
            let rules = network.checkpoint().rules;
            let settings =
                config(&format!("rules={rules} selfplay.simulations=3 selfplay.ply_limit=16"));
            let model = DenseModel::new(&network.checkpoint().weights, &device);
            let (mut fast, mut worst, mut count) = (network.evaluator(), [0f32; 2], 0);
            let evaluate = |leaves: &[Leaf]| {
                let found = model.evaluate(leaves);
                for (&Leaf { board, legal, .. }, found) in leaves.iter().zip(&found) {
                    let others = [network.predict(board, legal), fast.evaluate(board, legal)];
                    for (worst, other) in worst.iter_mut().zip(others) {
                        let errors = (found.policy.iter().zip(other.policy).map(|(a, b)| a - b))
                            .chain([
                                found.value.0 - other.value.0,
                                (found.margin.0 - other.margin.0) / 16.0,
                            ]);
                        // Unlike `max`, this keeps a NaN.
                        *worst =
                            errors.map(f32::abs).chain([*worst]).max_by(f32::total_cmp).unwrap();
                    }
                }
                count += leaves.len();
                Ok::<_, ()>(found)
            };
            let streams = (0..600usize).map(|game| random::stream(0, &[game as u64]));
            let pool = &workers::pool(2).unwrap();
            play_batched(settings.selfplay_at(0.0), streams, 600, pool, evaluate).unwrap();
            let shape = network.checkpoint().weights.architecture();
            println!("{name}, {shape}: over {count} boards, the worst errors are {worst:?}");
            assert!(count > 10_000 && worst[0] < 1e-4 * looseness(name) && worst[1] < 0.03);
        }
    }
}

#[test]
fn a_gpu_takes_the_steps_that_the_cpu_does() {
    let config = config("");
    let mut evaluator = Network::shipped(Rules::Oware).evaluator();
    let mut game =
        |seed| play(config.selfplay_at(0.0), &mut evaluator, random::stream(seed, &[]), &Unwatched);
    let samples: Vec<Sample> =
        (0..).flat_map(|seed| game(seed).unwrap().samples).take(5000).collect();
    let architecture = Architecture::new([100, 48]).with_blocks(2).with_version(2);
    let start = Weights::random(&architecture, &mut random::stream(0, &[]));
    let learn = |device: &Device| {
        let mut learner = Learner::new(&start, &config, device);
        let losses: Vec<_> = samples.chunks(500).map(|batch| learner.step(batch, 1e-3)).collect();
        (learner.weights(), losses)
    };
    let (expected, expected_losses) = learn(&Device::cpu());
    for (name, device) in devices() {
        let (found, losses) = learn(&device);
        let share = distance(&found, &expected) / distance(&start, &expected);
        println!("{name}: after 10 steps the weights differ by {share:e} of how far they moved");
        assert!(share < 0.01 * looseness(name).sqrt());
        for (found, expected) in losses.iter().zip(&expected_losses) {
            assert!((found.policy_loss - expected.policy_loss).abs() < 1e-3);
            assert!((found.value_loss - expected.value_loss).abs() < 1e-3);
        }
    }
}

#[test]
fn batched_self_play_learns_and_its_run_moves_between_devices() {
    let score = |network: Network| {
        let player = Contender::from_network(network, Budget::nodes(32));
        let minimax = Contender::new("minimax:depth=6".parse().unwrap(), Rules::Oware).unwrap();
        let arena = Arena::new(Openings::random(Rules::Oware, 100, 4, 0).unwrap(), 0);
        arena.play_match(&player, &minimax, &Unwatched).unwrap().tally().score()
    };
    for (name, _) in devices() {
        let folder = tempfile::tempdir().unwrap();
        let start = "selfplay.games=256 selfplay.simulations=6 selfplay.final_simulations=6 \
            selfplay.ply_limit=100 replay.reuse=1 learner.batch_size=256";
        let untrained = train(folder.path(), &format!("{SMALL} {start} iterations=1"));
        let trained =
            train(folder.path(), &format!("iterations=9 device={name} selfplay.evaluator=batched"));
        let reopened = train(folder.path(), "device=cpu selfplay.evaluator=fast");
        assert_eq!(reopened.sha256(), trained.sha256());
        assert_eq!(train(folder.path(), "iterations=10").checkpoint().provenance.games, 11 * 256);

        let (before, after) = (score(untrained), score(trained));
        println!("{name}: over 200 games the score went from {before} to {after}");
        assert!(after > before + 0.25);
    }
}

#[test]
fn a_batched_run_gives_the_same_weights_at_any_thread_count() {
    let hash = |threads| {
        let settings =
            "iterations=2 selfplay.games=6 selfplay.evaluator=batched selfplay.concurrent_games=4";
        let folder = tempfile::tempdir().unwrap();
        train(folder.path(), &format!("{SMALL} {settings} threads={threads}")).sha256().to_owned()
    };
    assert_eq!(hash(1), hash(3));
}

#[test]
fn a_device_that_the_build_lacks_is_refused_with_the_fix() {
    for name in
        ["wgpu", "cuda"].into_iter().filter(|&name| Device::built().all(|built| built != name))
    {
        let message = layers(&format!("device={name}")).resolve().unwrap_err().to_string();
        assert!(
            message.contains(&format!("--features {name}")) && message.contains("--device cpu")
        );
    }
    assert!(Device::open("wgup").unwrap_err().to_string().contains("`wgpu`"));
}
