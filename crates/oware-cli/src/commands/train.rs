//! `oware train`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use oware_arena::rating::{Rating, RatingReport};
use oware_core::text::shell_word;
use oware_engine::PlayerSpec;
use oware_run::{Layers, Report, Status, folder::LATEST};
use oware_train::{Finish, Trainer};

use crate::{console::Progress, driver::Driver, interrupt};

// Values stay text here, so that they are read and reported together with the config's.
#[derive(clap::Args)]
pub struct Arguments {
    /// A TOML file of settings; it needs only the keys that it changes
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The rule set [default: oware]
    #[arg(long)]
    rules: Option<String>,
    /// 1 to 4; fewer make a smaller game [default: 4]
    #[arg(long, value_name = "N")]
    seeds_per_pit: Option<String>,
    /// The run folder [default: runs/<date-time>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The run's total time, such as 90s or 1h30m [default: 2m]
    #[arg(long)]
    time: Option<String>,
    /// The run's total iterations, instead of a time; a seed then always gives the same weights
    #[arg(long, value_name = "N")]
    iterations: Option<String>,
    /// The run's total samples, likewise, such as 5e6
    #[arg(long, value_name = "N")]
    samples: Option<String>,
    /// Seeds everything random [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<String>,
    /// Change one setting, such as learner.batch_size=512; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Where the network learns: cpu, or wgpu or cuda in a build with that feature [default: cpu]
    #[arg(long)]
    device: Option<String>,
    /// Start a new run from the weights of this checkpoint or run folder
    #[arg(long, value_name = "CHECKPOINT")]
    init: Option<String>,
    /// Carry on with the run in --out, or start one if there is none
    #[arg(long, requires = "out")]
    resume: bool,
    /// Print the settings that a new run would have, and stop
    #[arg(long, conflicts_with = "resume")]
    print_config: bool,
    /// With --print-config, say what each setting does
    #[arg(long, requires = "print_config")]
    explain: bool,
    /// The command that ran this one, and that takes orders for games on the socket that is standard input
    #[arg(long, hide = true)]
    driver: Option<String>,
}

impl Arguments {
    fn layers(&self) -> Layers {
        let mut layers = Layers::default();
        if let Some(path) = &self.config {
            layers.file(path);
        }
        for assignment in &self.set {
            layers.set(assignment);
        }
        let Self { rules, time, iterations, samples, seed, threads, device, init, .. } = self;
        let flags = [
            ("rules", rules),
            ("seeds_per_pit", &self.seeds_per_pit),
            ("time", time),
            ("iterations", iterations),
            ("samples", samples),
            ("seed", seed),
            ("threads", threads),
            ("device", device),
            ("init", init),
        ];
        for (key, value) in flags {
            if let Some(value) = value {
                layers.flag(key, value);
            }
        }
        layers
    }
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let layers = arguments.layers();
    if arguments.print_config {
        let config = layers.resolve()?;
        let text = if arguments.explain { config.explain() } else { config.to_toml() };
        return Ok(io::stdout().write_all(text.as_bytes())?);
    }
    interrupt::catch()?;
    let Some((mut trainer, driver)) = open(&arguments, &layers)? else { return Ok(()) };
    note!("{}", trainer.announcement());

    let (mut progress, mut status) = (Progress::new(), Status::default());
    let finish = trainer.run(&interrupt::requested, &mut |report| match report {
        Report::Iteration(metrics) => {
            status.update(&metrics);
            progress.update(metrics.progress, || status.to_string());
        }
        Report::Warning(warning) => progress.note(&format!("warning: {warning}")),
        _ => {}
    })?;
    drop((progress, driver));
    conclude(&trainer, finish, arguments.driver)
}

/// The run, and its driver if it has one. Returns `None` if interrupted.
///
/// Bad settings never wait for a cluster, and a cluster that can't be reached leaves no new folder.
fn open(
    arguments: &Arguments,
    layers: &Layers,
) -> anyhow::Result<Option<(Trainer, Option<Driver>)>> {
    let folder = arguments.out.as_deref();
    let start = || Trainer::open(folder, arguments.resume, layers);
    if arguments.driver.is_none() {
        return Ok(Some((start()?, None)));
    }
    let resumed = if arguments.resume {
        Some(start()?)
    } else {
        Trainer::check(folder, layers).map(|()| None)?
    };
    let Some((driver, link)) = Driver::connect()? else { return Ok(None) };
    let mut trainer = resumed.map_or_else(start, Ok)?;
    trainer.play_over(link);
    Ok(Some((trainer, Some(driver))))
}

fn conclude(trainer: &Trainer, finish: Finish, driver: Option<String>) -> anyhow::Result<()> {
    let (config, done) = (trainer.config(), trainer.checkpoint().provenance);
    let latest = trainer.folder().join(LATEST);
    let run = shell_word(&PlayerSpec::shorthand(trainer.folder()));
    let out = match trainer.folder().to_string_lossy() {
        flag_like if flag_like.starts_with('-') => shell_word(&format!("./{flag_like}")),
        plain => shell_word(&plain),
    };
    let oware = if std::env::var_os("CARGO_PKG_NAME").is_some() {
        "cargo run --release --"
    } else {
        "oware"
    };
    let train = driver.unwrap_or_else(|| format!("{oware} train"));
    say!(
        "Trained for {:.0} s: {} iterations, {} games, {} positions.",
        done.seconds,
        done.iterations,
        done.games,
        done.samples
    )?;
    say!("Checkpoint: {}", latest.display())?;
    let mut progress = Progress::new();
    let watch =
        |rating: &Rating, fraction| progress.update(fraction, || format!("Rating: {rating}"));
    let rated =
        (finish == Finish::Completed).then(|| trainer.closing_rating(&interrupt::requested, watch));
    drop(progress);
    match oware_report::write_after_training(trainer.folder()) {
        Ok(page) => say!("Report: {}\n", page.display())?,
        Err(error) => note!("warning: no report was written: {error}\n"),
    }
    let Some(rated) = rated else {
        return Ok(say!("Interrupted and saved. To carry on:\n  {train} --out {out} --resume")?);
    };
    if let Some(RatingReport { ratings, ladder, rules, .. }) = rated? {
        let simulations = config.evaluation().simulations;
        say!("Rating: {}.", ratings[0])?;
        say!(
            "That is at {simulations} simulations, on ladder {ladder} for {rules}, where `random` is 0.\n"
        )?;
    }

    let longer = format!("--{} {}", config.length().key(), config.length().times(5));
    let measuring = match config.seeds_per_pit().get() {
        4 => ("Rate its growth", format!("{oware} rate {run} --checkpoints all")),
        size if size == 1 || !config.rules().has_cycles() => {
            ("Meet perfect play", format!("{oware} eval {run} --vs perfect"))
        }
        _ => ("Measure its growth", format!("{oware} eval {run} --checkpoints all")),
    };
    say!("What to try next:")?;
    for (purpose, command) in [
        ("Play against it", format!("{oware} serve {run}")),
        ("Or in a terminal", format!("{oware} play {run}")),
        ("Find its blind spot", format!("{oware} exploit {run}")),
        measuring,
        ("Train it longer", format!("{train} --out {out} --resume {longer}")),
    ] {
        say!("  {purpose:19} {command}")?;
    }
    Ok(())
}
