//! Learning from samples: burn's autodiff and AdamW.

mod adam;
mod inputs;
mod loss;
mod model;
mod sparse;

use adam::{Adam, WithMoments};
use burn::tensor::Tensor;

use loss::LossWeights;
pub use loss::Losses;
pub use model::DenseModel;
use model::{LayerTensors, matrix, values};
use oware_net::{Layer, Weights, features::active_inputs};
use oware_selfplay::Sample;
use rayon::prelude::*;
use sparse::{Backflow, SparseLayer};

use crate::{Config, store::LearnerState};

/// The most samples that one thread takes through the network. It is fixed, so that gradients are
/// summed in the same order at any thread count.
const SHARD: usize = 256;

/// A network and its optimiser.
#[derive(Clone)]
pub struct Learner {
    first: SparseLayer,
    /// The weight and the bias of each later layer. Adam's moments are held here and not by burn,
    /// so that nothing can silently reset them.
    rest: Vec<[WithMoments<Tensor<2>>; 2]>,
    steps: u64,
    weight_decay: f32,
    loss_weights: LossWeights,
    sparsity: f32,
}

impl Learner {
    /// A learner that starts from `weights`.
    pub fn new(weights: &Weights, config: &Config) -> Self {
        let parameters = inputs::widen(weights);
        let zeros = |layer: &Layer| Layer {
            weight: vec![0.0; layer.weight.len()],
            bias: vec![0.0; layer.bias.len()],
        };
        let zeros: Vec<Layer> = parameters.iter().map(zeros).collect();
        Self::restore(
            &LearnerState { layers: [parameters, zeros.clone(), zeros], steps: 0 },
            config,
        )
    }

    pub(crate) fn restore(state: &LearnerState, config: &Config) -> Self {
        let layer = |index: usize| state.layers.each_ref().map(|layers| &layers[index]);
        let tensors = |index| {
            let parts = layer(index).map(model::import);
            [0, 1].map(|tensor| parts.each_ref().map(|part| part[tensor].clone()))
        };
        Self {
            first: SparseLayer::new(layer(0)),
            rest: (1..state.layers[0].len()).map(tensors).collect(),
            steps: state.steps,
            weight_decay: config.learner.weight_decay as f32,
            sparsity: config.learner.sparsity as f32,
            loss_weights: LossWeights {
                value: config.learner.value_weight,
                margin: config.learner.margin_weight,
            },
        }
    }

    pub(crate) fn state(&self) -> LearnerState {
        LearnerState { layers: [0, 1, 2].map(|part| self.export(part)), steps: self.steps }
    }

    /// The current weights.
    pub fn weights(&self) -> Weights {
        inputs::fold(self.export(0))
    }

    /// The parameters (0) or one of their moments.
    fn export(&self, part: usize) -> Vec<Layer> {
        let rest = self.rest.iter().map(|layer| layer.each_ref().map(|t| t[part].clone()));
        std::iter::once(self.first.export(part)).chain(rest.map(model::export)).collect()
    }

    /// The steps taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Takes one step on a batch of one or more samples, and returns the losses before it.
    ///
    /// It uses whichever threads of the current rayon pool are free.
    pub fn step(&mut self, batch: &[Sample], learning_rate: f64) -> Losses {
        let shards = batch.par_chunks(batch.len().div_ceil(batch.len().div_ceil(SHARD)));
        let (flows, (gradients, losses)): (Vec<_>, (Vec<_>, Vec<_>)) =
            shards.map(|shard| self.differentiate(shard, batch.len())).unzip();

        let adam = Adam { steps: self.steps, learning_rate, weight_decay: self.weight_decay };
        let penalty = self.sparsity / (batch.len() * self.first.width()) as f32;
        let tensors = self.rest.as_flattened_mut().par_iter_mut().enumerate();
        let step_tensor = |(index, trained)| {
            let parts = gradients.iter().map(|shard: &Vec<Tensor<2>>| Tensor::clone(&shard[index]));
            adam.step_tensor(trained, parts.reduce(Tensor::add).expect("the batch is not empty"));
        };
        rayon::join(|| self.first.step(&flows, penalty, adam), || tensors.for_each(step_tensor));
        self.steps += 1;
        Losses::mean(&losses).expect("the batch is not empty")
    }

    /// What `shard` adds to the gradients of a batch: the first layer's, and each later tensor's.
    fn differentiate(
        &self,
        shard: &[Sample],
        batch_size: usize,
    ) -> (Backflow, (Vec<Tensor<2>>, Losses)) {
        let track = |tensor: &Tensor<2>| tensor.clone().autodiff().require_grad();
        let inputs: Vec<_> =
            shard.iter().map(|sample| active_inputs(sample.observation())).collect();
        let activations = matrix(self.first.forward(&inputs), self.first.width());
        let hidden = track(&activations);
        let rest: Vec<LayerTensors> =
            self.rest.iter().map(|layer| layer.each_ref().map(|t| track(&t[0]))).collect();

        let (total, losses) =
            loss::loss(model::forward(&rest, hidden.clone()), shard, self.loss_weights);
        let mut found = (total * (shard.len() as f64 / batch_size as f64)).backward();
        let mut gradient = |tensor: Tensor<2>| {
            tensor.grad_remove(&mut found).expect("the loss depends on every layer")
        };
        let (gradient, later) =
            (values(gradient(hidden)), rest.into_iter().flatten().map(gradient).collect());
        // With the graph gone, the activations come back without a copy.
        drop(found);
        (Backflow { inputs, gradient, activations: values(activations) }, (later, losses))
    }
}

#[cfg(test)]
mod tests;
