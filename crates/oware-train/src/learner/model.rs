//! The network as burn tensors.

use burn::tensor::{Device, Tensor, TensorData, activation::relu};
use oware_core::Observation;
use oware_net::{
    Layer, Weights,
    features::{INPUTS, active_inputs},
};

/// A layer's weight `[inputs, outputs]` and bias `[1, outputs]`, or anything of their shapes.
pub type LayerTensors = [Tensor<2>; 2];

/// A tensor with rows of `width` values.
pub fn matrix(values: Vec<f32>, width: usize) -> Tensor<2> {
    let shape = [values.len() / width, width];
    Tensor::from_data(TensorData::new(values, shape), &Device::flex())
}

/// The values of a tensor, row by row.
pub fn values(tensor: Tensor<2>) -> Vec<f32> {
    tensor.try_into_vec_as().expect("every tensor here holds floats")
}

pub fn import(layer: &Layer) -> LayerTensors {
    [&layer.weight, &layer.bias].map(|values| matrix(values.clone(), layer.outputs()))
}

pub fn export([weight, bias]: LayerTensors) -> Layer {
    Layer { weight: values(weight), bias: values(bias) }
}

/// Runs `inputs` through `layers`, with ReLU between them.
pub fn forward(layers: &[LayerTensors], inputs: Tensor<2>) -> Tensor<2> {
    layers.iter().enumerate().fold(inputs, |levels, (index, [weight, bias])| {
        (if index == 0 { levels } else { relu(levels) }).matmul(weight.clone()) + bias.clone()
    })
}

/// The one-hot inputs, a row for each observation.
fn one_hot(observations: &[Observation]) -> Tensor<2> {
    let mut inputs = vec![0.0; observations.len() * INPUTS];
    for (row, observation) in inputs.chunks_exact_mut(INPUTS).zip(observations) {
        active_inputs(observation).into_iter().for_each(|input| row[input] = 1.0);
    }
    matrix(inputs, INPUTS)
}

/// The network as burn's plain dense layers: the reference for the fast forward pass.
pub struct DenseModel(Vec<LayerTensors>);

impl DenseModel {
    /// The model with these weights.
    pub fn new(weights: &Weights) -> Self {
        Self(weights.layers().iter().map(import).collect())
    }

    /// The raw outputs, [`HEADS`](oware_net::HEADS) for each of one or more observations.
    pub fn forward(&self, observations: &[Observation]) -> Vec<f32> {
        values(forward(&self.0, one_hot(observations)))
    }
}
