//! A network's shape and plain weights, and the exact forward pass.

use oware_core::{ActionSet, ForMover, OBSERVATION_LEN, Observation, random::Stream};
use oware_search::Evaluation;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::features::{INPUTS, active_inputs};

/// The outputs of the last layer: six policy logits, the value and the margin.
pub const HEADS: usize = 8;
/// The output whose `tanh` is the value.
pub const VALUE_HEAD: usize = 6;
/// The output that is the margin, in units of [`MARGIN_SCALE`].
pub const MARGIN_HEAD: usize = 7;
/// The seeds in one unit of the margin head.
pub const MARGIN_SCALE: f32 = 16.0;

/// The shape of a network: fully connected layers with ReLU, and then the heads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Architecture {
    /// The width of each hidden layer.
    pub hidden: Vec<usize>,
}

impl Architecture {
    /// The most hidden layers.
    pub const MAX_LAYERS: usize = 16;
    /// The widest hidden layer.
    pub const MAX_WIDTH: usize = 4096;

    /// The shape of `layers`, of which the last is the heads.
    pub fn of(layers: &[Layer]) -> Self {
        let hidden = layers.split_last().map_or(&[][..], |(_heads, hidden)| hidden);
        Self { hidden: hidden.iter().map(Layer::outputs).collect() }
    }

    /// Checks the limits on depth and width.
    pub fn validate(&self) -> Result<(), String> {
        let width_fits = |width| (1..=Self::MAX_WIDTH).contains(width);
        if (1..=Self::MAX_LAYERS).contains(&self.hidden.len()) && self.hidden.iter().all(width_fits)
        {
            return Ok(());
        }
        Err(format!(
            "must be 1 to {} layers of 1 to {} units each",
            Self::MAX_LAYERS,
            Self::MAX_WIDTH
        ))
    }

    /// The inputs and outputs of each layer, the heads included.
    pub fn layer_shapes(&self) -> impl Iterator<Item = (usize, usize)> {
        let widths = self.hidden.iter().copied();
        std::iter::once(INPUTS).chain(widths.clone()).zip(widths.chain([HEADS]))
    }

    /// The number of weights and biases.
    pub fn parameters(&self) -> usize {
        self.layer_shapes().map(|(inputs, outputs)| (inputs + 1) * outputs).sum()
    }
}

/// A fully connected layer.
#[derive(Clone, Debug, PartialEq)]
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

/// All of a network's parameters, or anything else of the same shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    layers: Vec<Layer>,
}

impl Weights {
    /// The network with these layers, if they fit together and within the limits.
    pub fn from_layers(layers: Vec<Layer>) -> Result<Self, String> {
        let weights = Self { layers };
        let architecture = weights.architecture();
        architecture.validate().map_err(|limits| format!("the hidden layers {limits}"))?;
        let fits = |(layer, (inputs, outputs)): (&Layer, _)| {
            (layer.weight.len(), layer.bias.len()) == (inputs * outputs, outputs)
        };
        if !weights.layers.iter().zip(architecture.layer_shapes()).all(fits) {
            return Err("the layers don't fit together".into());
        }
        Ok(weights)
    }

    /// An untrained network of a [valid](Architecture::validate) architecture.
    pub fn random(architecture: &Architecture, stream: &mut Stream) -> Self {
        let draw = |(index, (inputs, outputs)): (usize, (usize, usize))| {
            // Only 14 inputs are ever set. Small heads start the network without opinions.
            let fan_in = if index == 0 { OBSERVATION_LEN } else { inputs };
            let gain = if index == architecture.hidden.len() { 0.15 } else { 1.4 };
            let bound = gain / (fan_in as f32).sqrt();
            let weight =
                (0..inputs * outputs).map(|_| stream.random_range(-bound..bound)).collect();
            Layer { weight, bias: vec![0.0; outputs] }
        };
        Self { layers: architecture.layer_shapes().enumerate().map(draw).collect() }
    }

    /// The hidden layers, and then the heads.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The shape.
    pub fn architecture(&self) -> Architecture {
        Architecture::of(&self.layers)
    }

    /// The forward pass in floating point. With no legal action the policy is all zero.
    pub fn predict(&self, observation: &Observation, legal: ActionSet) -> Evaluation {
        let mut levels =
            self.layers[0].apply(active_inputs(observation).into_iter().map(|input| (input, 1.0)));
        for layer in &self.layers[1..] {
            levels = layer.apply(levels.into_iter().enumerate().filter(|&(_, level)| level > 0.0));
        }
        let peak = legal.into_iter().map(|action| levels[action.index()]).fold(f32::MIN, f32::max);
        let mask = legal.mask();
        let odds: [f32; 6] =
            std::array::from_fn(
                |index| if mask[index] { (levels[index] - peak).exp() } else { 0.0 },
            );
        let total = odds.iter().sum::<f32>().max(1.0);
        Evaluation {
            policy: odds.map(|odds| odds / total),
            value: ForMover(levels[VALUE_HEAD].tanh()),
            margin: ForMover(levels[MARGIN_HEAD] * MARGIN_SCALE),
        }
    }
}
