//! `oware.read_games`.

use std::path::PathBuf;

use oware_core::Rules;
use pyo3::prelude::*;

use crate::{
    errors::Result,
    signals::interruptible,
    values::{parse_rules, to_json},
};

/// The games as a JSON list. Only one at a time is held with its history.
#[pyfunction]
pub fn read_games(py: Python, path: PathBuf, rules: Option<&str>) -> Result<String> {
    let rules = rules.map(parse_rules).transpose()?;
    interruptible(py, |monitor| {
        let games = oware_records::open(&path, rules, Rules::default())?;
        let games = games.take_while(|_| !monitor.should_stop()).map(|game| Ok(to_json(&game?)));
        Ok(format!("[{}]", games.collect::<Result<Vec<_>>>()?.join(",")))
    })
}
