//! Starting a run, or picking one up from its folder.

use std::path::Path;

use oware_core::random;
use oware_net::{Architecture, Network, Weights};
use oware_selfplay::ReplayBuffer;

use super::{Examiner, Throughput, Trainer};
use crate::{
    Config, Device, Error, Layers, Learner,
    iteration::{Purpose, Student},
    store::{self, Counters, Loaded, Logs, Store},
};

/// What a new run needs, all checked before anything is written.
struct Plan {
    config: Config,
    student: Student,
    device: Device,
    examiner: Examiner,
}

impl Plan {
    fn new(layers: &Layers) -> Result<Self, Error> {
        let mut config = layers.resolve()?;
        let weights = if config.init.is_empty() {
            Weights::random(
                &config.network,
                &mut random::stream(config.seed, &[Purpose::Weights as u64]),
            )
        } else {
            let source = Network::load(config.init.as_ref())?.checkpoint().clone();
            let Architecture { hidden, blocks, .. } = source.weights.architecture();
            let mut inherited = Layers::default();
            inherited
                .flag("rules", source.rules.name())
                .flag("network.hidden", &format!("{hidden:?}"))
                .flag("network.blocks", &blocks.to_string());
            config = inherited.under(layers).resolve()?;
            if config.network != *source.weights.architecture() {
                let problem = format!(
                    "network.hidden must be {hidden:?} and network.blocks {blocks} to start from {}, or be left out",
                    config.init
                );
                return Err(Error::Config(vec![problem]));
            }
            source.weights
        };
        let (examiner, device) = (Examiner::new(&config)?, Device::open(&config.device)?);
        let student = device.guard(|| Student::new(Learner::new(&weights, &config, &device)))?;
        Ok(Self { config, student, device, examiner })
    }

    fn begin(self, store: Store) -> Result<Trainer, Error> {
        let Self { config, student, device, examiner } = self;
        store.write_config(&config.to_toml())?;
        Ok(Trainer {
            replay: ReplayBuffer::new(config.replay.capacity),
            counters: Counters::default(),
            logs: Logs::new(store.folder(), [0; 2]),
            warnings: Vec::new(),
            cluster: None,
            throughput: Throughput::default(),
            config,
            student,
            device,
            examiner,
            store,
        })
    }
}

impl Trainer {
    /// Whether a new run could start, in `folder` if that is known. Nothing is written.
    pub fn check(folder: Option<&Path>, layers: &Layers) -> Result<(), Error> {
        Plan::new(layers)?;
        match folder.filter(|folder| store::holds_run(folder)) {
            Some(folder) => Err(Error::RunExists(folder.to_owned())),
            None => Ok(()),
        }
    }

    /// Sets up a new run in `folder`, which must not hold one.
    pub fn start(folder: &Path, layers: &Layers) -> Result<Self, Error> {
        let plan = Plan::new(layers)?;
        let store = Store::lock(folder)?;
        if store::holds_run(folder) {
            return Err(Error::RunExists(folder.to_owned()));
        }
        plan.begin(store)
    }

    /// Picks up the run in `folder` from its last save, or starts one if there is none.
    ///
    /// The run's own settings, and then any edits to its `config.toml`, lie under `layers`.
    pub fn resume(folder: &Path, layers: &Layers) -> Result<Self, Error> {
        if !store::holds_run(folder) {
            // Bad settings shouldn't leave an empty folder behind.
            Plan::new(layers)?;
        }
        let mut store = Store::lock(folder)?;
        let mut on_disk = Layers::default();
        if store::config_path(folder).exists() {
            on_disk.file(&store::config_path(folder));
        }
        let Some(Loaded { state, samples, warnings }) = store.load()? else {
            return Plan::new(&on_disk.under(layers))?.begin(store);
        };
        let mut saved = Layers::default();
        saved.text("the saved state", &state.header.config);
        let config = saved.clone().under(&on_disk).under(layers).resolve()?;
        config.check_resumes(&saved.merge()?.0)?;
        let (examiner, device) = (Examiner::new(&config)?, Device::open(&config.device)?);
        let student =
            device.guard(|| Student::new(Learner::restore(&state.learner, &config, &device)))?;
        if on_disk.resolve().ok().as_ref() != Some(&config) || !on_disk.mentions("rules") {
            store.write_config(&config.to_toml())?;
        }

        let mut replay = ReplayBuffer::new(config.replay.capacity);
        replay.extend(&samples);
        replay.keep_newest(state.header.replay_samples as usize);
        Ok(Self {
            counters: state.header.counters,
            logs: Logs::new(folder, state.header.log_bytes),
            cluster: None,
            throughput: Throughput::default(),
            config,
            student,
            device,
            replay,
            examiner,
            warnings,
            store,
        })
    }
}
