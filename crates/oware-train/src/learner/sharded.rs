//! A step on the CPU: the first layer is sparse, and threads share the batch.

use burn::tensor::{Device, Tensor};
use oware_net::{Layer, features::active_inputs};
use oware_selfplay::Sample;
use rayon::prelude::*;

use super::{
    Losses, Objective, SHARD,
    adam::{Adam, WithMoments},
    layers::{TrainedLayers, track},
    loss,
    model::{self, matrix, values},
    sparse::{Backflow, SparseLayer},
};

#[derive(Clone)]
pub struct Sharded {
    first: SparseLayer,
    later: TrainedLayers,
}

impl Sharded {
    pub fn new(layers: WithMoments<&[Layer]>) -> Self {
        Self {
            first: SparseLayer::new(layers.map(|layers| &layers[0])),
            later: TrainedLayers::new(layers.map(|layers| &layers[1..]), &Device::flex()),
        }
    }

    /// The parameters (0) or one of their moments.
    pub fn export(&self, part: usize) -> Vec<Layer> {
        std::iter::once(self.first.export(part)).chain(self.later.export(part)).collect()
    }

    pub fn step(&mut self, batch: &[Sample], objective: &Objective, adam: Adam) -> Losses {
        let shards = batch.par_chunks(batch.len().div_ceil(batch.len().div_ceil(SHARD)));
        let (flows, (gradients, losses)): (Vec<_>, (Vec<_>, Vec<_>)) =
            shards.map(|shard| self.differentiate(shard, batch.len(), objective)).unzip();

        let penalty = objective.sparsity as f32 / (batch.len() * self.first.width()) as f32;
        let tensors = self.later.tensors_mut().par_iter_mut().enumerate();
        let step_tensor = |(index, trained)| {
            let parts = gradients.iter().map(|shard: &Vec<Tensor<2>>| Tensor::clone(&shard[index]));
            adam.step_tensor(trained, parts.reduce(Tensor::add).expect("the batch is not empty"));
        };
        rayon::join(|| self.first.step(&flows, penalty, adam), || tensors.for_each(step_tensor));
        Losses::mean(&losses).expect("the batch is not empty")
    }

    /// What `shard` adds to the gradients of a batch: the first layer's, and each later tensor's.
    fn differentiate(
        &self,
        shard: &[Sample],
        batch_size: usize,
        objective: &Objective,
    ) -> (Backflow, (Vec<Tensor<2>>, Losses)) {
        let inputs: Vec<_> =
            shard.iter().map(|sample| active_inputs(sample.observation())).collect();
        let activations = matrix(self.first.forward(&inputs), self.first.width(), &Device::flex());
        let (hidden, later) = (track(&activations), self.later.tracked());

        let outputs = model::later_layers(&objective.architecture, &later, hidden.clone());
        let (total, parts) = loss::loss(outputs, shard, objective);
        let mut found = (total * (shard.len() as f64 / batch_size as f64)).backward();
        let mut gradient = |tensor: Tensor<2>| {
            tensor.grad_remove(&mut found).expect("the loss depends on every layer")
        };
        let (gradient, later) =
            (values(gradient(hidden)), later.into_iter().flatten().map(gradient).collect());
        // With the graph gone, the activations come back without a copy.
        drop(found);
        (Backflow { inputs, gradient, activations: values(activations) }, (later, parts.read()))
    }
}
