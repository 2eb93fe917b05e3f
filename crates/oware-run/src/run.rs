//! Reading a run folder, which may still be growing.

use std::{
    collections::BTreeMap,
    io,
    path::{self, Path, PathBuf},
    time::SystemTime,
};

use oware_host::text_file;
use serde::Deserialize;

use crate::{
    Config, Error, LoggedConfig, LoggedLine, Metrics, Rated,
    config::{MAX_FILE_BYTES, written},
    folder, store,
};

const MAX_METRICS_BYTES: u64 = 256 << 20;

/// Why a folder can't be read as a run.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum ReadError {
    #[error("{} is not a run folder: it has no config.toml", .0.display())]
    NotARun(PathBuf),
    #[error("can't read {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Config(Error),
    #[error("{} has format version {version}, from a newer oware: upgrade to read it", path.display())]
    Newer { path: PathBuf, version: u64 },
}

/// The settings and the log of a run, as far as it has come.
#[derive(Clone)]
pub struct Run {
    /// Where it is, as an absolute path.
    pub folder: PathBuf,
    /// Its settings. Of another learner's, only the game and the seed mean anything.
    pub config: Config,
    /// The files as they are, if it is another learner's.
    pub logged: Option<Logged>,
    /// Its log.
    pub metrics: Vec<Metrics>,
    /// How many lines of the log can't be read, and are left out.
    pub damaged_lines: usize,
    /// When its log was last written.
    pub logged_at: Option<SystemTime>,
    /// Whether a trainer held the folder when it was read.
    pub is_training: bool,
    /// The text of [`folder::RATING`].
    pub rating_file: Option<String>,
}

/// What a [`Logger`](crate::Logger) wrote.
#[derive(Clone)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Logged {
    pub config: LoggedConfig,
    pub lines: Vec<LoggedLine>,
}

/// The rating that a run closed with.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct ClosingRating {
    pub player: String,
    pub elo: f64,
    pub elo_interval: [f64; 2],
    pub games: u64,
    pub iteration: Option<u64>,
}

impl ClosingRating {
    /// What the spec of the rated player gives for `key`, such as `sims` or `reuse`.
    pub fn option<T: std::str::FromStr>(&self, key: &str) -> Option<T> {
        let mut options = self.player.rsplit([':', ',']);
        options.find_map(|option| option.strip_prefix(key)?.strip_prefix('=')?.parse().ok())
    }
}

impl Run {
    /// Reads the run in `folder`.
    pub fn read(folder: &Path) -> Result<Self, ReadError> {
        let (config, log) = (folder.join(folder::CONFIG), folder.join(folder::METRICS));
        if !config.is_file() {
            return Err(ReadError::NotARun(folder.to_owned()));
        }
        let unreadable = |path: &Path, cause| ReadError::Io { path: path.to_owned(), cause };
        let text =
            text_file::read(&config, MAX_FILE_BYTES).map_err(|cause| unreadable(&config, cause))?;
        let mut logged =
            toml::from_str(&text).ok().map(|config| Logged { config, lines: Vec::new() });
        let config = match logged.as_ref().map(|logged| &logged.config) {
            Some(own) if own.format_version > LoggedConfig::FORMAT_VERSION => {
                return Err(ReadError::Newer { path: config, version: own.format_version.into() });
            }
            Some(own @ &LoggedConfig { rules, seeds_per_pit, .. }) => {
                Config { rules, seeds_per_pit, seed: own.seed().unwrap_or(0), ..Config::default() }
            }
            None => Config::saved(&config.to_string_lossy(), &text).map_err(ReadError::Config)?,
        };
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
            let entry = match &mut logged {
                Some(logged) => LoggedLine::deserialize(fields)
                    .map(|line| logged.lines.push_mut(line).to_metrics()),
                None => Metrics::deserialize(fields),
            };
            match entry {
                Ok(entry) => metrics.push(entry),
                // A line with no end is still being written.
                Err(_) => damaged_lines += usize::from(line.ends_with('\n')),
            }
        }
        Ok(Self {
            folder: path::absolute(folder).map_err(|cause| unreadable(folder, cause))?,
            config,
            logged,
            metrics,
            damaged_lines,
            rating_file,
            logged_at: log.metadata().and_then(|file| file.modified()).ok(),
            is_training: store::is_taken(folder),
        })
    }

    /// Every setting as text, by its dotted key.
    pub fn settings(&self) -> BTreeMap<String, String> {
        let mut settings = self.config.settings();
        if let Some(Logged { config, .. }) = &self.logged {
            settings.retain(|key, _| key == "rules" || key == "seeds_per_pit");
            settings.extend(config.logged.iter().map(|(key, value)| (key.clone(), written(value))));
        }
        settings
    }

    /// The share of its budget that is spent, from 0 to 1. Another learner's is not known, and is 0.
    ///
    /// A resume can change the budget after the log's last line, so this goes by the config.
    pub fn progress(&self) -> f64 {
        let spent = |last: &Metrics| {
            self.config.length.progress(last.seconds, last.iteration, last.samples)
        };
        self.metrics.last().filter(|_| self.logged.is_none()).map_or(0.0, spent).max(0.0)
    }

    /// The rating of its first weights.
    pub fn start_rating(&self) -> Option<Rated> {
        self.metrics.first()?.start.as_ref()?.rating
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
