//! burn's forward pass, on batches of boards.

use oware_core::{Evaluation, Observation};
use oware_net::{Architecture, HEADS, Spread, Weights, features::Inputs};
use oware_search::Leaf;
use rayon::prelude::*;

use super::{
    inputs,
    model::{self, LayerTensors},
};
use crate::Device;

/// Fixed, so that on the CPU a board has the same company at any thread count.
const BOARDS_IN_A_PASS: usize = 256;

/// The network as burn's plain dense layers: the batched evaluator, and the reference for the fast one.
pub struct DenseModel {
    architecture: Architecture,
    inputs: Inputs,
    layers: Vec<LayerTensors>,
    device: Device,
}

impl DenseModel {
    /// The model with these weights.
    pub fn new(weights: &Weights, device: &Device) -> Self {
        Self {
            architecture: weights.architecture().clone(),
            inputs: weights.inputs(),
            layers: weights
                .layers()
                .iter()
                .map(|layer| model::import(layer, &device.burn))
                .collect(),
            device: device.clone(),
        }
    }

    /// The [heads](oware_net::read_heads), [`HEADS`] for each of one or more observations.
    pub fn forward(&self, observations: &[Observation]) -> Vec<f32> {
        let (inputs, device) = (self.inputs, &self.device.burn);
        let flags = if self.device.is_cpu() {
            model::matrix(one_hot(inputs, observations), inputs.width(), device)
        } else {
            inputs::one_hot(inputs, observations.iter(), device)
        };
        let levels = model::linear(&self.layers[0], flags);
        let outputs = model::layers_from(1, &self.architecture, &self.layers[1..], levels);
        let mut heads = model::values(outputs);
        if self.architecture.has_spread() {
            for (heads, observation) in heads.as_chunks_mut().0.iter_mut().zip(observations) {
                Spread::settle(heads, observation);
            }
        }
        heads
    }

    /// Evaluates `leaves`: at once on a GPU, and on the CPU by any free threads of the current pool.
    pub fn evaluate(&self, leaves: &[Leaf]) -> Vec<Evaluation> {
        let pass = |leaves: &[Leaf]| -> Vec<Evaluation> {
            let observations: Vec<_> = leaves.iter().map(|leaf| leaf.board.observation()).collect();
            let outputs = self.forward(&observations);
            let heads = outputs.as_chunks::<HEADS>().0.iter().zip(leaves);
            heads.map(|(heads, leaf)| oware_net::read_heads(heads, leaf.legal)).collect()
        };
        let together = if self.device.is_cpu() { BOARDS_IN_A_PASS } else { usize::MAX };
        leaves.par_chunks(together.min(leaves.len().max(1))).flat_map_iter(pass).collect()
    }
}

/// The one-hot inputs, a row for each observation. On the CPU nothing makes them faster.
fn one_hot(inputs: Inputs, observations: &[Observation]) -> Vec<f32> {
    let width = inputs.width();
    let mut flags = vec![0.0; observations.len() * width];
    for (row, observation) in flags.chunks_exact_mut(width).zip(observations) {
        inputs.raise(observation, row);
    }
    flags
}
