//! `oware solve`.

use std::{path::PathBuf, time::Instant};

use oware_core::{Rules, text::compact};
use oware_endgame::{Build, MAX_SEEDS, Size, index};
use oware_host::workers::MAX_THREADS;

use crate::{
    arguments::count,
    console::{ProgressLine, say_json},
    interrupt,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The rule set
    #[arg(long, default_value_t)]
    rules: Rules,
    /// Solve every board with up to this many seeds in its pits: at most 31, or under awari-oracle 34, or 36 for all of the 3-seed game
    #[arg(long, value_name = "N", value_parser = count::<u8>(0, MAX_SEEDS.into()))]
    seeds: u8,
    /// The table file. A smaller or unfinished table there is extended
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Threads to use; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = count::<usize>(0, MAX_THREADS as u64))]
    threads: usize,
    /// Print how many boards of each layer have each value, as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { rules, seeds, out, threads, json }: Arguments) -> anyhow::Result<()> {
    let Size { boards, file, memory } = Size::of(rules, seeds)?;
    let [boards, file, memory] = [boards, file, memory].map(|count| compact(count as f64));
    note!(
        "{boards} boards of {rules} make a file of {file}B. Building needs up to {memory}B of memory."
    );
    interrupt::catch()?;
    let (mut build, started) = (Build::plan(&out, rules, seeds)?, Instant::now());
    if let Some(solved) = build.solved() {
        note!("Keeping the layers up to {solved} seeds.");
    }
    let mut progress = ProgressLine::new();
    build.run(threads, &interrupt::requested, &mut |now| {
        progress.update(now.fraction, || now.to_string());
        if now.is_stored {
            let (seeds, percent) = (now.seeds, 100.0 * now.fraction);
            let (boards, seconds) =
                (compact(index::count(seeds) as f64), started.elapsed().as_secs_f64());
            progress.note(&format!(
                "{percent:3.0}% {seeds:2} seeds: {boards:>5} boards, {seconds:.1} s"
            ));
        }
    })?;
    drop(progress);
    let holding = build.solved().map(|solved| {
        let seeds = if solved == MAX_SEEDS {
            format!("{} seeds, or with {solved}", solved - 2)
        } else {
            format!("{solved} seeds")
        };
        format!("{} holds every {rules} board with up to {seeds}.", out.display())
    });
    let advice = (build.solved() < Some(seeds))
        .then(|| "Interrupted: the same command carries on from that layer.".to_owned());
    let mut lines = holding.into_iter().chain(advice);
    if !json {
        return Ok(lines.try_for_each(|line| say!("{line}"))?);
    }
    lines.for_each(|line| note!("{line}"));
    let census = (!interrupt::requested())
        .then(|| build.table()?.census(seeds, threads, &interrupt::requested));
    census.transpose()?.filter(|_| !interrupt::requested()).iter().try_for_each(say_json)
}
