//! The settings of a run that is resumed.

use std::path::Path;

use toml::Table;

use super::{
    Config, Layers,
    presets::Preset,
    values::{Flat, flatten},
};
use crate::Error;

/// The keys, and whole sections, that may change when a run is resumed.
const CHANGEABLE: [&str; 12] = [
    "format_version",
    "time",
    "iterations",
    "samples",
    "threads",
    "device",
    "selfplay.evaluator",
    "selfplay.concurrent_games",
    // Only its path. The trainer checks that it is the same table.
    "replay.table",
    "cluster",
    "evaluation",
    "output",
];

impl Config {
    /// The settings that a run stored in `source`. A key that they lack is from before it existed, so
    /// it doesn't take today's default.
    pub fn saved(source: &str, toml: &str) -> Result<Self, Error> {
        let mut saved = Layers::default();
        saved.text(source, toml);
        match saved.merge(earlier_defaults(saved.preset()))? {
            (config, problems) if problems.is_empty() => Ok(config),
            (_, problems) => Err(Error::Config(problems)),
        }
    }

    /// These settings with `changes`, unless those would make the run in `folder` a different run.
    pub fn resumed_with(&self, changes: &Layers, folder: &Path) -> Result<Self, Error> {
        let mut saved = Layers::default();
        saved.text("the saved state", &self.to_toml());
        let config = saved.under(changes).resolve()?;

        let now = config.values();
        let change = |(key, old): (String, toml::Value)| {
            let new = now.get(&key).filter(|&new| *new != old && is_fixed(&key))?;
            Some(format!("{key} can't change on resume, from {old} to {new}"))
        };
        let changes = Vec::from_iter(self.values().into_iter().filter_map(change));
        let keeps_weights = (&config.network, &config.init) == (&self.network, &self.init);
        let weights = keeps_weights.then(|| folder.to_owned());
        if changes.is_empty() { Ok(config) } else { Err(Error::Changed { changes, weights }) }
    }
}

fn is_fixed(key: &str) -> bool {
    let section = key.split('.').next().unwrap_or(key);
    !CHANGEABLE.contains(&key) && !CHANGEABLE.contains(&section)
}

fn earlier_defaults(preset: Preset) -> Flat {
    let presets: Table = include_str!("earlier.toml").parse().expect("a test parses it");
    let values = |preset: Preset| {
        flatten(presets[preset.earlier_name()].as_table().cloned().unwrap_or_default())
    };
    let name = ("preset".into(), preset.to_string().into());
    values(Preset::Quick).into_iter().chain(values(preset)).chain([name]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_setting_has_a_value_for_runs_from_before_it() {
        let earlier = earlier_defaults(Preset::Quick);
        let missing: Vec<_> = Config::default()
            .values()
            .into_keys()
            .filter(|key| !earlier.contains_key(key))
            .collect();
        assert!(missing.is_empty(), "add {missing:?} to earlier.toml");
    }

    #[test]
    fn a_missing_key_follows_the_saved_budget_and_not_the_new_one() {
        let saved = Config::saved("state", "time = '10s'").unwrap();
        let resumed = saved.resumed_with(Layers::default().set("time=1h"), "run".as_ref()).unwrap();
        assert_eq!((resumed.learner.weight_decay, resumed.selfplay.games), (0.2, 12));
    }
}
