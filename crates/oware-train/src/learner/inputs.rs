//! The inputs that a network has while it learns: the one-hot ones, and each count as a number.
//!
//! One-hot inputs must learn every count apart. The numbers let neighbouring counts share what they
//! learn, and since they are functions of the one-hot inputs, their weights fold away on export.

use burn::tensor::{Device, Int, Tensor};
use oware_core::Observation;
use oware_net::{Layer, Weights, features::Inputs};

use super::model::{LayerTensors, matrix};

/// Makes the inputs on a device, which is sent only which of them are set.
#[derive(Clone)]
pub struct Encoder {
    pub inputs: Inputs,
    group_of_input: Tensor<1, Int>,
    /// The index of each input.
    places: Tensor<2>,
    /// For each one-hot input, what it adds to each number.
    numbers: Tensor<2>,
}

impl Encoder {
    pub fn new(inputs: Inputs, device: &Device) -> Self {
        let (width, count) = (inputs.width(), inputs.numbers().count());
        let groups = (0..).zip(inputs.groups()).flat_map(|(at, group)| vec![at; group.flags]);
        let mut numbers = vec![0.0; width * count];
        for (column, (group, number)) in inputs.numbers().enumerate() {
            for flag in 0..group.flags {
                numbers[(group.first + flag) * count + column] = number.of(flag);
            }
        }
        Self {
            inputs,
            group_of_input: Tensor::from_ints(&*Vec::<i32>::from_iter(groups), device),
            places: matrix((0..width).map(|input| input as f32).collect(), width, device),
            numbers: matrix(numbers, count, device),
        }
    }

    /// The one-hot inputs, a row for each observation.
    pub fn one_hot<'a>(&self, observations: impl Iterator<Item = &'a Observation>) -> Tensor<2> {
        let mut active = Vec::new();
        for observation in observations {
            active.extend(self.inputs.active(observation).iter().map(|&input| f32::from(input)));
        }
        let active = matrix(active, self.inputs.groups().len(), &self.places.device());
        (active.select(1, self.group_of_input.clone()) - self.places.clone())
            .equal_scalar(0.0)
            .float()
    }

    /// The one-hot inputs, and then the numbers.
    pub fn for_learning<'a>(
        &self,
        observations: impl Iterator<Item = &'a Observation>,
    ) -> Tensor<2> {
        let flags = self.one_hot(observations);
        Tensor::cat(vec![flags.clone(), flags.matmul(self.numbers.clone())], 1)
    }

    /// [`fold`], for a first layer that is on the device.
    pub fn fold(&self, [weight, bias]: LayerTensors) -> LayerTensors {
        let [flags, numbers] = self.numbers.dims();
        let slopes = weight.clone().narrow(0, flags, numbers);
        [weight.narrow(0, 0, flags) + self.numbers.clone().matmul(slopes), bias]
    }
}

/// The layers of `weights`, with weights of zero for the numbers.
pub fn widen(weights: &Weights) -> Vec<Layer> {
    let mut layers = weights.layers().to_vec();
    let first = &mut layers[0];
    let numbers = weights.inputs().numbers().count();
    first.weight.resize((first.inputs() + numbers) * first.outputs(), 0.0);
    layers
}

/// The layers that compute the same as `layers` from the one-hot inputs alone.
pub fn fold(inputs: Inputs, mut layers: Vec<Layer>) -> Vec<Layer> {
    let first = &mut layers[0];
    let width = first.outputs();
    let slopes = first.weight.split_off(inputs.width() * width);
    for ((group, number), slopes) in inputs.numbers().zip(slopes.chunks_exact(width)) {
        let rows = first.weight.chunks_exact_mut(width).skip(group.first).take(group.flags);
        for (flag, row) in rows.enumerate() {
            let number = number.of(flag);
            row.iter_mut().zip(slopes).for_each(|(weight, slope)| *weight += number * slope);
        }
    }
    layers
}
