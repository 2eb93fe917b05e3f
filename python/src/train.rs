//! The native halves of `oware.train` and of the `oware` command.

use std::{collections::BTreeMap, ffi::OsString, path::PathBuf};

use oware_core::SyncMonitor;
use oware_run::Layers;
use oware_train::{Error, Event, Status, Trainer};
use pyo3::prelude::*;

use crate::{
    errors::{self, Result, RunError, SettingError, warn},
    network::Network,
    signals::relay,
    values::to_json,
};

/// Runs a command line, and returns its exit status.
#[pyfunction]
pub fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| oware_cli::run(arguments))
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    path: Option<PathBuf>,
    resume: bool,
    /// The preset, unless another layer names one.
    preset: Option<String>,
    config: Option<PathBuf>,
    /// Each `key=value`.
    set: Vec<String>,
    /// Keys and their values.
    flags: Vec<(String, String)>,
}

impl Request {
    fn layers(&self) -> Layers {
        let mut layers = Layers::default();
        self.preset.iter().for_each(|name| _ = layers.value("preset", name));
        self.config.iter().for_each(|path| _ = layers.config(path));
        self.set.iter().for_each(|assignment| _ = layers.set(assignment));
        self.flags.iter().for_each(|(key, value)| _ = layers.value(key, value));
        layers
    }
}

/// The settings that a request comes to, as TOML and as text by key. Any run in its folder must fit them.
#[pyfunction]
pub fn settle(py: Python, request: Request) -> Result<(String, BTreeMap<String, String>)> {
    let config = py.detach(|| Trainer::settle(request.path.as_deref(), &request.layers()))?;
    Ok((config.to_toml(), config.settings()))
}

/// Trains, and returns the run's folder. `listener` is a `_train.Listener`. Whatever it or a signal
/// handler raises comes after the run has been saved.
#[pyfunction]
pub fn train(request: Request, listener: &Bound<PyAny>) -> Result<PathBuf> {
    let (py, layers) = (listener.py(), request.layers());
    let mut trainer =
        py.detach(|| Trainer::open(request.path.as_deref(), request.resume, &layers))?;
    listener.call_method1("started", (trainer.folder(), trainer.announcement()))?;
    if listener.getattr("wants_network")?.is_truthy()? {
        trainer.send_checkpoints();
    }

    let mut status = Status::default();
    let mut receive = |event| match event {
        Event::Iteration(metrics) => {
            let line = (to_json(&metrics), status.update(&metrics));
            listener.call_method1("iteration", line)?.is_truthy()
        }
        Event::Checkpoint(checkpoint) => listener
            .setattr("network", Network(oware_net::Network::new(*checkpoint)))
            .map(|()| true),
        Event::Rating(fraction, rating) => {
            listener.call_method1("rated", (fraction, rating)).map(|_| true)
        }
        Event::Warning(warning) => warn(&warning).map(|()| true),
        Event::Measuring => Ok(true),
    };
    let (finish, raised) = relay(py, |monitor, send| trainer.run(monitor, send), &mut receive);
    finish?;
    // After an exception there is still a report, but no wait for a rating.
    let has_raised = raised.is_err();
    let close = |monitor: &SyncMonitor, send: &mut dyn FnMut(Event)| {
        trainer.close(&|| has_raised || monitor.should_stop(), send)
    };
    let (closing, raised_later) = relay(py, close, receive);
    raised.and(raised_later)?;
    listener.setattr("remark", closing?.lack_of_gain)?;
    Ok(trainer.folder().to_owned())
}

/// Adds what to pass about it.
impl From<Error> for errors::Error {
    fn from(error: Error) -> Self {
        use oware_run::Error::*;
        let new_run = |weights: &Option<PathBuf>| match weights {
            Some(path) => {
                format!("start a new run from its weights, with init={path:?} and another path")
            }
            None => "start a new run from scratch, with another path".into(),
        };
        let advice = match &error {
            Error::Run(Changed { weights, .. }) => {
                format!(". Leave that out, or {}", new_run(weights))
            }
            Error::Run(NoState { weights, .. }) => format!(". To go on, {}", new_run(weights)),
            Error::Run(RunExists(_)) => {
                ": pass resume=True to carry on with it, or choose another path".into()
            }
            Error::Run(Locked(_)) => ": stop it, or choose another path".into(),
            Error::Run(Write { .. }) => {
                ": make room or fix the folder, then pass resume=True".into()
            }
            Error::NoDevice { .. } | Error::DeviceNotBuilt(_) => {
                ": install that, or pass device=\"cpu\"".into()
            }
            _ => String::new(),
        };
        let message = format!("{error}{advice}");
        match error {
            Error::Player(error) => error.into(),
            Error::Measuring(error) => error.into(),
            Error::Checkpoint(error) => error.into(),
            Error::Table(error) => error.into(),
            Error::Run(Config(_) | Changed { .. })
            | Error::NoDevice { .. }
            | Error::DeviceNotBuilt(_) => SettingError::new_err(message).into(),
            _ => RunError::new_err(message).into(),
        }
    }
}
