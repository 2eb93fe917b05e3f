//! A network's shape.

use std::fmt;

use documented::DocumentedFields;
use oware_core::Rules;
use serde::{Deserialize, Serialize};

use crate::{HEADS, features::Inputs};

/// The shape of a network: fully connected layers with ReLU, any residual blocks, and the heads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, DocumentedFields)]
#[serde(deny_unknown_fields)]
pub struct Architecture {
    /// The width of each hidden layer. Larger networks end up stronger, but play and learn more slowly.
    pub hidden: Vec<usize>,
    /// Residual blocks after the hidden layers, which keep a deep network trainable. Each is two layers
    /// as wide as the last: `relu(x + b(relu(a(x))))`.
    #[serde(default)]
    pub blocks: usize,
    /// Its inputs and outputs. 0 takes the pits and the stores as 14 numbers, and gives the value and the
    /// margin. 1 takes them one-hot. 2 sees the pits and what can be captured within two plies, and gives a
    /// distribution of the seeds still to be won. 3 learns fastest: it also sees which pits are landed on,
    /// and each row's seeds, spare moves and reach.
    #[serde(default = "first_version")]
    pub version: u32,
}

fn first_version() -> u32 {
    1
}

/// Why a network can't have some shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the network's `{field}` {problem}")]
pub struct ShapeError {
    /// What is at fault: `hidden`, `blocks`, `version` or `layers`.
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
    const MAX_VERSION: u32 = 3;
    const MAX_LAYERS: usize = 16;
    const MAX_WIDTH: usize = 4096;
    const MAX_BLOCKS: usize = 64;
    const MAX_PARAMETERS: usize = 260_000_000;

    /// What it sees under `rules`. Those change what the inputs mean, and never their number.
    pub fn inputs(&self, rules: Rules) -> Inputs {
        let sowing = if rules == Rules::Bantumi { rules } else { Rules::Oware };
        match self.version {
            0 => Inputs::Plain,
            1 => Inputs::Counts,
            2 => Inputs::Captures(sowing),
            _ => Inputs::Rows(sowing),
        }
    }

    /// Whether its last two outputs are a [`Spread`](crate::Spread).
    #[inline]
    pub fn has_spread(&self) -> bool {
        self.version > 1
    }

    /// Checks the limits.
    pub fn validate(&self) -> Result<(), ShapeError> {
        let (layers, width, blocks) = (Self::MAX_LAYERS, Self::MAX_WIDTH, Self::MAX_BLOCKS);
        let (field, problem) = if !(1..=layers).contains(&self.hidden.len())
            || !self.hidden.iter().all(|units| (1..=width).contains(units))
        {
            ("hidden", format!("must be 1 to {layers} layers of 1 to {width} units each"))
        } else if self.version > Self::MAX_VERSION {
            ("version", format!("must be from 0 to {}", Self::MAX_VERSION))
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
        std::iter::once(self.inputs(Rules::default()).width())
            .chain(self.widths())
            .zip(self.widths().chain([HEADS]))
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

    /// The floating-point operations of one dense forward pass: a product and a sum for each weight.
    pub fn flops(&self) -> usize {
        self.layer_shapes().map(|(inputs, outputs)| 2 * inputs * outputs).sum()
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
