//! `oware uci`.

use std::io;

use oware_core::{Rules, random};
use oware_engine::{PlayerSpec, Terms};

use crate::{arguments::count, interrupt};

#[derive(clap::Args)]
pub struct Arguments {
    /// The player to serve. A limit in `go` overrides its budget
    #[arg(default_value = "net")]
    player: PlayerSpec,
    /// The rule set [default: abapa, which GUIs play; a file for other rules needs this]
    #[arg(long)]
    rules: Option<Rules>,
    /// Seeds the player [default: a new one each time]
    #[arg(long, value_parser = count::<u64>(0, u64::MAX))]
    seed: Option<u64>,
}

pub fn run(Arguments { player, rules, seed }: Arguments) -> anyhow::Result<()> {
    let other_rules = vec![("a GUI".into(), Rules::Abapa)];
    let contender = Terms { rules, other_rules, ..Terms::default() }.load_one(player)?;
    interrupt::catch()?;
    Ok(oware_engine::serve(
        &contender,
        seed.unwrap_or_else(random::fresh_seed),
        &oware_host::read_lines(io::stdin())?,
        io::stdout(),
        &interrupt::requested,
    )?)
}
