//! The inputs that a network has while it learns: the one-hot ones, and each count as a number.
//!
//! One-hot inputs must learn every count apart. The numbers let neighbouring counts share what they
//! learn, and since they are functions of the one-hot inputs, their weights fold away on export.
//! A plain network learns from the numbers alone.

use burn::tensor::{Device, Int, Tensor};
use oware_core::Observation;
use oware_net::{Layer, Weights, features::Inputs, plain};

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
        let (width, count) = (inputs.flags(), inputs.numbers().count());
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
        let numbers = flags.clone().matmul(self.numbers.clone());
        let seen = if unweighted_flags(self.inputs) > 0 { flags.zeros_like() } else { flags };
        Tensor::cat(vec![seen, numbers], 1)
    }

    /// [`fold`], for a first layer that is on the device.
    pub fn fold(&self, [weight, bias]: LayerTensors) -> LayerTensors {
        let [flags, numbers] = self.numbers.dims();
        let slopes = weight.clone().narrow(0, flags, numbers);
        [weight.narrow(0, 0, flags) + self.numbers.clone().matmul(slopes), bias]
    }
}

/// How many of the first layer's rows stay at zero: those of a plain network's flags.
pub fn unweighted_flags(inputs: Inputs) -> usize {
    if inputs == Inputs::Plain { inputs.flags() } else { 0 }
}

/// The layers of `weights`, with zeros for the flags or the numbers that they lack.
pub fn widen(weights: &Weights) -> Vec<Layer> {
    let (inputs, mut layers) = (weights.inputs(), weights.layers().to_vec());
    let (width, first) = (layers[0].outputs(), &mut layers[0]);
    if inputs == Inputs::Plain {
        *first = plain::standardised(first);
        first.weight.splice(..0, vec![0.0; inputs.flags() * width]);
    }
    first.weight.resize((inputs.flags() + inputs.numbers().count()) * width, 0.0);
    layers
}

/// The layers that compute the same as `layers` from a checkpoint's inputs.
pub fn fold(inputs: Inputs, mut layers: Vec<Layer>) -> Vec<Layer> {
    let first = &mut layers[0];
    let width = first.outputs();
    let slopes = first.weight.split_off(inputs.flags() * width);
    if inputs == Inputs::Plain {
        *first = plain::raw(&Layer { weight: slopes, bias: first.bias.clone() });
        return layers;
    }
    for ((group, number), slopes) in inputs.numbers().zip(slopes.chunks_exact(width)) {
        let rows = first.weight.chunks_exact_mut(width).skip(group.first).take(group.flags);
        for (flag, row) in rows.enumerate() {
            let number = number.of(flag);
            row.iter_mut().zip(slopes).for_each(|(weight, slope)| *weight += number * slope);
        }
    }
    layers
}
