//! Starting a run, or picking one up from its folder.

use std::path::{self, Path};

use oware_arena::accuracy::shipped;
use oware_core::{Rules, random, text};
use oware_endgame::Table;
use oware_engine::{PlayerSpec, Terms};
use oware_host::workers;
use oware_net::{Architecture, Network, Weights};
use oware_run::{
    Config, Layers, Length, Run, folder,
    store::{self, Counters, Header, SavedRun, Store},
};
use oware_selfplay::{EvaluatorKind, ReplayBuffer, Rescorer, TestSet};

use super::{Cadence, CollapseDetector, Saver, TestSuite, Throughput, Trainer};
use crate::{
    Device, Error, Learner,
    batched::BatchedGames,
    iteration::{Agent, Purpose},
};

const ANOTHER_TABLE: &str = "replay.table can't change on resume, except to the new path of a \
    table with the same rules and seeds";
const NOT_HELD_OUT: &str = "this run began before a share of every table was held out, and may \
    have learned boards that accuracy is measured on";

/// What a run needs, all checked before anything is written.
struct Plan {
    config: Config,
    agent: Agent,
    device: Device,
    tests: TestSuite,
    rescorer: Option<Rescorer>,
}

impl Plan {
    fn new(
        mut config: Config,
        learner: impl FnOnce(&Config, &Device) -> Learner,
    ) -> Result<Self, Error> {
        // A resume may come from another folder.
        for path in [&mut config.replay.table, &mut config.evaluation.table].into_iter().flatten() {
            *path = path::absolute(&path).unwrap_or(path.clone());
        }
        let (tests, device) = (TestSuite::new(&config)?, Device::open(config.device)?);
        let agent = device.guard(|| Agent::new(learner(&config, &device)))?;
        Ok(Self { rescorer: rescorer(&config)?, config, agent, device, tests })
    }

    fn fresh(layers: &Layers) -> Result<Self, Error> {
        let (config, inherited) = resolve(layers)?;
        let weights = inherited.unwrap_or_else(|| {
            let mut stream = random::stream(config.seed, &[Purpose::Weights as u64]);
            Weights::random(&config.network, config.rules, &mut stream)
        });
        Self::new(config, |config, device| Learner::new(&weights, config, device))
    }

    /// Refuses another `replay.table` than the run was `saved` with. It is known by its rules and seeds.
    fn check_table(
        &self,
        header: &Header,
        saved: &Config,
        folder: &Path,
    ) -> Result<Option<String>, Error> {
        let now = self.rescorer.as_ref().map(|rescorer| rescorer.table().seeds());
        // An earlier release's state doesn't say, and its file may have gone.
        let on_disk = || Some(Table::open(saved.replay.table.as_ref()?).ok()?.seeds());
        let before = header.table_seeds.or_else(on_disk);
        if saved.replay.table.is_some() != now.is_some() || before.is_some() && before != now {
            let (changes, weights) = (vec![ANOTHER_TABLE.into()], Some(folder.into()));
            return Err(oware_run::Error::Changed { changes, weights }.into());
        }
        Ok((now != header.table_seeds).then(|| NOT_HELD_OUT.into()))
    }

    /// `saved` is the config of the folder's last save, if it has one.
    fn begin(self, mut store: Store, saved: Option<&str>) -> Result<Trainer, Error> {
        let Self { config, agent, device, tests, rescorer } = self;
        store.write_config(&config, saved)?;
        let is_batched = config.selfplay.evaluator == EvaluatorKind::Batched;
        Ok(Trainer {
            replay: ReplayBuffer::new(config.replay.capacity),
            counters: Counters { evaluations: Some(0), ..Counters::default() },
            sends_checkpoints: false,
            is_milestone: false,
            warnings: Vec::new(),
            cluster: None,
            batched: is_batched.then(|| BatchedGames::new(&device)),
            throughput: Throughput::default(),
            cadence: Cadence::default(),
            collapse: CollapseDetector::default(),
            test_set: test_set(&config),
            config,
            agent,
            device,
            tests,
            rescorer,
            saver: Saver::new(store),
        })
    }
}

fn rescorer(config: &Config) -> Result<Option<Rescorer>, Error> {
    let Some(path) = &config.replay.table else { return Ok(None) };
    Ok(Some(Rescorer::new(Terms::from(config.rules).open_table(path)?, config.selfplay_at(0.0))))
}

/// The shipped solved positions, which a run never learns from. Those of `bantumi` include its start
/// and its commonest openings, so there it only keeps from their exact labels.
fn test_set(config: &Config) -> TestSet {
    if config.rules == Rules::Bantumi && config.replay.table.is_none() {
        return TestSet::default();
    }
    shipped::under(config.rules).map(|solved| solved.position.board()).collect()
}

/// A new run's config, and the weights of its `init`, whose game and shape are then its defaults.
fn resolve(layers: &Layers) -> Result<(Config, Option<Weights>), Error> {
    let plain = layers.resolve()?;
    let Some(source) = &plain.init else { return Ok((plain, None)) };
    let checkpoint = Network::load(source)?.checkpoint().clone();
    let shape @ Architecture { hidden, blocks, version } = checkpoint.weights.architecture();
    let mut inherited = Layers::default();
    inherited
        .value("rules", checkpoint.variant.rules.name())
        .value("seeds_per_pit", &checkpoint.variant.seeds_per_pit.to_string())
        .value("network.hidden", &format!("{hidden:?}"))
        .value("network.blocks", &blocks.to_string())
        .value("network.version", &version.to_string());
    let config = inherited.under(layers).resolve()?;
    if config.network != *shape {
        return Err(Error::setting(format!(
            "network.hidden must be {hidden:?}, network.blocks {blocks} and network.version {version} to start from {}, or be left out",
            source.display()
        )));
    }
    Ok((config, Some(checkpoint.weights)))
}

impl Trainer {
    /// The settings that a new run would have, with those that it takes from its `init`.
    pub fn settings(layers: &Layers) -> Result<Config, Error> {
        Ok(resolve(layers)?.0)
    }

    /// Whether a new run could start, in `folder` if that is known. Nothing is written.
    pub fn check(folder: Option<&Path>, layers: &Layers) -> Result<(), Error> {
        Plan::fresh(layers)?;
        match folder {
            Some(folder) if store::holds_run(folder)? => {
                Err(oware_run::Error::RunExists(folder.to_owned()).into())
            }
            _ => Ok(()),
        }
    }

    /// The settings of a new run, if it could start and any run in `folder` could go on with just those.
    /// Nothing is written.
    pub fn settle(folder: Option<&Path>, layers: &Layers) -> Result<Config, Error> {
        let config = Plan::fresh(layers)?.config;
        if let Some(run) = folder.and_then(|folder| Run::read(folder).ok()) {
            run.config.resumed_with(
                Layers::default().text("the settings", &config.to_toml()),
                &run.folder,
            )?;
        }
        Ok(config)
    }

    /// What `oware train` does: [resumes](Self::resume) or [starts](Self::start) the run in `folder`,
    /// or with no folder starts one [under](Self::start_under) `runs`.
    pub fn open(folder: Option<&Path>, resume: bool, layers: &Layers) -> Result<Self, Error> {
        match folder {
            Some(folder) if resume => Self::resume(folder, layers),
            Some(folder) => Self::start(folder, layers),
            None if resume => Err(Error::setting("to resume a run, name its folder")),
            None => Self::start_under(Path::new("runs"), layers),
        }
    }

    /// What the run is about to do, in a few lines.
    pub fn announcement(&self) -> String {
        let config = &self.config;
        let gpu = self.device.adapter().map(|name| format!(" and {name}")).unwrap_or_default();
        let tuning = match self.device.is_cpu() {
            true => "",
            false => "\nIts kernels are tuned first, off the clock. That takes a minute or more.",
        };
        let threads = workers::thread_count(config.threads);
        let resuming = match self.counters.iterations {
            0 => String::new(),
            done if self.progress() < 1.0 => format!("\nResuming after iteration {done}."),
            done => format!(
                "\nThat budget was spent after iteration {done}; give a larger one to extend the run."
            ),
        };
        format!(
            "Training a {} network at {} for {} on {threads} thread{}{gpu}, from the {} preset, in {}{resuming}{tuning}",
            config.network,
            config.variant(),
            config.length,
            if threads == 1 { "" } else { "s" },
            config.preset,
            text::printable(&self.folder().to_string_lossy())
        )
    }

    /// Sets up a new run in `folder`, which must not hold one.
    pub fn start(folder: &Path, layers: &Layers) -> Result<Self, Error> {
        Plan::fresh(layers)?.begin(Store::create(folder)?, None)
    }

    /// Sets up a new run in a new folder inside `parent`, named for the date and time.
    pub fn start_under(parent: &Path, layers: &Layers) -> Result<Self, Error> {
        use oware_run::Error::{Locked, RunExists};
        folder::new_names(parent)
            .map(|folder| Self::start(&folder, layers))
            .find(|started| !matches!(started, Err(Error::Run(Locked(_) | RunExists(_)))))
            .expect("the names never run out")
    }

    /// Picks up the run in `folder` from its last save, or starts one if there is none.
    ///
    /// The run's own settings, and then any edits to its `config.toml`, lie under `layers`.
    pub fn resume(folder: &Path, layers: &Layers) -> Result<Self, Error> {
        if !store::holds_run(folder)? {
            // Bad settings shouldn't leave an empty folder behind.
            Plan::fresh(layers)?;
        }
        let (store, loaded) = Store::open(folder)?;
        let changes = store.settings().under(layers);
        let Some(SavedRun { state, samples }) = loaded else {
            check_opponent(&changes.resolve()?, layers)?;
            return Plan::fresh(&changes)?.begin(store, None);
        };

        let saved = Config::saved("the saved state", &state.header.config)?;
        let restore =
            |config: &Config, device: &Device| Learner::restore(&state.learner, config, device);
        let config = saved.resumed_with(&changes, folder)?;
        check_opponent(&config, layers)?;
        let plan = Plan::new(config, restore)?;
        let warning = plan.check_table(&state.header, &saved, folder)?;
        let mut trainer = plan.begin(store, Some(&state.header.config))?;
        trainer.warnings.extend(warning);
        trainer.replay.extend(&samples);
        trainer.counters = state.header.counters;
        trainer.is_milestone = was_milestone(&state.header, &saved);
        Ok(trainer)
    }
}

/// A folder may be anyone's, so only what the user has `given` can name a program to run.
fn check_opponent(config: &Config, given: &Layers) -> Result<(), Error> {
    let opponent = &config.evaluation.opponent;
    if opponent.parse().is_ok_and(|spec: PlayerSpec| spec.runs_a_program())
        && !given.mentions("evaluation.opponent")
    {
        return Err(Error::setting(format!(
            "this run's evaluation.opponent runs a program: `{}`. Set evaluation.opponent again, to that \
             if you trust it, or to another player",
            text::printable(opponent)
        )));
    }
    Ok(())
}

/// Whether a numbered checkpoint goes with a save. A crash may have come between the two.
fn was_milestone(&Header { numbered, counters, .. }: &Header, config: &Config) -> bool {
    numbered.unwrap_or_else(|| match config.length {
        Length::Iterations(total) => {
            let stage = |done: u64| super::stage(done as f64 / total as f64, config);
            stage(counters.iterations) > stage(counters.iterations.saturating_sub(1))
        }
        length => length.progress(counters.seconds, counters.iterations, counters.samples) >= 1.0,
    })
}
