//! Starting a run, or picking one up from its folder.

use std::path::Path;

use oware_arena::accuracy;
use oware_core::{random, text};
use oware_engine::open_table;
use oware_host::workers;
use oware_net::{Architecture, Network, Weights};
use oware_run::{
    folder,
    store::{self, Counters, Header, Loaded, Store},
};
use oware_search::Unwatched;
use oware_selfplay::{ReplayBuffer, Tutor};

use super::{Examiner, Pulse, Schedule, Scribe, Throughput, Trainer};
use crate::{
    Config, Device, Error, Layers, Learner, RunBudget,
    iteration::{Purpose, Student},
};

/// What a run needs, all checked before anything is written.
struct Plan {
    config: Config,
    student: Student,
    device: Device,
    examiner: Examiner,
    tutor: Option<Tutor>,
}

impl Plan {
    fn new(
        config: Config,
        learner: impl FnOnce(&Config, &Device) -> Learner,
    ) -> Result<Self, Error> {
        let (examiner, device) = (Examiner::new(&config)?, Device::open(config.device())?);
        let student = device.guard(|| Student::new(learner(&config, &device)))?;
        Ok(Self { tutor: tutor(&config)?, config, student, device, examiner })
    }

    fn fresh(layers: &Layers) -> Result<Self, Error> {
        let config = layers.resolve()?;
        let (config, weights) = match config.init() {
            Some(source) => inherit(source, layers)?,
            None => {
                let mut stream = random::stream(config.seed(), &[Purpose::Weights as u64]);
                let weights = Weights::random(config.architecture(), &mut stream);
                (config, weights)
            }
        };
        Self::new(config, |config, device| Learner::new(&weights, config, device))
    }

    /// `saved` is the config of the folder's last save, if it has one.
    fn begin(self, mut store: Store, saved: Option<&str>) -> Result<Trainer, Error> {
        let Self { config, student, device, examiner, tutor } = self;
        store.write_config(&config, saved)?;
        Ok(Trainer {
            replay: ReplayBuffer::new(config.replay().capacity),
            counters: Counters::default(),
            is_milestone: false,
            warnings: Vec::new(),
            cluster: None,
            throughput: Throughput::default(),
            schedule: Schedule::default(),
            pulse: Pulse::default(),
            config,
            student,
            device,
            examiner,
            tutor,
            scribe: Scribe::new(store),
        })
    }
}

fn tutor(config: &Config) -> Result<Option<Tutor>, oware_engine::Error> {
    let path = &config.replay().table;
    if path.is_empty() {
        return Ok(None);
    }
    let table = open_table(path.as_ref(), config.rules())?;
    table.check_all()?;
    let held_out = accuracy::usual_positions(&table, config.threads(), &Unwatched)?;
    Ok(Some(Tutor::new(table, config.selfplay(), held_out)))
}

/// The weights of `source`, and a config that takes its game and its shape from them.
fn inherit(source: &str, layers: &Layers) -> Result<(Config, Weights), Error> {
    let checkpoint = Network::load(source.as_ref())?.checkpoint().clone();
    let shape @ Architecture { hidden, blocks, version, .. } = checkpoint.weights.architecture();
    let mut inherited = Layers::default();
    inherited
        .flag("rules", checkpoint.rules.name())
        .flag("seeds_per_pit", &checkpoint.seeds_per_pit.to_string())
        .flag("network.hidden", &format!("{hidden:?}"))
        .flag("network.blocks", &blocks.to_string())
        .flag("network.version", &version.to_string());
    let config = inherited.under(layers).resolve()?;
    if *config.architecture() != shape.clone().under(config.rules()) {
        return Err(Error::Config(vec![format!(
            "network.hidden must be {hidden:?}, network.blocks {blocks} and network.version {version} to start from {source}, or be left out"
        )]));
    }
    Ok((config, checkpoint.weights))
}

impl Trainer {
    /// Whether a new run could start, in `folder` if that is known. Nothing is written.
    pub fn check(folder: Option<&Path>, layers: &Layers) -> Result<(), Error> {
        Plan::fresh(layers)?;
        match folder {
            Some(folder) if store::holds_run(folder)? => Err(Error::RunExists(folder.to_owned())),
            _ => Ok(()),
        }
    }

    /// What `oware train` does: [resumes](Self::resume) or [starts](Self::start) the run in `folder`,
    /// or with no folder starts one [under](Self::start_under) `runs`.
    pub fn open(folder: Option<&Path>, resume: bool, layers: &Layers) -> Result<Self, Error> {
        match folder {
            Some(folder) if resume => Self::resume(folder, layers),
            Some(folder) => Self::start(folder, layers),
            None if resume => Err(Error::Config(vec!["to resume a run, name its folder".into()])),
            None => Self::start_under(Path::new("runs"), layers),
        }
    }

    /// What the run is about to do, in a line or two.
    pub fn announcement(&self) -> String {
        let config = &self.config;
        let gpu = self.device.adapter().map(|name| format!(" and {name}")).unwrap_or_default();
        let threads = workers::thread_count(config.threads());
        let resuming = match self.counters.iterations {
            0 => String::new(),
            done if self.progress() < 1.0 => format!("\nResuming after iteration {done}."),
            done => format!(
                "\nThat budget was spent after iteration {done}; give a larger one to extend the run."
            ),
        };
        let size = Some(config.seeds_per_pit()).filter(|size| !size.is_full());
        let size = size.map(|size| format!("{size}-seed ")).unwrap_or_default();
        format!(
            "Training a {} network at {size}{} for {} on {threads} thread{}{gpu}, in {}{resuming}",
            config.architecture(),
            config.rules(),
            config.length(),
            if threads == 1 { "" } else { "s" },
            text::printable(&self.folder().to_string_lossy())
        )
    }

    /// Sets up a new run in `folder`, which must not hold one.
    pub fn start(folder: &Path, layers: &Layers) -> Result<Self, Error> {
        Plan::fresh(layers)?.begin(Store::create(folder)?, None)
    }

    /// Sets up a new run in a new folder inside `parent`, named for the date and time.
    pub fn start_under(parent: &Path, layers: &Layers) -> Result<Self, Error> {
        folder::new_names(parent)
            .map(|folder| Self::start(&folder, layers))
            .find(|started| !matches!(started, Err(Error::Locked(_) | Error::RunExists(_))))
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
        let Some(Loaded { state, samples, .. }) = loaded else {
            return Plan::fresh(&changes)?.begin(store, None);
        };

        let saved = Config::saved(&state.header.config)?;
        let restore =
            |config: &Config, device: &Device| Learner::restore(&state.learner, config, device);
        let plan = Plan::new(saved.resumed_with(&changes, folder)?, restore)?;
        let mut trainer = plan.begin(store, Some(&state.header.config))?;
        trainer.replay.extend(&samples);
        trainer.counters = state.header.counters;
        trainer.is_milestone = was_milestone(&state.header, &saved);
        Ok(trainer)
    }
}

/// Whether a numbered checkpoint goes with a save. A crash may have come between the two.
fn was_milestone(&Header { numbered, counters, .. }: &Header, config: &Config) -> bool {
    numbered.unwrap_or_else(|| match config.budget() {
        RunBudget::Time(time) => counters.seconds >= time.as_secs_f64(),
        RunBudget::Iterations(total) => {
            let stage = |done: u64| super::stage(done as f64 / total as f64, config);
            stage(counters.iterations) > stage(counters.iterations.saturating_sub(1))
        }
    })
}
