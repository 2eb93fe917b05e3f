//! Writing the run folder of another learner.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::Write,
    path::{self, Path, PathBuf},
    time::SystemTime,
};

use oware_core::text;

use super::{events, holds_run};
use crate::{
    Error, LoggedConfig, LoggedLine, Metrics, Rated, Run,
    folder::{CONFIG, EVENTS, METRICS},
};

const MAX_NAME_BYTES: usize = 64;
/// Each gets a chart.
const MAX_VALUES: usize = 100;

/// A folder that reports and TensorBoard draw beside the trainer's. Each line is written at once.
pub struct Logger {
    folder: PathBuf,
    lines: u64,
    /// The seconds that the log already had when it was opened.
    pub earlier_seconds: f64,
}

impl Logger {
    /// Starts a log in `folder`, or with `resume` goes on with one that has the same `config`.
    pub fn open(folder: &Path, config: &LoggedConfig, resume: bool) -> Result<Self, Error> {
        let folder = path::absolute(folder).map_err(Error::write(folder))?;
        if holds_run(&folder)? {
            let run = resume.then(|| Run::read(&folder)).transpose().map_err(|error| {
                Error::NoState { folder: folder.clone(), problem: error.to_string(), weights: None }
            })?;
            let Some(Run { logged: Some(saved), metrics, .. }) = run else {
                return Err(Error::RunExists(folder));
            };
            if saved.config != *config {
                let change = "the rules and the config can't change on resume".into();
                return Err(Error::Changed { changes: vec![change], weights: None });
            }
            let (lines, earlier_seconds) =
                metrics.last().map_or((0, 0.0), |last| (last.iteration, last.seconds));
            return Ok(Self { folder, lines, earlier_seconds });
        }
        let toml =
            toml::to_string(config).map_err(|error| Error::Config(vec![error.to_string()]))?;
        fs::create_dir_all(&folder).map_err(Error::write(&folder))?;
        super::write(&folder.join(EVENTS), &events::header(SystemTime::now()))?;
        super::write(&folder.join(CONFIG), toml.as_bytes())?;
        Ok(Self { folder, lines: 0, earlier_seconds: 0.0 })
    }

    /// The folder, as an absolute path.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The lines so far.
    pub fn lines(&self) -> u64 {
        self.lines
    }

    /// Adds a line. The totals of `seconds` and `samples` place it in the charts.
    pub fn write(
        &mut self,
        seconds: f64,
        samples: u64,
        rating: Option<Rated>,
        values: BTreeMap<String, f64>,
    ) -> Result<(), Error> {
        check(&values).map_err(|problem| Error::Config(vec![problem]))?;
        let values =
            values.into_iter().map(|(name, value)| (name, value.is_finite().then_some(value)));
        let (format_version, iteration) = (Metrics::FORMAT_VERSION, self.lines + 1);
        let line = LoggedLine {
            format_version,
            iteration,
            seconds,
            samples,
            rating,
            values: values.collect(),
        };
        let json = serde_json::to_string(&line).expect("plain data always serialises") + "\n";
        self.append(METRICS, json.as_bytes())?;
        self.lines = iteration;
        self.append(
            EVENTS,
            &events::scalars(SystemTime::now(), iteration, line.to_metrics().scalars()),
        )
    }

    fn append(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let path = self.folder.join(name);
        let file = File::options().create(true).append(true).open(&path);
        file.and_then(|mut file| file.write_all(bytes)).map_err(Error::write(&path))
    }
}

/// A name becomes part of a chart's file name.
fn check(values: &BTreeMap<String, f64>) -> Result<(), String> {
    let is_plain = |name: &str| {
        (1..=MAX_NAME_BYTES).contains(&name.len())
            && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '/'))
    };
    match values.keys().find(|name| !is_plain(name)) {
        Some(name) => Err(format!(
            "can't log `{}`: a name is up to {MAX_NAME_BYTES} letters, digits, `_` and `/`",
            text::excerpt(name)
        )),
        None if values.len() > MAX_VALUES => {
            Err(format!("a line has at most {MAX_VALUES} values: log fewer"))
        }
        None => Ok(()),
    }
}
