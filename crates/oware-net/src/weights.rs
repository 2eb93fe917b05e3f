//! A network's plain weights, and the exact forward pass.

use std::borrow::Cow;

use oware_core::{ActionSet, Evaluation, Observation, Rules, random::Stream};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::{
    Architecture, HEADS, MARGIN_HEAD, ShapeError, Skip, Spread, features::Inputs, plain, read_heads,
};

/// A fully connected layer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// One row of outputs for each input.
    pub weight: Vec<f32>,
    /// One for each output.
    pub bias: Vec<f32>,
}

impl Layer {
    /// The number of inputs.
    pub fn inputs(&self) -> usize {
        self.weight.len() / self.outputs()
    }

    /// The number of outputs.
    pub fn outputs(&self) -> usize {
        self.bias.len()
    }

    /// The weights from one input to every output.
    #[inline]
    pub fn row(&self, input: usize) -> &[f32] {
        &self.weight[input * self.outputs()..][..self.outputs()]
    }

    /// The outputs for these inputs, all others being zero.
    fn apply(&self, inputs: impl Iterator<Item = (usize, f32)>) -> Vec<f32> {
        let mut outputs = self.bias.clone();
        for (input, level) in inputs {
            for (output, weight) in outputs.iter_mut().zip(self.row(input)) {
                *output += level * weight;
            }
        }
        outputs
    }
}

/// All of a network's parameters, and the inputs that they are for.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    architecture: Architecture,
    inputs: Inputs,
    layers: Vec<Layer>,
}

impl Weights {
    /// The network for `rules` with these layers, if they have the shapes of a valid `architecture`.
    pub fn new(
        architecture: Architecture,
        rules: Rules,
        layers: Vec<Layer>,
    ) -> Result<Self, ShapeError> {
        architecture.validate()?;
        let sizes = layers.iter().map(|layer| (layer.weight.len(), layer.bias.len()));
        if !architecture
            .layer_shapes()
            .map(|(inputs, outputs)| (inputs * outputs, outputs))
            .eq(sizes)
        {
            return Err(ShapeError {
                field: "layers",
                problem: "must have its architecture's shapes".into(),
            });
        }
        Ok(Self { inputs: architecture.inputs(rules), architecture, layers })
    }

    /// An untrained network for `rules`.
    ///
    /// # Panics
    ///
    /// If the architecture is not [valid](Architecture::validate).
    pub fn random(architecture: &Architecture, rules: Rules, stream: &mut Stream) -> Self {
        assert_eq!(architecture.validate(), Ok(()));
        let (heads, seen) = (architecture.widths().count(), architecture.inputs(rules));
        let draw = |(index, (inputs, outputs)): (usize, (usize, usize))| {
            // Only one input of each group is ever set.
            let fan_in = if index == 0 { seen.groups().len() } else { inputs };
            // Small heads start the network without opinions, and small blocks near the identity.
            let is_small = index == heads || architecture.skip(index) == Skip::Ends;
            // A flag that is seldom set long keeps the noise that it starts with.
            let gain = if is_small {
                0.15
            } else if index == 0 && seen != Inputs::Plain {
                0.5
            } else {
                1.4
            };
            let bound = gain / (fan_in as f32).sqrt();
            let weight =
                (0..inputs * outputs).map(|_| stream.random_range(-bound..bound)).collect();
            Layer { weight, bias: vec![0.0; outputs] }
        };
        let mut layers = Vec::from_iter(architecture.layer_shapes().enumerate().map(draw));
        if seen == Inputs::Plain {
            layers[0] = plain::raw(&layers[0]);
            // If it never learns the margin, it then gives searches none, and not noise.
            layers[heads].weight.chunks_exact_mut(HEADS).for_each(|row| row[MARGIN_HEAD] = 0.0);
        }
        Self { architecture: architecture.clone(), inputs: seen, layers }
    }

    /// What it sees.
    #[inline]
    pub fn inputs(&self) -> Inputs {
        self.inputs
    }

    /// The hidden layers, the two of each block, and then the heads.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The first layer, with a row for each flag.
    pub fn flag_layer(&self) -> Cow<'_, Layer> {
        match self.inputs {
            Inputs::Plain => Cow::Owned(plain::one_hot(&self.layers[0])),
            _ => Cow::Borrowed(&self.layers[0]),
        }
    }

    /// The shape.
    pub fn architecture(&self) -> &Architecture {
        &self.architecture
    }

    /// The forward pass in floating point.
    pub fn predict(&self, observation: &Observation, legal: ActionSet) -> Evaluation {
        let first = &self.layers[0];
        let mut levels = match self.inputs {
            Inputs::Plain => first.apply(observation.iter().map(|&count| count.into()).enumerate()),
            inputs => {
                first.apply(inputs.active(observation).iter().map(|&flag| (flag.into(), 1.0)))
            }
        };
        let mut carried = Vec::new();
        for (index, layer) in self.layers.iter().enumerate().skip(1) {
            let inputs: Vec<f32> = levels.iter().map(|level| level.max(0.0)).collect();
            levels = layer.apply(inputs.iter().copied().enumerate().filter(|input| input.1 > 0.0));
            match self.architecture.skip(index) {
                Skip::None => {}
                Skip::Starts => carried = inputs,
                Skip::Ends => levels.iter_mut().zip(&carried).for_each(|(sum, term)| *sum += term),
            }
        }
        let heads = levels.first_chunk_mut().expect("the last layer is the heads");
        if self.architecture.has_spread() {
            Spread::settle(heads, observation);
        }
        read_heads(heads, legal)
    }
}
