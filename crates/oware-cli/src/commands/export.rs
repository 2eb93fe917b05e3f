//! `oware export`.

use std::path::PathBuf;

use anyhow::Context;
use oware_core::Rules;
use oware_engine::{PlayerSpec, Terms};

#[derive(clap::Args)]
pub struct Arguments {
    /// A checkpoint, a run folder, or `net` for a shipped network
    player: PlayerSpec,
    /// The file to write. It takes `observation` and `action_mask`, and gives `policy`, `value` and `margin`
    #[arg(long, value_name = "FILE")]
    onnx: PathBuf,
    /// The rule set of the shipped network [default: oware]
    #[arg(long)]
    rules: Option<Rules>,
}

pub fn run(Arguments { player, onnx, rules }: Arguments) -> anyhow::Result<()> {
    let player = Terms { rules, ..Terms::default() }.load_one(player)?;
    let network = player.network().with_context(|| {
        format!("`{}` has no network: give a checkpoint, a run folder or `net`", player.spec())
    })?;
    oware_onnx::save(network, &onnx)?;
    let (variant, hash) = (network.checkpoint().variant, &network.sha256()[..16]);
    Ok(say!("Wrote {}: the network for {variant}, weights {hash}.", onnx.display())?)
}
