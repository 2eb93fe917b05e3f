//! A step for a GPU: the whole batch through burn's dense layers at once.

use burn::tensor::{Device, activation::relu};
use oware_net::Layer;
use oware_selfplay::Sample;

use super::{
    Losses, Objective,
    adam::{Adam, WithMoments},
    inputs,
    layers::TrainedLayers,
    loss, model,
};

#[derive(Clone)]
pub struct Dense {
    layers: TrainedLayers,
    device: Device,
}

impl Dense {
    pub fn new(layers: WithMoments<&[Layer]>, device: &Device) -> Self {
        Self { layers: TrainedLayers::new(layers, device), device: device.clone() }
    }

    /// The parameters (0) or one of their moments.
    pub fn export(&self, part: usize) -> Vec<Layer> {
        self.layers.export(part).collect()
    }

    pub fn step(&mut self, batch: &[Sample], objective: &Objective, adam: Adam) -> Losses {
        let (architecture, layers) = (&objective.architecture, self.layers.tracked());
        let observations = batch.iter().map(Sample::observation);
        let inputs = inputs::for_learning(objective.inputs(), observations, &self.device);
        let levels = model::linear(&layers[0], inputs.autodiff());
        let outputs = model::layers_from(1, architecture, &layers[1..], levels.clone());
        let (total, parts) = loss::loss(outputs, batch, objective);

        let mut found = (total + relu(levels).mean() * objective.sparsity).backward();
        for (trained, leaf) in self.layers.tensors_mut().iter_mut().zip(layers.as_flattened()) {
            let gradient = leaf.grad_remove(&mut found).expect("the loss depends on every layer");
            adam.step_tensor(trained, gradient);
        }
        // Last, since it waits for the device.
        parts.read()
    }
}
