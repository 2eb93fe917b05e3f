//! The first layer of a version 0 network, which takes the 14 counts as they are.
//!
//! It has two other forms that compute the same: one to learn in, and one for the kernels that take flags.

use crate::{
    Layer,
    features::{Inputs, Number},
};

/// `layer` for the counts centred and scaled, as the learner sees them.
pub fn standardised(layer: &Layer) -> Layer {
    substitute(layer, |Number { typical, step }| (step.recip(), typical))
}

/// The reverse of [`standardised`].
pub fn raw(layer: &Layer) -> Layer {
    substitute(layer, |Number { typical, step }| (step, -typical * step))
}

/// The layer for inputs `y`, where `layer` takes `scale * y + offset`.
fn substitute(layer: &Layer, scale_and_offset: fn(Number) -> (f32, f32)) -> Layer {
    let Layer { mut weight, mut bias } = layer.clone();
    for (row, (_, number)) in weight.chunks_exact_mut(bias.len()).zip(Inputs::Plain.numbers()) {
        let (scale, offset) = scale_and_offset(number);
        for (weight, bias) in row.iter_mut().zip(&mut bias) {
            (*weight, *bias) = (*weight * scale, *bias + *weight * offset);
        }
    }
    Layer { weight, bias }
}

/// `layer` with a row for each value of each count.
pub(crate) fn one_hot(layer: &Layer) -> Layer {
    let mut weight = Vec::new();
    for (slot, group) in Inputs::Plain.groups().iter().enumerate() {
        for count in 0..group.flags {
            weight.extend(layer.row(slot).iter().map(|weight| weight * count as f32));
        }
    }
    Layer { weight, bias: layer.bias.clone() }
}
