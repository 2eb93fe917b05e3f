use oware_core::{ActionSet, Board, ForMover, random};
use oware_net::Architecture;
use oware_search::{Uniform, Unwatched};

use super::*;
use crate::{Layers, store::LEARNING_INPUTS};

fn learner(hidden: Vec<usize>) -> (Learner, Config) {
    let config = Layers::default().set("learner.sparsity=0").resolve().unwrap();
    let weights = Weights::random(&Architecture { hidden }, &mut random::stream(0, &[]));
    (Learner::new(&weights, &config), config)
}

#[test]
fn sparse_sharded_steps_equal_burns_dense_ones() {
    let (mut learner, config) = learner(vec![70, 16]);
    let games = (0..).map(|seed| {
        oware_selfplay::play(
            config.selfplay_at(0.0),
            &mut Uniform,
            random::stream(seed, &[]),
            &Unwatched,
        )
        .unwrap()
    });
    let batch: Vec<_> = games.flat_map(|game| game.samples).take(2 * SHARD + 11).collect();
    let inputs = matrix(inputs::dense(batch.iter().map(Sample::observation)), LEARNING_INPUTS);

    for steps in 0..3 {
        let before = learner
            .state()
            .layers
            .map(|layers| layers.iter().flat_map(model::import).collect::<Vec<_>>());
        let tracked: Vec<_> =
            before[0].iter().map(|t| t.clone().autodiff().require_grad()).collect();
        let outputs = model::forward(tracked.as_chunks().0, inputs.clone().autodiff());
        let gradients = loss::loss(outputs, &batch, learner.loss_weights).0.backward();
        learner.step(&batch, 0.01);

        let after = learner
            .state()
            .layers
            .map(|layers| layers.iter().flat_map(model::import).collect::<Vec<_>>());
        for (index, tensor) in tracked.iter().enumerate() {
            let mut expected = before.each_ref().map(|part| part[index].clone());
            Adam { steps, learning_rate: 0.01, weight_decay: learner.weight_decay }
                .step_tensor(&mut expected, tensor.grad(&gradients).unwrap());
            for (expected, found) in expected.into_iter().zip(&after) {
                let size = |tensor: Tensor<2>| tensor.abs().mean().into_scalar::<f32>();
                assert!(size(found[index].clone() - expected.clone()) < 1e-4 * size(expected));
            }
        }
    }

    let exported = DenseModel::new(&learner.weights());
    let folded = exported.forward(&batch.iter().map(|s| *s.observation()).collect::<Vec<_>>());
    let layers: Vec<_> = learner.export(0).iter().map(model::import).collect();
    let unfolded = values(model::forward(&layers, inputs));
    assert!(folded.iter().zip(unfolded).all(|(a, b)| (a - b).abs() < 1e-4));
}

#[test]
fn huge_logits_on_masked_moves_leave_the_loss_and_gradients_finite() {
    let (untrained, config) = learner(vec![8]);
    let mut layers: Vec<Layer> = untrained.weights().layers().to_vec();
    layers[1].bias = vec![1e4, 1e4, 1e4, 1e4, 1e4, -1e4, -1e4, 0.0];
    let mut learner = Learner::new(&Weights::from_layers(layers).unwrap(), &config);
    let policy = [0.0, 0.0, 0.0, 0.0, 0.0, 1.0];
    let sample = Sample::new(
        Board::START,
        ActionSet::from_bits(0b10_0000),
        policy,
        ForMover(1.0),
        ForMover(4.0),
    );
    let losses = learner.step(&[sample], 0.001);
    assert_eq!((losses.policy_loss, losses.entropy), (0.0, 0.0));
    assert!(losses.is_finite() && learner.weights().is_sound());
}
