//! Reading a run folder, which may still be growing.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::SystemTime,
};

use oware_core::text;
use oware_host::text_file;
use serde::Deserialize;

use crate::{Config, Metrics, config::MAX_FILE_BYTES, folder, store};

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
    config: toml::Table,
    settings: BTreeMap<String, String>,
    metrics: Vec<Metrics>,
    damaged_lines: usize,
    rating_file: Option<String>,
    logged_at: Option<SystemTime>,
    is_training: bool,
}

/// The rating that a run closed with.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[allow(missing_docs, reason = "docs/ratings.md lists the fields")]
#[non_exhaustive]
pub struct ClosingRating {
    pub player: String,
    pub elo: f64,
    pub elo_interval: [f64; 2],
    pub games: u64,
    pub minimax_depth: Option<f64>,
    pub iteration: Option<u64>,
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
        let table: toml::Table = text.parse().map_err(|error: toml::de::Error| {
            ReadError::Config { path: config.clone(), problem: error.message().into() }
        })?;
        let version = |table: &toml::Table| table.get("format_version")?.as_integer();
        let newest = toml::Table::try_from(Config::default()).ok().and_then(|ours| version(&ours));
        if let Some(version) = version(&table).filter(|&version| Some(version) > newest) {
            return Err(ReadError::Newer { path: config, version: version.unsigned_abs() });
        }
        let rating = folder.join(folder::RATING);
        let rating_file = match text_file::read(&rating, MAX_FILE_BYTES) {
            Err(cause) if folder::is_absence(&cause) => None,
            // The log is still worth reading, and `closing_rating` tells of the damage.
            text => Some(text.unwrap_or_default()),
        };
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
        Ok(Self {
            folder: folder.to_owned(),
            settings: flatten(table.clone()),
            config: table,
            metrics,
            damaged_lines,
            rating_file,
            logged_at: log.metadata().and_then(|file| file.modified()).ok(),
            is_training: store::is_taken(folder),
        })
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Its config, as it is written.
    pub fn config(&self) -> &toml::Table {
        &self.config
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

    /// The share of its budget that is spent, from 0 to 1.
    ///
    /// A resume can change the budget after the log's last line, so this goes by the config.
    pub fn progress(&self) -> f64 {
        let Some(last) = self.metrics.last() else { return 0.0 };
        let of_count = |key: &str, spent: u64| {
            Some(spent as f64 / text::parse_count(self.settings.get(key)?).ok()? as f64)
        };
        let of_time = || {
            let time = text::parse_duration(self.settings.get("time")?).ok()?;
            Some(last.seconds / time.as_secs_f64())
        };
        let spent = of_time()
            .or_else(|| of_count("samples", last.samples))
            .or_else(|| of_count("iterations", last.iteration));
        spent.unwrap_or(last.progress).clamp(0.0, 1.0)
    }

    /// When its log was last written.
    pub fn logged_at(&self) -> Option<SystemTime> {
        self.logged_at
    }

    /// Whether a trainer held the folder when it was read.
    pub fn is_training(&self) -> bool {
        self.is_training
    }

    /// This run as its own trainer sees it, who has stopped but still holds the folder.
    pub fn stopped(self) -> Self {
        Self { is_training: false, ..self }
    }

    /// The rating in [`folder::RATING`], unless the run has gone on since. An error is a damaged file.
    pub fn closing_rating(&self) -> Result<Option<ClosingRating>, serde_json::Error> {
        #[derive(Deserialize)]
        struct File {
            ratings: Vec<ClosingRating>,
        }
        let (Some(text), Some(last)) = (&self.rating_file, self.metrics.last()) else {
            return Ok(None);
        };
        let File { ratings } = serde_json::from_str(text)?;
        Ok(ratings.into_iter().find(|rating| rating.iteration == Some(last.iteration)))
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
