//! Reading a run folder, which may still be growing.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
};

use oware_arena::text_file;
use serde::Deserialize;

/// The newest version of `metrics.jsonl` that this build reads.
const METRICS_VERSION: u64 = 1;
const MAX_CONFIG_BYTES: u64 = 1 << 20;
const MAX_METRICS_BYTES: u64 = 256 << 20;

/// Why a folder can't be reported on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum Error {
    #[error("{} is not a run folder: name one that `oware train` wrote, which has a config.toml", .0.display())]
    NotARun(PathBuf),
    #[error(transparent)]
    Read(#[from] oware_arena::Error),
    #[error("{} is not valid TOML: {problem}", path.display())]
    Config { path: PathBuf, problem: String },
    #[error("{} has format version {version}, from a newer oware: upgrade to read it", path.display())]
    Newer { path: PathBuf, version: u64 },
}

#[derive(Clone, Deserialize)]
pub struct Strength {
    pub opponent: String,
    pub simulations: u64,
    pub games: u64,
    pub score: f64,
    pub score_interval: [f64; 2],
}

/// A line of `metrics.jsonl`.
#[derive(Clone, Deserialize)]
pub struct Entry {
    pub seconds: f64,
    pub progress: f64,
    pub games: u64,
    pub samples: u64,
    pub policy_loss: Option<f64>,
    pub value_loss: Option<f64>,
    pub margin_loss: Option<f64>,
    pub game_length: f64,
    pub draw_rate: f64,
    pub south_win_rate: f64,
    pub samples_per_second: f64,
    pub simulations_per_second: f64,
    pub opening_policy: [f64; 6],
    pub strength: Option<Strength>,
    pub accuracy: Option<f64>,
}

/// The settings and the log of a run, as far as it has come.
#[derive(Clone)]
pub struct Run {
    pub(crate) folder: PathBuf,
    /// By dotted key.
    pub(crate) settings: BTreeMap<String, String>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) damaged_lines: usize,
}

impl Run {
    /// Reads the run in `folder`.
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let (config, metrics) = (folder.join("config.toml"), folder.join("metrics.jsonl"));
        if !config.is_file() {
            return Err(Error::NotARun(folder.to_owned()));
        }
        let table = text_file::read(&config, MAX_CONFIG_BYTES)?.parse().map_err(
            |error: toml::de::Error| Error::Config {
                path: config,
                problem: error.message().into(),
            },
        )?;
        let log = match text_file::read(&metrics, MAX_METRICS_BYTES) {
            Err(oware_arena::Error::Read { cause, .. })
                if cause.kind() == io::ErrorKind::NotFound =>
            {
                String::new()
            }
            log => log?,
        };
        let (mut entries, mut damaged_lines) = (Vec::new(), 0);
        for line in log.split_inclusive('\n').filter(|line| !line.trim().is_empty()) {
            let fields: serde_json::Value = serde_json::from_str(line).unwrap_or_default();
            if let Some(version) =
                fields["format_version"].as_u64().filter(|&v| v > METRICS_VERSION)
            {
                return Err(Error::Newer { path: metrics, version });
            }
            match Entry::deserialize(fields) {
                Ok(entry) => entries.push(entry),
                // A line with no end is still being written.
                Err(_) => damaged_lines += usize::from(line.ends_with('\n')),
            }
        }
        Ok(Self { folder: folder.to_owned(), settings: flatten(table), entries, damaged_lines })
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
