//! `oware solve`.

use std::{path::PathBuf, time::Instant};

use oware_core::{Rules, text::compact};
use oware_endgame::{Build, MAX_SEEDS, index};
use oware_host::workers::MAX_THREADS;

use crate::{arguments::count, interrupt};

#[derive(clap::Args)]
pub struct Arguments {
    /// The rule set
    #[arg(long, default_value_t)]
    rules: Rules,
    /// Solve every board with up to this many seeds in its pits
    #[arg(long, value_name = "N", value_parser = count::<u8>(0, MAX_SEEDS.into()))]
    seeds: u8,
    /// The table file. A smaller or unfinished table there is extended
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Threads to use; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = count::<usize>(0, MAX_THREADS as u64))]
    threads: usize,
}

pub fn run(Arguments { rules, seeds, out, threads }: Arguments) -> anyhow::Result<()> {
    let [memory, disk] = Build::needs(seeds)?.map(|bytes| compact(bytes as f64));
    note!(
        "{} boards of {rules} need {memory}B of memory and {disk}B of disk.",
        compact(index::first(seeds + 1) as f64)
    );
    interrupt::catch()?;
    let (mut build, started) = (Build::plan(&out, rules, seeds)?, Instant::now());
    if let Some(solved) = build.solved() {
        note!("Keeping the layers up to {solved} seeds.");
    }
    build.run(threads, &interrupt::requested, &mut |layer| {
        let (boards, seconds) = (compact(layer.boards as f64), started.elapsed().as_secs_f64());
        note!(
            "{:3.0}% {:2} seeds: {boards:>5} boards, {seconds:.1} s",
            100.0 * layer.progress,
            layer.seeds
        );
    })?;
    if let Some(solved) = build.solved() {
        say!("{} holds every {rules} board with up to {solved} seeds.", out.display())?;
    }
    if build.solved() < Some(seeds) {
        say!("Interrupted: the same command carries on from there.")?;
    }
    Ok(())
}
