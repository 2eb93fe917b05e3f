//! A config with each setting's doc above it.

use documented::{DocumentedFields, DocumentedVariants};
use oware_net::Architecture;

use super::{Config, sections::*};

const HEADER: &str = "\
# Written by `oware train --print-config --explain`. A config file needs only the keys that it changes.
";

impl Config {
    /// Like [`to_toml`](Self::to_toml), with a comment on every key.
    pub fn explain(&self) -> String {
        let (mut text, mut section) = (format!("{HEADER}\n"), String::new());
        for line in self.to_toml().lines() {
            if line.starts_with('[') {
                section = line.trim_matches(['[', ']']).into();
            }
            let about = line.split_once(" = ").and_then(|(key, _)| self.doc(&section, key));
            text.extend(about.unwrap_or_default().lines().map(|line| format!("# {line}\n")));
            text.extend([line, "\n"]);
        }
        text
    }

    fn doc(&self, section: &str, key: &str) -> Option<&'static str> {
        let found = match section {
            "network" => Architecture::get_field_docs(key),
            "selfplay" => oware_selfplay::Settings::get_field_docs(key),
            "replay" => ReplaySettings::get_field_docs(key),
            "learner" => LearnerSettings::get_field_docs(key),
            "cluster" => ClusterSettings::get_field_docs(key),
            "evaluation" => EvaluationSettings::get_field_docs(key),
            "output" => OutputSettings::get_field_docs(key),
            _ if key == self.length.key() => Ok(self.length.get_variant_docs()),
            _ => Config::get_field_docs(key),
        };
        found.ok()
    }
}
