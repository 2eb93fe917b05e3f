//! Reading a run folder, which may still be growing.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use oware_host::text_file;
use serde::Deserialize;

use crate::{Metrics, config::MAX_FILE_BYTES, folder};

const MAX_METRICS_BYTES: u64 = 256 << 20;

/// Why a folder can't be read as a run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum ReadError {
    #[error("{} is not a run folder: name one that `oware train` wrote, which has a config.toml", .0.display())]
    NotARun(PathBuf),
    #[error(transparent)]
    Read(#[from] oware_engine::Error),
    #[error("{} is not valid TOML: {problem}", path.display())]
    Config { path: PathBuf, problem: String },
    #[error("{} has format version {version}, from a newer oware: upgrade to read it", path.display())]
    Newer { path: PathBuf, version: u64 },
}

/// The settings and the log of a run, as far as it has come.
#[derive(Clone)]
pub struct Run {
    folder: PathBuf,
    settings: BTreeMap<String, String>,
    metrics: Vec<Metrics>,
    damaged_lines: usize,
}

impl Run {
    /// Reads the run in `folder`.
    pub fn read(folder: &Path) -> Result<Self, ReadError> {
        let (config, log) = (folder.join(folder::CONFIG), folder.join(folder::METRICS));
        if !config.is_file() {
            return Err(ReadError::NotARun(folder.to_owned()));
        }
        let unreadable =
            |path: &Path, cause| oware_engine::Error::Read { path: path.to_owned(), cause };
        let text =
            text_file::read(&config, MAX_FILE_BYTES).map_err(|cause| unreadable(&config, cause))?;
        let table = text.parse().map_err(|error: toml::de::Error| ReadError::Config {
            path: config,
            problem: error.message().into(),
        })?;
        let lines = match text_file::read(&log, MAX_METRICS_BYTES) {
            Err(cause) if folder::is_absence(&cause) => String::new(),
            lines => lines.map_err(|cause| unreadable(&log, cause))?,
        };

        let (mut metrics, mut damaged_lines) = (Vec::new(), 0);
        for line in lines.split_inclusive('\n').filter(|line| !line.trim().is_empty()) {
            let fields: serde_json::Value = serde_json::from_str(line).unwrap_or_default();
            let version = fields["format_version"].as_u64().unwrap_or_default();
            if version > Metrics::FORMAT_VERSION.into() {
                return Err(ReadError::Newer { path: log, version });
            }
            match Metrics::deserialize(fields) {
                Ok(entry) => metrics.push(entry),
                // A line with no end is still being written.
                Err(_) => damaged_lines += usize::from(line.ends_with('\n')),
            }
        }
        Ok(Self { folder: folder.to_owned(), settings: flatten(table), metrics, damaged_lines })
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// What its config says, by dotted key.
    pub fn settings(&self) -> &BTreeMap<String, String> {
        &self.settings
    }

    /// Its log.
    pub fn metrics(&self) -> &[Metrics] {
        &self.metrics
    }

    /// How many lines of the log can't be read, and are left out.
    pub fn damaged_lines(&self) -> usize {
        self.damaged_lines
    }
}

fn flatten(table: toml::Table) -> BTreeMap<String, String> {
    let expand = |(name, value): (String, toml::Value)| match value {
        toml::Value::Table(section) => flatten(section)
            .into_iter()
            .map(|(key, value)| (format!("{name}.{key}"), value))
            .collect(),
        toml::Value::String(text) => vec![(name, text)],
        value => vec![(name, value.to_string())],
    };
    table.into_iter().flat_map(expand).collect()
}
