//! Run folders to report on.

use std::{
    fs,
    path::{Path, PathBuf},
};

use oware_report::Report;
use oware_run::Run;
use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Runs(TempDir);

impl Runs {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn add(&self, name: &str, config: &str, log: impl IntoIterator<Item = Value>) {
        self.write(&format!("{name}/config.toml"), config);
        let lines = String::from_iter(log.into_iter().map(|line| format!("{line}\n")));
        self.write(&format!("{name}/metrics.jsonl"), &lines);
    }

    pub fn report(&self, names: &[&str]) -> Report {
        Report::new(names.iter().map(|name| Run::read(&self.path(name)).unwrap()).collect(), None)
    }
}

/// An iteration of one second, 10 games and 1,000 samples.
pub fn line(iteration: u64) -> Value {
    json!({
        "iteration": iteration, "seconds": iteration, "progress": 1.0, "games": 10 * iteration,
        "samples": 1000 * iteration, "game_length": 100.0, "draw_rate": 0.1, "south_win_rate": 0.5,
        "samples_per_second": 1e3, "simulations_per_second": 1e5,
        "opening_policy": [0.1, 0.1, 0.1, 0.1, 0.1, 0.5],
    })
}

pub fn scored(iteration: u64, opponent: &str) -> Value {
    let mut line = line(iteration);
    line["strength"] = json!({
        "opponent": opponent, "simulations": 100, "games": 40, "score": 0.5, "score_interval": [0.4, 0.6],
    });
    line
}

pub fn rated(iteration: u64, elo: f64) -> Value {
    let mut line = scored(iteration, "greedy");
    (line["rating"], line["rating_interval"]) = (json!(elo), json!([elo - 50.0, elo + 50.0]));
    (line["rating_games"], line["ladder"]) = (json!(120), json!(1));
    line
}

pub fn svg<'a>(report: &'a Report, name: &str) -> &'a str {
    &report.figures().iter().find(|figure| figure.name == name).expect(name).svg
}

/// Each stretch of `text` from `start` to the next `end`.
pub fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

/// The text of `markup`, without its tags.
pub fn words(markup: &str) -> String {
    markup.split('<').map(|part| part.split_once('>').map_or("", |(_, text)| text)).collect()
}

/// The names of a chart's lines. A lone one is named in the subtitle.
pub fn legend(svg: &str) -> Vec<String> {
    if let Some((_, name)) = words(between(svg, "<text>", "</text>")[1]).split_once("Run: ") {
        return vec![name.into()];
    }
    let legend = between(svg, "class=\"legend\"", "class=\"faint\"")[0];
    between(legend, "<text>", "</text>").into_iter().map(words).collect()
}
