//! Adds residual blocks to a trained network, for `oware train --init` to go on from. They start
//! near the identity, so it plays much as before.
//!
//! Its arguments are a checkpoint or run folder, the number of blocks to add, and the file to write.

use std::{env, error::Error, fs};

use oware_core::random;
use oware_net::{Architecture, Network, Weights};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(env::args().skip(1));
    let [source, blocks, out] = arguments.as_slice() else {
        return Err("give a checkpoint, a number of blocks, and the file to write".into());
    };
    let mut checkpoint = Network::load(source.as_ref())?.checkpoint().clone();
    let (shape, rules) = (checkpoint.weights.architecture(), checkpoint.variant.rules);
    let deeper =
        Architecture { blocks: shape.blocks.saturating_add(blocks.parse()?), ..shape.clone() };
    deeper.validate()?;

    let mut layers = Weights::random(&deeper, rules, &mut random::stream(0, &[])).layers().to_vec();
    let (heads, body) = checkpoint.weights.layers().split_last().ok_or("it has no layers")?;
    layers[..body.len()].clone_from_slice(body);
    layers.pop();
    layers.push(heads.clone());
    checkpoint.weights = Weights::new(deeper, rules, layers)?;
    Ok(fs::write(out, checkpoint.to_bytes())?)
}
