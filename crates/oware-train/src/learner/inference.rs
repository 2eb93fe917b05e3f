//! burn's forward pass, on batches of boards.

use oware_core::{Board, Evaluation, Observation};
use oware_net::{Architecture, HEADS, Spread, Weights, features::Inputs};
use oware_search::Leaf;
use rayon::prelude::*;

use super::{
    inputs::Encoder,
    model::{self, LayerTensors},
};
use crate::Device;

/// Fixed, so that on the CPU a board has the same company at any thread count.
const BOARDS_IN_A_PASS: usize = 256;

/// The network as burn's plain dense layers: the batched evaluator, and the reference for the fast one.
pub struct DenseModel {
    architecture: Architecture,
    encoder: Encoder,
    layers: Vec<LayerTensors>,
    device: Device,
    /// The fewest boards in a pass.
    padding: usize,
}

impl DenseModel {
    /// The model with these weights.
    pub fn new(weights: &Weights, device: &Device) -> Self {
        let first = weights.flag_layer();
        let layers = [&*first]
            .into_iter()
            .chain(&weights.layers()[1..])
            .map(|layer| model::import(layer, &device.burn));
        let encoder = Encoder::new(weights.inputs(), &device.burn);
        Self::from_tensors(weights.architecture().clone(), encoder, layers.collect(), device)
    }

    pub(super) fn from_tensors(
        architecture: Architecture,
        encoder: Encoder,
        layers: Vec<LayerTensors>,
        device: &Device,
    ) -> Self {
        Self { architecture, encoder, layers, device: device.clone(), padding: 0 }
    }

    /// On a GPU, makes up every smaller batch of leaves to `boards`. It tunes its kernels anew for each
    /// size that it meets.
    pub fn padded_to(self, boards: usize) -> Self {
        Self { padding: if self.device.is_cpu() { 0 } else { boards }, ..self }
    }

    /// The [heads](oware_net::read_heads), [`HEADS`] for each of one or more observations.
    pub fn forward(&self, observations: &[Observation]) -> Vec<f32> {
        let _turn = self.device.turn();
        let (inputs, device) = (self.encoder.inputs, &self.device.burn);
        let flags = if self.device.is_cpu() {
            model::matrix(one_hot(inputs, observations), inputs.flags(), device)
        } else {
            self.encoder.one_hot(observations.iter())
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

    /// Evaluates `leaves`: on a GPU at once and from this thread, and on the CPU by any free threads of the current pool.
    pub fn evaluate(&self, leaves: &[Leaf]) -> Vec<Evaluation> {
        let pass = |leaves: &[Leaf]| -> Vec<Evaluation> {
            let mut observations =
                Vec::from_iter(leaves.iter().map(|leaf| leaf.board.observation()));
            observations.resize(self.padding.max(leaves.len()), Board::START.observation());
            let outputs = self.forward(&observations);
            let heads = outputs.as_chunks::<HEADS>().0.iter().zip(leaves);
            heads.map(|(heads, leaf)| oware_net::read_heads(heads, leaf.legal)).collect()
        };
        match self.device.is_cpu() {
            true => leaves.par_chunks(BOARDS_IN_A_PASS).flat_map_iter(pass).collect(),
            false => pass(leaves),
        }
    }
}

/// The one-hot inputs, a row for each observation. On the CPU nothing makes them faster.
fn one_hot(inputs: Inputs, observations: &[Observation]) -> Vec<f32> {
    let width = inputs.flags();
    let mut flags = vec![0.0; observations.len() * width];
    for (row, observation) in flags.chunks_exact_mut(width).zip(observations) {
        inputs.raise(observation, row);
    }
    flags
}
