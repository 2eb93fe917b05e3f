//! burn's forward pass, on batches of boards.

use oware_core::Observation;
use oware_net::{
    Architecture, HEADS, Weights,
    features::{INPUTS, active_inputs},
};
use oware_search::{Evaluation, Leaf};
use rayon::prelude::*;

use super::{
    SHARD, inputs,
    model::{self, LayerTensors},
};
use crate::Device;

/// The network as burn's plain dense layers: the batched evaluator, and the reference for the fast one.
pub struct DenseModel {
    architecture: Architecture,
    layers: Vec<LayerTensors>,
    device: Device,
}

impl DenseModel {
    /// The model with these weights.
    pub fn new(weights: &Weights, device: &Device) -> Self {
        Self {
            architecture: weights.architecture().clone(),
            layers: weights
                .layers()
                .iter()
                .map(|layer| model::import(layer, &device.burn))
                .collect(),
            device: device.clone(),
        }
    }

    /// The raw outputs, [`HEADS`] for each of one or more observations.
    pub fn forward(&self, observations: &[Observation]) -> Vec<f32> {
        let inputs = if self.device.is_cpu() {
            model::matrix(one_hot(observations), INPUTS, &self.device.burn)
        } else {
            inputs::one_hot(inputs::counts(observations.iter(), &self.device.burn))
        };
        let activations = model::first_layer(&self.layers[0], inputs);
        model::values(model::later_layers(&self.architecture, &self.layers[1..], activations))
    }

    /// Evaluates `leaves`: at once on a GPU, and on the CPU by any free threads of the current pool.
    pub fn evaluate(&self, leaves: &[Leaf]) -> Vec<Evaluation> {
        let pass = |leaves: &[Leaf]| -> Vec<Evaluation> {
            let observations: Vec<_> = leaves.iter().map(|leaf| leaf.board.observation()).collect();
            let outputs = self.forward(&observations);
            let heads = outputs.as_chunks::<HEADS>().0.iter().zip(leaves);
            heads.map(|(heads, leaf)| oware_net::read_heads(heads, leaf.legal)).collect()
        };
        let together = if self.device.is_cpu() { SHARD } else { usize::MAX };
        leaves.par_chunks(together.min(leaves.len().max(1))).flat_map_iter(pass).collect()
    }
}

/// The one-hot inputs, a row for each observation. On the CPU nothing makes them faster.
fn one_hot(observations: &[Observation]) -> Vec<f32> {
    let mut inputs = vec![0.0; observations.len() * INPUTS];
    for (row, observation) in inputs.chunks_exact_mut(INPUTS).zip(observations) {
        active_inputs(observation).into_iter().for_each(|input| row[input] = 1.0);
    }
    inputs
}
