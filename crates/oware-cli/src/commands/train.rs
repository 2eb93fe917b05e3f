//! `oware train`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use oware_arena::rating::RatingReport;
use oware_core::text::shell_word;
use oware_endgame::is_exact;
use oware_engine::PlayerSpec;
use oware_net::LATEST;
use oware_run::Layers;
use oware_train::{Closing, Error, Event, Finish, Status, Trainer};

use crate::{console::ProgressLine, driver::Driver, interrupt};

// Values stay text here, so that they are read and reported together with the config's.
#[derive(clap::Args)]
pub struct Arguments {
    /// A TOML file of the settings to change, or a shipped config such as alphazero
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
    /// The run's total iterations, instead of a time; on the CPU a seed then gives the same weights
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
            layers.config(path);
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
                layers.value(key, value);
            }
        }
        layers
    }
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let layers = arguments.layers();
    if arguments.print_config {
        let config = Trainer::settings(&layers).map_err(advise)?;
        let text = if arguments.explain { config.explain() } else { config.to_toml() };
        return Ok(io::stdout().write_all(text.as_bytes())?);
    }
    interrupt::catch()?;
    let Some((mut trainer, driver)) = open(&arguments, &layers)? else { return Ok(()) };
    note!("{}", trainer.announcement());

    let finish = trainer.run(&interrupt::requested, &mut show()).map_err(advise)?;
    drop(driver);
    conclude(&mut trainer, finish, arguments.driver)
}

/// A listener that shows progress until it is dropped.
fn show() -> impl FnMut(Event) {
    let (mut progress, mut status) = (ProgressLine::new(), Status::default());
    move |event| match event {
        Event::Iteration(metrics) => {
            let line = status.update(&metrics);
            progress.update(metrics.progress, || line);
        }
        Event::Rating(fraction, rating) => {
            progress.update(fraction, || format!("Rating so far: {rating}"))
        }
        Event::Warning(warning) => progress.note(&format!("warning: {warning}")),
        Event::Measuring | Event::Checkpoint(_) => {}
    }
}

/// `error`, with what to type about it.
fn advise(error: Error) -> anyhow::Error {
    use oware_run::Error::*;
    let new_run = |weights: &Option<PathBuf>| match weights {
        Some(path) => format!(
            "start a new run from its weights, with `--init {}` and another --out",
            argument(path)
        ),
        None => "start a new run from scratch, with another --out".into(),
    };
    let advice = match &error {
        Error::Run(Config(_)) => {
            "`oware train --print-config --explain` describes every setting".into()
        }
        Error::Run(Changed { weights, .. }) => format!("Leave that out, or {}", new_run(weights)),
        Error::Run(NoState { weights, .. }) => format!("To go on, {}", new_run(weights)),
        Error::Run(RunExists(_)) => {
            "Pass --resume to carry on with it, or choose another --out".into()
        }
        Error::Run(Locked(_)) => "Stop it, or choose another --out".into(),
        Error::Run(Write { .. }) => "Make room or fix the folder, then pass --resume".into(),
        Error::Cluster(_) => "Pass --resume to carry on".into(),
        Error::Diverged(_) => "Give this run as --init, with another --out".into(),
        Error::NoDevice { .. } => "Install that, or use `--device cpu`".into(),
        Error::DeviceNotBuilt(name) => format!(
            "Use `--device cpu`, or build it in with `cargo install --locked --path crates/oware-cli --features {name}`"
        ),
        _ => {
            return match error {
                Error::Player(error) => error.into(),
                Error::Measuring(error) => error.into(),
                other => other.into(),
            };
        }
    };
    anyhow::anyhow!("{error}\n{advice}.")
}

/// `path` from the current folder, if it lies inside that.
fn relative(path: &Path) -> &Path {
    let inside = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    inside.filter(|inside| inside.file_name().is_some()).unwrap_or(path)
}

/// `path` as the value of a flag.
fn argument(path: &Path) -> String {
    match relative(path).to_string_lossy() {
        flag_like if flag_like.starts_with('-') => shell_word(&format!("./{flag_like}")),
        plain => shell_word(&plain),
    }
}

/// The run, and its driver if it has one. Returns `None` if interrupted.
///
/// Bad settings never wait for a cluster, and a cluster that can't be reached leaves no new folder.
fn open(
    arguments: &Arguments,
    layers: &Layers,
) -> anyhow::Result<Option<(Trainer, Option<Driver>)>> {
    let folder = arguments.out.as_deref();
    let start = || Trainer::open(folder, arguments.resume, layers).map_err(advise);
    if arguments.driver.is_none() {
        return Ok(Some((start()?, None)));
    }
    let resumed = if arguments.resume {
        Some(start()?)
    } else {
        Trainer::check(folder, layers).map(|()| None).map_err(advise)?
    };
    let Some((driver, link)) = Driver::connect()? else { return Ok(None) };
    let mut trainer = resumed.map_or_else(start, Ok)?;
    trainer.play_over(link);
    Ok(Some((trainer, Some(driver))))
}

fn conclude(trainer: &mut Trainer, finish: Finish, driver: Option<String>) -> anyhow::Result<()> {
    let (config, done) = (trainer.config().clone(), trainer.checkpoint().provenance);
    let folder = relative(trainer.folder()).to_owned();
    let (run, out) = (shell_word(&PlayerSpec::shorthand(&folder)), argument(&folder));
    let oware = if std::env::var_os("CARGO_PKG_NAME").is_some() {
        "cargo run --release --"
    } else {
        "oware"
    };
    let train = driver.unwrap_or_else(|| format!("{oware} train"));
    say!(
        "Trained for {:.0} s: {} iterations, {} games, {} samples.",
        done.seconds,
        done.iterations,
        done.games,
        done.samples
    )?;
    say!("Checkpoint: {}", folder.join(LATEST).display())?;
    let Closing { rating, lack_of_gain, report } =
        trainer.close(&interrupt::requested, &mut show()).map_err(advise)?;
    if let Some(page) = report {
        say!("Report: {}\n", relative(&page).display())?;
    }
    if finish == Finish::Interrupted {
        return Ok(say!("Interrupted and saved. To carry on:\n  {train} --out {out} --resume")?);
    }
    if let Some(RatingReport { ratings, ladder, rules, .. }) = rating {
        let simulations = config.evaluation.simulations;
        say!("Rating: {}.", ratings[0])?;
        say!(
            "That is at {simulations} simulations, on ladder {ladder} for {rules}, where `random` is 0.\n"
        )?;
    }
    lack_of_gain.map(|remark| say!("{remark}\n")).transpose()?;

    let longer = format!("--{} {}", config.length.key(), config.length.times(5));
    let measuring = match config.seeds_per_pit.get() {
        4 => ("Rate its growth", format!("{oware} rate {run} --checkpoints all")),
        size if !config.rules.has_cycles() || size == 1 && is_exact(config.rules) => {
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
