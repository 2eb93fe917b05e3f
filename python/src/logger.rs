//! The native half of `oware.Logger`.

use std::{collections::BTreeMap, path::PathBuf};

use oware_core::Variant;
use oware_run::{Error, LoggedConfig};
use pyo3::prelude::*;

use crate::{
    errors::{RunError, SettingError},
    values::{parse_rules, parse_size, unsigned},
};

#[pyclass(module = "oware._native")]
pub struct Logger(oware_run::Logger);

#[pymethods]
impl Logger {
    /// `settings` is a JSON object.
    #[new]
    fn new(
        path: PathBuf,
        rules: &str,
        seeds_per_pit: i128,
        settings: &str,
        resume: bool,
    ) -> PyResult<Self> {
        let seeds_per_pit = parse_size(Some(seeds_per_pit))?.unwrap_or_default();
        let config = LoggedConfig::new(
            Variant { rules: parse_rules(rules)?, seeds_per_pit },
            read(settings)?,
        );
        oware_run::Logger::open(&path, &config, resume).map(Self).map_err(explain)
    }

    #[getter]
    fn path(&self) -> PathBuf {
        self.0.folder().to_owned()
    }

    #[getter]
    fn lines(&self) -> u64 {
        self.0.lines()
    }

    #[getter]
    fn earlier_seconds(&self) -> f64 {
        self.0.earlier_seconds
    }

    /// `rating` has the fields of a log's line, as JSON.
    fn write(
        &mut self,
        seconds: f64,
        samples: i128,
        rating: &str,
        values: BTreeMap<String, f64>,
    ) -> PyResult<()> {
        self.0.write(seconds, unsigned("samples", samples)?, read(rating)?, values).map_err(explain)
    }
}

fn read<T: serde::de::DeserializeOwned>(json: &str) -> PyResult<T> {
    serde_json::from_str(json).map_err(|error| SettingError::new_err(error.to_string()))
}

fn explain(error: Error) -> PyErr {
    match error {
        Error::RunExists(_) => RunError::new_err(format!(
            "{error}: choose another path, or if a Logger wrote it, pass resume=True"
        )),
        Error::Changed { .. } => SettingError::new_err(format!("{error}: choose another path")),
        Error::Config(_) => SettingError::new_err(error.to_string()),
        _ => RunError::new_err(error.to_string()),
    }
}
