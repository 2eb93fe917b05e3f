//! A step for a GPU: the whole batch through burn's dense layers at once.

use burn::tensor::activation::relu;
use oware_net::{Layer, features::Inputs};
use oware_selfplay::Sample;

use super::{
    Objective,
    adam::{Adam, WithMoments},
    inputs::Encoder,
    layers::TrainedLayers,
    loss::{self, PendingLosses},
    model::{self, LayerTensors},
};

use crate::Device;

#[derive(Clone)]
pub struct Dense {
    layers: TrainedLayers,
    pub encoder: Encoder,
    device: Device,
}

impl Dense {
    pub fn new(layers: WithMoments<&[Layer]>, inputs: Inputs, device: &Device) -> Self {
        Self {
            layers: TrainedLayers::new(layers, &device.burn),
            encoder: Encoder::new(inputs, &device.burn),
            device: device.clone(),
        }
    }

    /// The layers for the one-hot inputs alone. They don't leave the device.
    pub fn folded(&self) -> Vec<LayerTensors> {
        let (_turn, mut layers) = (self.device.turn(), self.layers.tensors());
        layers[0] = self.encoder.fold(layers[0].clone());
        layers
    }

    /// The parameters (0) or one of their moments.
    pub fn export(&self, part: usize) -> Vec<Layer> {
        self.layers.export(part).collect()
    }

    pub fn step(&mut self, batch: &[Sample], objective: &Objective, adam: Adam) -> PendingLosses {
        let _turn = self.device.turn();
        let (architecture, layers) = (&objective.architecture, self.layers.tracked());
        let observations = batch.iter().map(Sample::observation);
        let inputs = self.encoder.for_learning(observations);
        let levels = model::linear(&layers[0], inputs.autodiff());
        let outputs = model::layers_from(1, architecture, &layers[1..], levels.clone());
        let (total, parts) = loss::loss(outputs, batch, objective);

        let mut found = (total + relu(levels).mean() * objective.sparsity).backward();
        for (trained, leaf) in self.layers.tensors_mut().iter_mut().zip(layers.as_flattened()) {
            let gradient = leaf.grad_remove(&mut found).expect("the loss depends on every layer");
            adam.step_tensor(trained, gradient);
        }
        parts
    }
}
