use oware_core::{ActionSet, Board, ForMover, Unwatched, random};
use oware_host::{team, workers};
use oware_net::{HEADS, Spread};
use oware_run::Layers;
use oware_search::Uniform;
use oware_selfplay::Episode;
use rand::RngExt;

use super::*;

fn shape(hidden: &[usize], blocks: usize, version: u32) -> Architecture {
    Architecture { hidden: hidden.into(), blocks, version }
}

fn learner(architecture: &Architecture) -> (Learner, Config) {
    let config = Layers::default().set("learner.sparsity=5").resolve().unwrap();
    let weights = Weights::random(architecture, config.rules, &mut random::stream(0, &[]));
    (Learner::new(&weights, &config, &Device::cpu()), config)
}

fn samples(config: &Config) -> Vec<Sample> {
    let play = |seed| {
        let stream = random::stream(seed, &[]);
        Episode::new(config.variant(), config.selfplay, stream)
            .play_out(&mut Uniform, &Unwatched)
            .unwrap()
    };
    (0..).flat_map(|seed| play(seed).samples).take(2 * SHARD + 11).collect()
}

fn assert_close(found: &[f32], expected: &[f32]) {
    assert_within(1e-4, found, expected);
}

fn assert_within(share: f32, found: &[f32], expected: &[f32]) {
    let error: f32 = found.iter().zip(expected).map(|(a, b)| (a - b).abs()).sum();
    let size: f32 = expected.iter().map(|value| value.abs()).sum();
    assert!(found.len() == expected.len() && error < share * size, "{error} of {size}");
}

#[test]
fn sparse_sharded_steps_equal_dense_ones() {
    let shapes = |version| {
        [shape(&[70, 16], 2, version), shape(&[33, 70], 0, version), shape(&[20], 0, version)]
    };
    for architecture in [0, 1, 2, 3].into_iter().flat_map(shapes) {
        let (mut sharded, config) = learner(&architecture);
        let batch = samples(&config);
        for _ in 0..3 {
            let mut dense = sharded.dense(&Device::cpu());
            let [found, expected] = [&mut sharded, &mut dense].map(|learner| {
                let Losses { policy_loss, value_loss, entropy, .. } = learner.step(&batch, 0.01);
                ([policy_loss, value_loss, entropy], learner.state().layers.concat())
            });
            assert!(found.0.iter().zip(expected.0).all(|(a, b)| (a - b).abs() < 1e-3));
            for (index, (found, expected)) in found.1.iter().zip(&expected.1).enumerate() {
                // A group's first input gets its gradient by subtraction, and where that should be zero
                // Adam magnifies the rounding. The moments, which follow, have no such excuse.
                assert_within(
                    if index == 0 { 1e-3 } else { 1e-4 },
                    &found.weight,
                    &expected.weight,
                );
                assert_close(&found.bias, &expected.bias);
            }
        }
    }
}

#[test]
fn the_exported_network_computes_what_the_learner_does() {
    for version in [0, 3] {
        check_export(shape(&[70, 16], 1, version));
    }
}

fn check_export(architecture: Architecture) {
    let ((mut learner, config), cpu) = (learner(&architecture), Device::cpu());
    let batch = samples(&config);
    for _ in 0..3 {
        learner.step(&batch, 0.01);
    }

    let observations: Vec<_> = batch.iter().map(|sample| *sample.observation()).collect();
    let layers: Vec<_> = learner.export(0).iter().map(|l| model::import(l, &cpu.burn)).collect();
    let inputs = inputs::Encoder::new(learner.objective.inputs(), &cpu.burn)
        .for_learning(observations.iter());
    let levels = model::linear(&layers[0], inputs);
    let mut unfolded = model::values(model::layers_from(1, &architecture, &layers[1..], levels));
    for (outputs, observation) in unfolded.as_chunks_mut().0.iter_mut().zip(&observations) {
        if architecture.has_spread() {
            Spread::settle(outputs, observation);
        }
    }
    let restarted = Learner::new(&learner.weights(), &config, &cpu);
    for learner in [learner.dense(&cpu), restarted, learner] {
        assert_close(&learner.batched(&cpu).forward(&observations), &unfolded);
    }
}

#[test]
fn the_written_out_gradient_of_the_loss_is_burns() {
    for version in [1, 2] {
        let (learner, config) = learner(&shape(&[8], 0, version));
        let (batch, mut stream) = (samples(&config), random::stream(0, &[]));
        // Wide enough for some to pass the limit of sharpness.
        let mut outputs = vec![0.0; batch.len() * HEADS];
        outputs.fill_with(|| stream.random_range(-6.0..6.0));
        let leaf = layers::track(&model::matrix(outputs.clone(), HEADS, &Device::cpu().burn));
        let (total, parts) = loss::loss(leaf.clone(), &batch, &learner.objective);
        let expected = model::values(leaf.grad(&total.backward()).unwrap());

        let rows = outputs.as_chunks_mut().0;
        let losses = loss::differentiate(rows, &batch, batch.len(), &learner.objective);
        for head in 0..HEADS {
            let column = |all: &[f32]| Vec::from_iter(all[head..].iter().step_by(HEADS).copied());
            assert_close(&column(&outputs), &column(&expected));
        }
        let listed = |of: Losses| [of.policy_loss, of.value_loss, of.margin_loss, of.entropy];
        for (found, expected) in listed(losses).into_iter().zip(listed(parts.read())) {
            assert_close(&[found], &[expected]);
        }
    }
}

#[test]
fn a_learner_restored_from_its_state_goes_on_the_same_at_any_width() {
    let config = Layers::default().set("learner.sparsity=0").resolve().unwrap();
    let (start, _) = learner(&shape(&[33, 16], 0, 2));
    let mut unbroken = Learner::restore(&start.state(), &config, &Device::cpu());
    let (mut batch, legal) = (samples(&config), ActionSet::from_bits(1));
    let nearly_empty =
        Board::from_observation([1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 23, 23]).unwrap();
    batch.push(Sample::new(nearly_empty, legal, [0.0; 6], ForMover(1.0), ForMover(2.0)));
    for _ in 0..5 {
        let mut restored = Learner::restore(&unbroken.state(), &config, &Device::cpu());
        assert_eq!(restored.step(&batch, 0.01), unbroken.step(&batch, 0.01));
        assert!(restored.state() == unbroken.state());
    }
}

#[test]
fn a_team_of_any_size_takes_the_same_steps() {
    let (start, config) = learner(&shape(&[100, 40, 8], 0, 2));
    let batch = samples(&config);
    let state = |threads| {
        let mut learner = start.clone();
        let steps = || [learner.step(&batch, 0.01), learner.step(&batch[7..], 0.01)];
        (workers::pool(threads).unwrap().install(|| team::on_call(steps)), learner.state())
    };
    assert!([2, 3, 9].into_iter().all(|threads| state(threads) == state(1)));
}

#[test]
fn huge_logits_on_masked_moves_leave_the_loss_and_gradients_finite() {
    let architecture = shape(&[8], 0, 1);
    let (untrained, config) = learner(&architecture);
    let mut layers: Vec<Layer> = untrained.weights().layers().to_vec();
    layers[1].bias = vec![1e4, 1e4, 1e4, 1e4, 1e4, -1e4, -1e4, 0.0];
    let sharded = Learner::new(
        &Weights::new(architecture, config.rules, layers).unwrap(),
        &config,
        &Device::cpu(),
    );
    let policy = [0.0, 0.0, 0.0, 0.0, 0.0, 1.0];
    let sample = Sample::new(
        Board::START,
        ActionSet::from_bits(0b10_0000),
        policy,
        ForMover(1.0),
        ForMover(4.0),
    );
    for mut learner in [sharded.dense(&Device::cpu()), sharded] {
        let losses = learner.step(&[sample], 0.001);
        assert_eq!((losses.policy_loss, losses.entropy), (0.0, 0.0));
        assert!(losses.is_finite() && learner.weights().is_sound());
    }
}
