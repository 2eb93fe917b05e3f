//! Learning from samples: burn's autodiff and AdamW.

mod loss;
mod model;
mod sparse;

use burn::{
    optim::{AdamW, AdamWConfig, AdamWState, AdaptiveMomentumState, Optimizer},
    tensor::Tensor,
};
use loss::LossWeights;
pub use loss::Losses;
pub use model::DenseModel;
use model::{LayerTensors, matrix};
use oware_net::Weights;
use oware_selfplay::Sample;

use crate::{Config, store::LearnerState};

/// A network and its optimiser. Cloning shares the tensors, so it is cheap.
#[derive(Clone)]
pub struct Learner {
    layers: Vec<LayerTensors>,
    /// Adam's first and second moments, held here so that nothing can silently reset them.
    moments: [Vec<LayerTensors>; 2],
    steps: u64,
    optimiser: AdamW,
    loss_weights: LossWeights,
    sparsity: f32,
}

impl Learner {
    /// A learner that starts from `weights`.
    pub fn new(weights: &Weights, config: &Config) -> Self {
        let layers = model::import(weights);
        let zeros: Vec<_> =
            layers.iter().map(|layer| layer.each_ref().map(Tensor::zeros_like)).collect();
        let adam = AdamWConfig::new().with_beta_2(0.99).with_epsilon(1e-8);
        Self {
            layers,
            moments: [zeros.clone(), zeros],
            steps: 0,
            optimiser: adam.with_weight_decay(config.learner.weight_decay as f32).build(),
            sparsity: config.learner.sparsity as f32,
            loss_weights: LossWeights {
                value: config.learner.value_weight,
                margin: config.learner.margin_weight,
            },
        }
    }

    pub(crate) fn restore(state: &LearnerState, config: &Config) -> Self {
        Self {
            moments: state.moments.each_ref().map(model::import),
            steps: state.steps,
            ..Self::new(&state.weights, config)
        }
    }

    pub(crate) fn state(&self) -> LearnerState {
        let moments = self.moments.each_ref().map(|moment| model::export(moment.iter().cloned()));
        LearnerState { weights: self.weights(), moments, steps: self.steps }
    }

    /// The current weights.
    pub fn weights(&self) -> Weights {
        model::export(self.layers.iter().cloned())
    }

    /// The steps taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Takes one step on a batch of one or more samples, and returns the losses before it.
    pub fn step(&mut self, batch: &[Sample], learning_rate: f64) -> Losses {
        let (gradients, losses) = self.gradients(batch);
        let [first, second] = self.moments.each_mut().map(|moment| moment.iter_mut().flatten());
        let tensors = self.layers.iter_mut().flatten().zip(first.zip(second));
        for ((parameter, (first, second)), gradient) in tensors.zip(gradients.into_iter().flatten())
        {
            let momentum =
                AdaptiveMomentumState::new(self.steps as usize, take(first), take(second));
            let (updated, state) = self.optimiser.step(
                learning_rate,
                take(parameter),
                gradient,
                Some(AdamWState { momentum }),
            );
            let momentum = state.expect("AdamW always returns its state").momentum;
            (*parameter, *first, *second) = (updated, momentum.moment_1, momentum.moment_2);
        }
        self.steps += 1;
        losses
    }

    fn gradients(&self, batch: &[Sample]) -> (Vec<LayerTensors>, Losses) {
        let track = |tensor: &Tensor<2>| tensor.clone().autodiff().require_grad();
        let [weight, bias] = self.layers[0].clone().map(model::values);
        let activations = sparse::forward(&weight, &bias, batch);
        let hidden = track(&matrix(activations.clone(), bias.len()));
        let rest: Vec<LayerTensors> =
            self.layers[1..].iter().map(|layer| layer.each_ref().map(track)).collect();

        let (total, losses) =
            loss::loss(model::forward(&rest, hidden.clone()), batch, self.loss_weights);
        let mut found = total.backward();
        let mut gradient = |tensor: Tensor<2>| {
            tensor.grad_remove(&mut found).expect("the loss depends on every layer")
        };

        let penalty = self.sparsity / activations.len() as f32;
        let first =
            sparse::backward(&activations, &model::values(gradient(hidden)), penalty, batch);
        let first = first.map(|values| matrix(values, bias.len()));
        (
            std::iter::once(first)
                .chain(rest.into_iter().map(|layer| layer.map(&mut gradient)))
                .collect(),
            losses,
        )
    }
}

/// Moves a tensor out, so that burn can update it in place.
fn take(tensor: &mut Tensor<2>) -> Tensor<2> {
    std::mem::replace(tensor, matrix(vec![0.0], 1))
}

#[cfg(test)]
mod tests {
    use oware_core::{ActionSet, Board, ForMover, random};
    use oware_net::{Architecture, Layer};
    use oware_search::{Uniform, Unwatched};
    use oware_selfplay::SelfPlay;

    use super::*;
    use crate::Layers;

    fn learner(hidden: Vec<usize>) -> (Learner, Config) {
        let config = Layers::default().set("learner.sparsity=0").resolve().unwrap();
        (
            Learner::new(
                &Weights::random(&Architecture { hidden }, &mut random::stream(0, &[])),
                &config,
            ),
            config,
        )
    }

    #[test]
    fn the_sparse_first_layer_has_the_gradient_of_a_dense_one() {
        let (learner, config) = learner(vec![70, 16]);
        let played = SelfPlay::new(config.selfplay_at(0.0), Uniform)
            .play(&mut random::stream(0, &[]), &Unwatched);
        let batch = played.unwrap().samples;
        let observations: Vec<_> = batch.iter().map(|sample| *sample.observation()).collect();
        let layers: Vec<_> = learner
            .layers
            .iter()
            .map(|layer| layer.clone().map(|t| t.autodiff().require_grad()))
            .collect();
        let outputs = model::forward(&layers, model::one_hot(&observations).autodiff());
        let dense = loss::loss(outputs, &batch, learner.loss_weights).0.backward();
        for (sparse, tensor) in
            learner.gradients(&batch).0.into_iter().flatten().zip(layers.iter().flatten())
        {
            let expected = tensor.grad(&dense).unwrap();
            let scale: f32 = expected.clone().abs().max().into_scalar();
            assert!((sparse - expected).abs().max().into_scalar::<f32>() < 1e-4 * scale);
        }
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
}
