//! Which runs are seeds of one experiment, and what runs and groups are called.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

use oware_core::text;
use oware_run::{Length, Metrics, Run};

use crate::XAxis;

/// The keys, and whole sections, that can't change what is learned from a given number of samples.
const INCIDENTAL: [&str; 4] = ["format_version", "preset", "evaluation", "output"];
/// Nor can these, but they change what is learned in a given time.
const OF_SPEED: [&str; 2] = ["threads", "selfplay.concurrent_games"];
/// A group's name lists every setting that differs, up to this many.
const MAX_KEYS_IN_NAME: usize = 3;

pub struct NamedRun {
    pub name: String,
    pub run: Run,
    /// Its config as text, by dotted key.
    pub settings: BTreeMap<String, String>,
    /// Its first weights' strength, as a line that has no samples.
    start: Option<Metrics>,
    /// Whether its speed shows in the charts.
    is_timed: bool,
}

impl NamedRun {
    /// The lines of its log, after one for its start if that was measured.
    pub fn entries(&self) -> impl Iterator<Item = &Metrics> + Clone {
        self.start.iter().chain(&self.run.metrics)
    }

    /// Whether `key` makes it another experiment, and not another seed of one.
    pub fn is_shaped_by(&self, key: &str) -> bool {
        if self.run.logged.is_some() {
            return key != "seed";
        }
        let section = key.split('.').next().unwrap_or(key);
        key != "seed"
            && !INCIDENTAL.contains(&section)
            && (self.is_timed || !OF_SPEED.contains(&key))
    }
}

fn start(run: &Run) -> Option<Metrics> {
    let first = run.metrics.first()?;
    let start = first.start.clone()?;
    let (strength, rating) = (start.strength, start.rating);
    Some(Metrics {
        seconds: 0.0,
        games: 0,
        samples: 0,
        flops: None,
        strength,
        rating,
        ..first.clone()
    })
}

/// Runs that are drawn as one line.
pub struct Group {
    pub name: String,
    /// Indices into the report's runs.
    pub members: Vec<usize>,
}

/// Names each run by the shortest end of its path that no other has. A run given twice counts once.
pub fn name_runs(mut runs: Vec<Run>, x: XAxis) -> Vec<NamedRun> {
    let real = |run: &Run| run.folder.canonicalize().unwrap_or_else(|_| run.folder.clone());
    let mut seen = BTreeSet::new();
    runs.retain(|run| seen.insert(real(run)));
    // A link keeps the name that it was given by, but `..` is no name.
    let full = |run: &Run| run.folder.file_name().map_or_else(|| real(run), |_| run.folder.clone());
    let paths = Vec::from_iter(runs.iter().map(full));
    let name = |path: &PathBuf| {
        let parts = Vec::from_iter(path.components());
        let mut ends = (0..parts.len()).rev().map(|start| PathBuf::from_iter(&parts[start..]));
        let own = ends.find(|end| paths.iter().filter(|other| other.ends_with(end)).count() == 1);
        text::printable(&own.as_ref().unwrap_or(path).to_string_lossy())
    };
    paths
        .iter()
        .zip(runs)
        .map(|(path, run)| NamedRun {
            name: name(path),
            settings: run.settings(),
            start: start(&run),
            is_timed: x == XAxis::Seconds || matches!(run.config.length, Length::Time(_)),
            run,
        })
        .collect()
}

/// Gathers the runs that differ only by seed, in the order of their first members.
pub fn group(runs: &[NamedRun]) -> Vec<Group> {
    let settings = |index: usize, counts: fn(&NamedRun, &str) -> bool| {
        let all = runs[index].settings.iter();
        Vec::from_iter(all.filter(|(key, _)| *key != "seed" && counts(&runs[index], key)))
    };
    let repeats_a_seed = |members: &[usize]| {
        let seeds = BTreeSet::from_iter(members.iter().map(|&index| runs[index].run.config.seed));
        seeds.len() < members.len()
    };
    // One seed twice is no new sample: those runs are there to compare something else, such as threads.
    let mut sets =
        split(&Vec::from_iter(0..runs.len()), |index| settings(index, NamedRun::is_shaped_by));
    sets = split_where(sets, repeats_a_seed, |index| settings(index, |_, _| true));
    sets = split_where(sets, repeats_a_seed, |index| index);
    sets.sort();

    let mut names = Vec::from_iter(sets.iter().map(|members| list_names(runs, members)));
    // The trainer and another learner share no setting that could tell them apart.
    let is_mixed =
        runs.iter().any(|named| named.run.logged.is_some() != runs[0].run.logged.is_some());
    if !is_mixed && sets.iter().any(|members| members.len() > 1) {
        let by_settings = names_by_settings(runs, &sets);
        for (name, wanted) in names.iter_mut().zip(&by_settings) {
            if !wanted.is_empty()
                && by_settings.iter().filter(|&other| other == wanted).count() == 1
            {
                name.clone_from(wanted);
            }
        }
    }
    names.into_iter().zip(sets).map(|(name, members)| Group { name, members }).collect()
}

pub fn split<K: PartialEq>(members: &[usize], key: impl Fn(usize) -> K) -> Vec<Vec<usize>> {
    let mut sets: Vec<(K, Vec<usize>)> = Vec::new();
    for &member in members {
        let own = key(member);
        match sets.iter_mut().find(|(shared, _)| *shared == own) {
            Some((_, set)) => set.push(member),
            None => sets.push((own, vec![member])),
        }
    }
    sets.into_iter().map(|(_, set)| set).collect()
}

fn split_where<K: PartialEq>(
    sets: Vec<Vec<usize>>,
    must_split: impl Fn(&[usize]) -> bool,
    key: impl Fn(usize) -> K,
) -> Vec<Vec<usize>> {
    let refine = |set: Vec<usize>| if must_split(&set) { split(&set, &key) } else { vec![set] };
    sets.into_iter().flat_map(refine).collect()
}

fn list_names(runs: &[NamedRun], members: &[usize]) -> String {
    match Vec::from_iter(members.iter().map(|&index| runs[index].name.as_str()))[..] {
        [first, _, _, .., last] => format!("{first} … {last}"),
        ref few => few.join(", "),
    }
}

/// What tells each set from the others, such as `learner.batch_size=256`.
fn names_by_settings(runs: &[NamedRun], sets: &[Vec<usize>]) -> Vec<String> {
    let shapes_learning = |key: &str| runs.iter().any(|named| named.is_shaped_by(key));
    let value = |run: usize, key: &str| runs[run].settings.get(key);
    let kinds = |keys: &[&str]| {
        let values = |set: &Vec<usize>| Vec::from_iter(keys.iter().map(|key| value(set[0], key)));
        BTreeSet::from_iter(sets.iter().map(values)).len()
    };
    let holds_in_each_set = |key: &str| {
        sets.iter().all(|set| set.iter().all(|&run| value(run, key) == value(set[0], key)))
    };
    let all = BTreeSet::from_iter(runs.iter().flat_map(|named| named.settings.keys()));
    let mut differing = Vec::from_iter(all.into_iter().map(String::as_str));
    differing.retain(|&key| key != "seed" && kinds(&[key]) > 1 && holds_in_each_set(key));
    // A budget comes first, since it chooses the defaults of the sections.
    differing.sort_by_key(|key| (!shapes_learning(key), key.contains('.')));

    let learning = differing.iter().filter(|key| shapes_learning(key)).count();
    let mut keys = differing[..if learning <= MAX_KEYS_IN_NAME { learning } else { 0 }].to_vec();
    for &key in &differing {
        if kinds(&[&keys[..], &[key]].concat()) > kinds(&keys) {
            keys.push(key);
        }
    }
    let is_partial = differing[..learning].iter().any(|key| !keys.contains(key));
    let name = |set: &Vec<usize>| {
        let pair = |key: &&str| Some(format!("{key}={}", value(set[0], key)?));
        let pairs = Vec::from_iter(keys.iter().filter_map(pair)).join(", ");
        text::printable(&pairs) + if is_partial && !pairs.is_empty() { ", …" } else { "" }
    };
    sets.iter().map(name).collect()
}
