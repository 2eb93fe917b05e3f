//! Layers that burn trains, each with Adam's moments.

use burn::tensor::{Device, Tensor};
use oware_net::Layer;

use super::{
    adam::WithMoments,
    model::{self, LayerTensors},
};

/// The moments are held here and not by burn, so that nothing can silently reset them.
#[derive(Clone)]
pub struct TrainedLayers(Vec<[WithMoments<Tensor<2>>; 2]>);

impl TrainedLayers {
    pub fn new(layers: WithMoments<&[Layer]>, device: &Device) -> Self {
        let tensors = |index: usize| {
            let parts = layers.map(|layers| model::import(&layers[index], device));
            [0, 1].map(|tensor| parts.each_ref().map(|part| part[tensor].clone()))
        };
        Self((0..layers[0].len()).map(tensors).collect())
    }

    /// The parameters (0) or one of their moments.
    pub fn export(&self, part: usize) -> impl Iterator<Item = Layer> {
        self.0.iter().map(move |layer| model::export(layer.each_ref().map(|t| t[part].clone())))
    }

    /// The parameters.
    pub fn tensors(&self) -> Vec<LayerTensors> {
        self.0.iter().map(|layer| layer.each_ref().map(|tensor| tensor[0].clone())).collect()
    }

    /// The same, as the leaves of a new graph.
    pub fn tracked(&self) -> Vec<LayerTensors> {
        self.tensors().iter().map(|layer| layer.each_ref().map(track)).collect()
    }

    /// Each layer's weight, and then its bias.
    pub fn tensors_mut(&mut self) -> &mut [WithMoments<Tensor<2>>] {
        self.0.as_flattened_mut()
    }
}

pub fn track(tensor: &Tensor<2>) -> Tensor<2> {
    tensor.clone().autodiff().require_grad()
}
