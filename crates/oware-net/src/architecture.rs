//! A network's shape.

use std::fmt;

use documented::DocumentedFields;
use serde::{Deserialize, Serialize};

use crate::{HEADS, features::INPUTS};

/// The shape of a network: fully connected layers with ReLU, any residual blocks, and the heads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, DocumentedFields)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Architecture {
    /// The width of each hidden layer. Larger networks end up stronger, but play and learn more slowly.
    pub hidden: Vec<usize>,
    /// Residual blocks after the hidden layers, which keep a deep network trainable. Each is two layers
    /// as wide as the last: `relu(x + b(relu(a(x))))`.
    #[serde(default)]
    pub blocks: usize,
}

/// Why a network can't have some shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the network's `{field}` {problem}")]
#[non_exhaustive]
pub struct ShapeError {
    /// What is at fault: `hidden`, `blocks` or `layers`.
    pub field: &'static str,
    /// What it must be.
    pub problem: String,
}

/// A layer's part in a skip connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skip {
    /// It has none.
    None,
    /// Its input is carried past it.
    Starts,
    /// What was carried is added to its output.
    Ends,
}

impl Architecture {
    /// The most hidden layers.
    pub const MAX_LAYERS: usize = 16;
    /// The widest hidden layer.
    pub const MAX_WIDTH: usize = 4096;
    /// The most residual blocks.
    pub const MAX_BLOCKS: usize = 64;
    /// The most weights and biases.
    pub const MAX_PARAMETERS: usize = 260_000_000;

    /// The shape with these hidden layers and no blocks.
    pub fn new(hidden: impl Into<Vec<usize>>) -> Self {
        Self { hidden: hidden.into(), blocks: 0 }
    }

    /// The same hidden layers, followed by `blocks` residual blocks.
    pub fn with_blocks(self, blocks: usize) -> Self {
        Self { blocks, ..self }
    }

    /// Checks the limits.
    pub fn validate(&self) -> Result<(), ShapeError> {
        let (layers, width, blocks) = (Self::MAX_LAYERS, Self::MAX_WIDTH, Self::MAX_BLOCKS);
        let (field, problem) = if !(1..=layers).contains(&self.hidden.len())
            || !self.hidden.iter().all(|units| (1..=width).contains(units))
        {
            ("hidden", format!("must be 1 to {layers} layers of 1 to {width} units each"))
        } else if self.blocks > blocks {
            ("blocks", format!("must be at most {blocks}"))
        } else if self.blocks > 0 && self.hidden.len() < 2 {
            // The fast forward pass has the first layer's activations only as integers.
            ("blocks", "must follow at least two hidden layers".into())
        } else if self.parameters() > Self::MAX_PARAMETERS {
            ("blocks", format!("must keep it within {} parameters", Self::MAX_PARAMETERS))
        } else {
            return Ok(());
        };
        Err(ShapeError { field, problem })
    }

    /// The outputs of each layer before the heads.
    pub fn widths(&self) -> impl Iterator<Item = usize> + Clone {
        let in_blocks = self.hidden.last().into_iter().cycle().take(2 * self.blocks);
        self.hidden.iter().chain(in_blocks).copied()
    }

    /// The inputs and outputs of each layer, the heads included.
    pub fn layer_shapes(&self) -> impl Iterator<Item = (usize, usize)> {
        std::iter::once(INPUTS).chain(self.widths()).zip(self.widths().chain([HEADS]))
    }

    /// The part that layer `index` has in a skip connection.
    pub fn skip(&self, index: usize) -> Skip {
        match index.checked_sub(self.hidden.len()).filter(|&place| place < 2 * self.blocks) {
            None => Skip::None,
            Some(place) if place.is_multiple_of(2) => Skip::Starts,
            Some(_) => Skip::Ends,
        }
    }

    /// The number of weights and biases.
    pub fn parameters(&self) -> usize {
        self.layer_shapes().map(|(inputs, outputs)| (inputs + 1) * outputs).sum()
    }
}

/// Such as `512-32`, or `1024-512+6` with six blocks.
impl fmt::Display for Architecture {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let widths: Vec<String> = self.hidden.iter().map(usize::to_string).collect();
        match self.blocks {
            0 => write!(formatter, "{}", widths.join("-")),
            blocks => write!(formatter, "{}+{blocks}", widths.join("-")),
        }
    }
}
