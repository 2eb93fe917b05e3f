//! `oware uci`.

use std::io;

use oware_core::Rules;
use oware_engine::{Contender, PlayerSpec};

use crate::{arguments::count, interrupt};

#[derive(clap::Args)]
pub struct Arguments {
    /// The player to serve. A limit in `go` overrides its budget
    #[arg(default_value = "net")]
    player: PlayerSpec,
    /// The rule set [default: that of the file given, else abapa, which GUIs play]
    #[arg(long)]
    rules: Option<Rules>,
    /// Seeds the player
    #[arg(long, default_value_t = 0, value_parser = count::<u64>(0, u64::MAX))]
    seed: u64,
}

pub fn run(Arguments { player, rules, seed }: Arguments) -> anyhow::Result<()> {
    let contender = Contender::gather(&[player], rules, Rules::Abapa)?.remove(0);
    if rules.is_none() && contender.rules() != Rules::Abapa {
        note!(
            "warning: playing {}, the rules of this file. For a GUI, pass --rules abapa",
            contender.rules()
        );
    }
    interrupt::catch()?;
    Ok(oware_engine::serve(
        &contender,
        seed,
        &oware_host::read_lines(io::stdin())?,
        io::stdout(),
        &interrupt::requested,
    )?)
}
