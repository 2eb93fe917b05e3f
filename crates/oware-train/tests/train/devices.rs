//! Every device in the build, against the CPU's fast paths. `scripts/test-device` adds a GPU.

use oware_core::{Evaluation, Rules, Unwatched, random};
use oware_host::workers;
use oware_net::{Architecture, Checkpoint, Network, Weights};
use oware_run::{Config, config::DeviceKind};
use oware_search::Leaf;
use oware_selfplay::{Sample, Settings, play_batched, play_many};
use oware_train::{DenseModel, Device, Error, Learner};

use crate::{SMALL, score_against_minimax, train, train_afresh};

fn devices() -> impl Iterator<Item = (&'static str, Device)> {
    let open = |kind: DeviceKind| match Device::open(kind) {
        Err(Error::DeviceNotBuilt(_)) => None,
        opened => Some((kind.name(), opened.unwrap())),
    };
    [DeviceKind::Cpu, DeviceKind::Wgpu, DeviceKind::Cuda].into_iter().filter_map(open)
}

fn streams(count: usize) -> impl ExactSizeIterator<Item = random::Stream> {
    (0..count).map(|game| random::stream(0, &[game as u64]))
}

/// How many times the CPU's rounding errors a device may make. From sm_80 on, CUDA multiplies in
/// TF32, which keeps 10 of a float's 23 bits.
fn looseness(device: &str) -> f32 {
    if device == "cuda" { 50.0 } else { 1.0 }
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
fn the_batched_evaluator_agrees_with_the_exact_forward_pass() {
    let residual = train_afresh("network.blocks=1 iterations=30");
    let (settings, pool) =
        (Settings { simulations: 1, ..Settings::default() }, workers::pool(2).unwrap());
    let outputs = |of: Evaluation| of.policy.into_iter().chain([of.value.0, of.margin.0 / 16.0]);
    for (name, device) in devices() {
        for network in Rules::ALL.map(Network::shipped).iter().chain([&residual]) {
            let Checkpoint { variant, weights, .. } = network.checkpoint();
            let (model, mut count) = (DenseModel::new(weights, &device), 0);
            let evaluate = |leaves: &[Leaf]| {
                let found = model.evaluate(leaves);
                for (leaf, &found) in leaves.iter().zip(&found) {
                    let exact = network.predict(leaf.board, leaf.legal);
                    let is_close = |(a, b): (f32, f32)| (a - b).abs() < 1e-4 * looseness(name);
                    assert!(
                        outputs(found).zip(outputs(exact)).all(is_close),
                        "{name}: {found:?} {exact:?}"
                    );
                }
                count += leaves.len();
                Ok::<_, ()>(found)
            };
            play_batched(*variant, settings, streams(40), None, &pool, evaluate).unwrap();
            assert!(count > 2000, "{variant}: {count}");
        }
    }
}

#[test]
fn a_gpus_dense_learner_takes_the_steps_of_the_cpus_sparse_one_on_every_device() {
    let (config, rules) = (Config::default(), Rules::default());
    let evaluator = || Network::shipped(rules).evaluator();
    let games = play_many(rules, config.selfplay, evaluator, streams(100), &Unwatched).unwrap();
    let samples: Vec<Sample> = games.into_iter().flat_map(|game| game.samples).collect();
    let architecture = Architecture { hidden: vec![100, 48], blocks: 2, version: 3 };
    let start = Weights::random(&architecture, rules, &mut random::stream(0, &[]));
    let learn = |mut learner: Learner| {
        let losses: Vec<_> =
            samples[..5000].chunks(500).map(|batch| learner.step(batch, 1e-3)).collect();
        (learner.weights(), losses)
    };
    let sparse = Learner::new(&start, &config, &Device::cpu());
    let (expected, expected_losses) = learn(sparse.clone());
    for (name, device) in devices() {
        assert!(device.gradient_error().unwrap() < 1e-4 * looseness(name));
        let (found, losses) = learn(sparse.dense(&device));
        let share = distance(&found, &expected) / distance(&start, &expected);
        println!("{name}: after 10 steps the weights differ by {share:e} of how far they moved");
        // No difference at all would mean that one path has been compared with itself.
        assert!(share > 0.0 && share < 0.01 * looseness(name).sqrt());
        for (found, expected) in losses.iter().zip(&expected_losses) {
            assert!((found.policy_loss - expected.policy_loss).abs() < 1e-3);
            assert!((found.value_loss - expected.value_loss).abs() < 1e-3);
        }
    }
}

#[test]
fn batched_self_play_learns_and_its_run_moves_between_devices() {
    for (name, _) in devices() {
        let folder = tempfile::tempdir().unwrap();
        let start = "network.blocks=1 selfplay.games=256 selfplay.simulations=6 selfplay.final_simulations=6 \
            selfplay.ply_limit=100 replay.reuse=1 learner.batch_size=256";
        let untrained = train(folder.path(), &format!("{SMALL} {start} iterations=1"));
        let trained =
            train(folder.path(), &format!("iterations=9 device={name} selfplay.evaluator=batched"));
        let reopened = train(folder.path(), "device=cpu selfplay.evaluator=fast");
        assert_eq!(reopened.sha256(), trained.sha256());
        assert_eq!(train(folder.path(), "iterations=10").checkpoint().provenance.games, 11 * 256);

        let (before, after) = (score_against_minimax(untrained), score_against_minimax(trained));
        println!("{name}: over 200 games the score went from {before} to {after}");
        assert!(after > before + 0.25);
    }
}

#[test]
fn a_batched_run_gives_the_same_weights_at_any_thread_count() {
    let hash = |threads| {
        let settings =
            "iterations=2 selfplay.games=6 selfplay.evaluator=batched selfplay.concurrent_games=4";
        train_afresh(&format!("{settings} network.blocks=1 threads={threads}")).sha256().to_owned()
    };
    assert_eq!(hash(1), hash(3));
}
