//! `oware bench`.

use std::time::{Duration, Instant};

use oware_core::{VERSION, text, text::compact};
use oware_host::TextTable;
use oware_net::Network;
use serde::Serialize;

use crate::{
    console::{ProgressLine, say_json},
    workloads::{self, Workload},
};

/// The workloads take turns this many times, so that a noisy moment doesn't favour one.
const ROUNDS: u32 = 5;

#[derive(clap::Args)]
pub struct Arguments {
    /// How long to measure each workload
    #[arg(long, default_value = "1s", value_parser = text::parse_duration)]
    time: Duration,
    /// Measure this checkpoint or run, and not the shipped network
    #[arg(long, value_name = "CHECKPOINT")]
    network: Option<std::path::PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Measured {
    name: &'static str,
    unit: &'static str,
    /// The median of the rounds.
    per_second: f64,
    baseline: Option<&'static str>,
    speedup: Option<f64>,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let network = arguments.network.as_deref().map(Network::load).transpose()?;
    let network = network.unwrap_or_else(|| Network::shipped(workloads::RULES));
    let results = measure(workloads::all(&network), arguments.time / ROUNDS);
    if arguments.json {
        return say_json(
            &serde_json::json!({ "format_version": 1, "version": VERSION, "threads": 1, "weights_sha256": network.sha256(), "benchmarks": results }),
        );
    }
    let mut table = TextTable::new(["Workload", ">Per second", "", "Against its baseline"]);
    for result in results {
        let ratio = result
            .speedup
            .zip(result.baseline)
            .map(|(ratio, baseline)| format!("{ratio:.1}x {baseline}"));
        table.row([
            result.name.into(),
            compact(result.per_second),
            result.unit.into(),
            ratio.unwrap_or_default(),
        ]);
    }
    Ok(say!("{table}\n\noware {VERSION}, one core, the median of {ROUNDS} rounds.")?)
}

fn measure(mut workloads: Vec<Workload>, turn: Duration) -> Vec<Measured> {
    let (mut rates, mut progress) = (vec![Vec::new(); workloads.len()], ProgressLine::only_live());
    for round in 0..ROUNDS {
        for (workload, rates) in workloads.iter_mut().zip(&mut rates) {
            progress.update(f64::from(round) / f64::from(ROUNDS), || workload.name.into());
            let (started, mut done) = (Instant::now(), 0);
            while done == 0 || started.elapsed() < turn {
                done += (workload.run)();
            }
            rates.push(done as f64 / started.elapsed().as_secs_f64());
            rates.sort_by(f64::total_cmp);
        }
    }
    let median = |name| {
        Some(
            rates[workloads.iter().position(|workload| workload.name == name)?]
                [ROUNDS as usize / 2],
        )
    };
    let summarise = |&Workload { name, unit, baseline, .. }: &Workload| {
        let per_second = median(name)?;
        Some(Measured {
            name,
            unit,
            per_second,
            baseline,
            speedup: baseline.and_then(median).map(|slower| per_second / slower),
        })
    };
    workloads.iter().filter_map(summarise).collect()
}
