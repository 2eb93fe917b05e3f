//! The network as burn tensors.

use burn::tensor::{Device, Tensor, TensorData, activation::relu};
use oware_net::{Architecture, Layer, Skip};

/// A layer's weight `[inputs, outputs]` and bias `[1, outputs]`, or anything of their shapes.
pub type LayerTensors = [Tensor<2>; 2];

/// A tensor with rows of `width` values.
pub fn matrix(values: Vec<f32>, width: usize, device: &Device) -> Tensor<2> {
    let shape = [values.len() / width, width];
    Tensor::from_data(TensorData::new(values, shape), device)
}

/// The values of a tensor, row by row.
pub fn values<const RANK: usize>(tensor: Tensor<RANK>) -> Vec<f32> {
    tensor.try_into_vec_as().expect("the device returns its results")
}

pub fn import(layer: &Layer, device: &Device) -> LayerTensors {
    [&layer.weight, &layer.bias].map(|values| matrix(values.clone(), layer.outputs(), device))
}

pub fn export([weight, bias]: LayerTensors) -> Layer {
    Layer { weight: values(weight), bias: values(bias) }
}

/// A layer's levels: its outputs before ReLU.
pub fn linear([weight, bias]: &LayerTensors, inputs: Tensor<2>) -> Tensor<2> {
    inputs.matmul(weight.clone()) + bias.clone()
}

/// The raw outputs, from `layers`, which start at index `first`, and the `levels` of the layer before.
pub fn layers_from(
    first: usize,
    architecture: &Architecture,
    layers: &[LayerTensors],
    mut levels: Tensor<2>,
) -> Tensor<2> {
    let mut carried = None;
    for (layer, index) in layers.iter().zip(first..) {
        let (activations, skip) = (relu(levels), architecture.skip(index));
        if skip == Skip::Starts {
            carried = Some(activations.clone());
        }
        levels = linear(layer, activations);
        if let Some(carried) = carried.take_if(|_| skip == Skip::Ends) {
            levels = levels + carried;
        }
    }
    levels
}
