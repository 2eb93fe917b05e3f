//! A config with each setting's doc above it.

use documented::DocumentedFields;
use oware_net::Architecture;
use oware_selfplay::Recipe;

use super::{Cluster, Config, Evaluation, Learning, Output, Replay};

const HEADER: &str = "\
# Written by `oware train --print-config --explain`. A config file needs only the keys that it changes.
# Some defaults follow the budget: docs/training.md says which.
";

impl Config {
    /// Like [`to_toml`](Self::to_toml), with a comment on every key.
    pub fn explain(&self) -> String {
        let (mut text, mut section) = (format!("{HEADER}\n"), String::new());
        for line in self.to_toml().lines() {
            if line.starts_with('[') {
                section = line.trim_matches(['[', ']']).into();
            }
            let about = line.split_once(" = ").and_then(|(key, _)| doc(&section, key));
            text.extend(about.unwrap_or_default().lines().map(|line| format!("# {line}\n")));
            text.extend([line, "\n"]);
        }
        text
    }
}

fn doc(section: &str, key: &str) -> Option<&'static str> {
    let found = match section {
        "network" => Architecture::get_field_docs(key),
        "selfplay" => Recipe::get_field_docs(key),
        "replay" => Replay::get_field_docs(key),
        "learner" => Learning::get_field_docs(key),
        "cluster" => Cluster::get_field_docs(key),
        "evaluation" => Evaluation::get_field_docs(key),
        "output" => Output::get_field_docs(key),
        _ => Config::get_field_docs(key),
    };
    found.ok()
}
