//! `python:module:attribute`, which only a program that holds an interpreter can load.

use std::sync::OnceLock;

use crate::{Contender, Error};

/// Gives the player that a module has under a name.
pub type Importer = fn(module: &str, attribute: &str) -> Result<Contender, Error>;

static IMPORTER: OnceLock<Importer> = OnceLock::new();

/// From now on, this process can load `python:` specs.
pub fn set_importer(importer: Importer) {
    IMPORTER.get_or_init(|| importer);
}

/// Where a player is. Reading or showing this imports nothing.
#[derive(Clone)]
pub struct Import {
    pub module: String,
    pub attribute: String,
}

impl Import {
    /// Reads what follows `python:`.
    pub fn parse(target: &str) -> Result<Self, String> {
        let is_word = |word: &str| {
            !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'))
        };
        let is_name = |name: &str| name.split('.').all(is_word);
        match target.split_once(':').map(|(module, attribute)| (module.trim(), attribute.trim())) {
            Some((module, attribute)) if is_name(module) && is_name(attribute) => {
                Ok(Self { module: module.into(), attribute: attribute.into() })
            }
            _ => Err("write it as python:module:attribute, such as python:agents:player for the \
                      `player` in agents.py"
                .into()),
        }
    }

    pub fn load(&self) -> Result<Contender, Error> {
        IMPORTER.get().ok_or(Error::NoPython)?(&self.module, &self.attribute)
    }
}
