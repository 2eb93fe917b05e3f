//! The native halves of `oware.train` and of the `oware` command.

use std::{ffi::OsString, path::PathBuf};

use oware_run::{Layers, Report, Status};
use oware_train::{Finish, Trainer};
use pyo3::prelude::*;

use crate::{
    errors::{Result, warn},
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
    config: Option<PathBuf>,
    /// Each `key=value`.
    set: Vec<String>,
    /// Keys and their values.
    flags: Vec<(String, String)>,
}

impl Request {
    fn layers(&self) -> Layers {
        let mut layers = Layers::default();
        self.config.iter().for_each(|path| _ = layers.file(path));
        self.set.iter().for_each(|assignment| _ = layers.set(assignment));
        self.flags.iter().for_each(|(key, value)| _ = layers.flag(key, value));
        layers
    }
}

/// Trains, and returns the run's folder. `listener` is a `_train.Listener`. Whatever it or a signal
/// handler raises comes after the run has been saved.
#[pyfunction]
pub fn train(request: Request, listener: &Bound<PyAny>) -> Result<PathBuf> {
    let (py, layers) = (listener.py(), request.layers());
    let mut trainer =
        py.detach(|| Trainer::open(request.path.as_deref(), request.resume, &layers))?;
    listener.call_method1("started", (trainer.folder(), trainer.announcement()))?;

    let mut status = Status::default();
    let (finish, raised) = relay(
        py,
        |stop, send| trainer.run(stop, send),
        |report| match report {
            Report::Iteration(metrics) => {
                status.update(&metrics);
                listener
                    .call_method1("iteration", (to_json(&metrics), status.to_string()))?
                    .is_truthy()
            }
            Report::Warning(warning) => warn(&warning).map(|()| true),
            _ => Ok(true),
        },
    );
    let finish = finish?;
    let rated = raised.map_err(Into::into).and_then(|()| match finish {
        Finish::Completed => rate(&mut trainer, listener),
        _ => Ok(()),
    });
    let folder = trainer.folder().to_owned();
    if let Err(error) = py.detach(|| oware_report::write_after_training(&folder)) {
        warn(&format!("no report was written: {error}"))?;
    }
    rated.map(|()| folder)
}

fn rate(trainer: &mut Trainer, listener: &Bound<PyAny>) -> Result<()> {
    let (outcome, raised) = relay(
        listener.py(),
        move |stop, send| {
            trainer.closing_rating(stop, |rating, fraction| send((fraction, rating.to_string())))
        },
        |progress| listener.call_method1("rated", progress).map(|_| true),
    );
    raised?;
    Ok(outcome.map(drop)?)
}
