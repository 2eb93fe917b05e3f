//! Building a config from the defaults, files and `key=value` settings, as people type them.

use std::{collections::BTreeMap, path::Path};

use oware_arena::text_file;
use oware_core::{Rules, text};
use toml::{Table, Value, de::DeTable};

use super::{Config, FORMAT_VERSION};
use crate::Error;

const DEFAULTS: &str = include_str!("../../../../configs/quick.toml");
/// The defaults that differ for a run of under half a minute, and for one of 20 minutes or more.
const SPRINT: &str = include_str!("../../../../configs/sprint.toml");
const LONG: &str = include_str!("../../../../configs/long.toml");
const MAX_FILE_BYTES: u64 = 1 << 20;

/// The keys, and whole sections, that may change when a run is resumed.
const CHANGEABLE: [&str; 10] = [
    "format_version",
    "time",
    "iterations",
    "threads",
    "device",
    "selfplay.evaluator",
    "selfplay.concurrent_games",
    "cluster",
    "evaluation",
    "output",
];

/// Values by their dotted keys, such as `learner.batch_size`.
type Flat = BTreeMap<String, Value>;

#[derive(Clone, Debug)]
struct Setting {
    key: String,
    value: Value,
    /// Where the user wrote it.
    place: String,
    /// Settings that were given together share a layer.
    layer: usize,
}

/// Settings on top of the defaults. Later ones override earlier ones.
///
/// Nothing fails until [`resolve`](Self::resolve), which reports all problems together.
#[derive(Clone, Debug, Default)]
pub struct Layers {
    settings: Vec<Setting>,
    problems: Vec<String>,
    files: usize,
}

impl Layers {
    /// Adds a TOML file.
    pub fn file(&mut self, path: &Path) -> &mut Self {
        match text_file::read(path, MAX_FILE_BYTES) {
            Ok(contents) => self.text(&path.display().to_string(), &contents),
            Err(error) => self.refuse(error.to_string()),
        }
    }

    /// Adds TOML that came from `source`.
    pub fn text(&mut self, source: &str, contents: &str) -> &mut Self {
        let line_at =
            |offset: usize| 1 + contents.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        // Word processors and chat programs curl quotes, which TOML refuses outside strings.
        let straightened = contents.replace(['\u{201c}', '\u{201d}'], "\"");
        let table = match contents
            .parse::<Table>()
            .or_else(|error| straightened.parse().map_err(|_: toml::de::Error| error))
        {
            Ok(table) => table,
            Err(error) => {
                let line = line_at(error.span().map_or(0, |span| span.start));
                let shown =
                    text::excerpt(contents.lines().nth(line - 1).unwrap_or_default().trim());
                let problem = text::printable(error.message());
                return self.refuse(format!(
                    "{source}, line {line}: `{shown}` is not valid TOML: {problem}"
                ));
            }
        };
        let spans = DeTable::parse_recoverable(contents).0;
        self.files += 1;
        for (key, value) in flatten(table) {
            let place = match locate(spans.get_ref(), &key) {
                Some(offset) => format!("{source}, line {}", line_at(offset)),
                None => source.to_owned(),
            };
            self.settings.push(Setting { key: plain_key(&key), value, place, layer: self.files });
        }
        self
    }

    /// Adds one `key=value`. Text needs no quotes.
    pub fn set(&mut self, assignment: &str) -> &mut Self {
        let place = format!("--set {}", text::excerpt(assignment));
        match assignment.split_once('=') {
            Some((key, value)) => {
                self.add(place, key, value.trim().parse().unwrap_or_else(|_| value.trim().into()))
            }
            None => self
                .refuse(format!("{place}: write it as key=value, such as learner.batch_size=512")),
        }
    }

    /// Adds the value of a command-line flag named after its key.
    pub fn flag(&mut self, key: &str, value: &str) -> &mut Self {
        self.add(format!("--{key}"), key, value.into())
    }

    fn add(&mut self, place: String, key: &str, value: Value) -> &mut Self {
        self.settings.push(Setting { key: plain_key(key), value, place, layer: 0 });
        self
    }

    fn refuse(&mut self, problem: String) -> &mut Self {
        self.problems.push(problem);
        self
    }

    /// These layers, with `top` over them.
    pub(crate) fn under(mut self, top: &Self) -> Self {
        let lift = |setting: &Setting| Setting {
            layer: setting.layer + self.files + 1,
            ..setting.clone()
        };
        let lifted: Vec<_> = top.settings.iter().map(lift).collect();
        self.settings.extend(lifted);
        self.problems.extend_from_slice(&top.problems);
        self.files += top.files + 1;
        self
    }

    /// Whether any layer sets `key`.
    pub(crate) fn mentions(&self, key: &str) -> bool {
        self.settings.iter().any(|setting| setting.key == key)
    }

    /// The config that the layers add up to, or everything that is wrong with them.
    pub fn resolve(&self) -> Result<Config, Error> {
        let (config, mut problems) = self.merge()?;
        for (key, problem) in config.problems() {
            let place = self
                .settings
                .iter()
                .rfind(|setting| setting.key == key)
                .map(|setting| format!("{}: ", setting.place));
            problems.push(format!("{}{key} {problem}", place.unwrap_or_default()));
        }
        if problems.is_empty() { Ok(config) } else { Err(Error::Config(problems)) }
    }

    /// The defaults that suit the time budget.
    fn defaults(&self) -> Flat {
        let read = |file: &str| flatten(file.parse().expect("a test parses the defaults"));
        let budget = self
            .settings
            .iter()
            .rfind(|setting| matches!(setting.key.as_str(), "time" | "iterations"));
        let time = budget
            .filter(|setting| setting.key == "time")
            .and_then(|setting| text::parse_duration(&written(&setting.value)).ok());
        let changes = match time.map(|time| time.as_secs()) {
            Some(..30) => SPRINT,
            Some(1200..) => LONG,
            _ => "",
        };
        read(DEFAULTS).into_iter().chain(read(changes)).collect()
    }

    /// The values that could be read, unchecked, and what was wrong with the others.
    pub(crate) fn merge(&self) -> Result<(Config, Vec<String>), Error> {
        let mut values = self.defaults();
        let mut examples = values.clone();
        examples.insert("iterations".into(), 1.into());
        let (mut problems, mut budget) = (self.problems.clone(), None::<&Setting>);
        for setting in &self.settings {
            let Setting { key, value, place, layer } = setting;
            let typed = match examples.get(key) {
                Some(example) => {
                    coerce(key, value, example).map_err(|problem| format!("{key}: {problem}"))
                }
                None => Err(unknown_key(key, &examples)),
            };
            match typed {
                Ok(Value::Integer(version))
                    if key == "format_version" && version > FORMAT_VERSION.into() =>
                {
                    let problem = format!(
                        "{place}: format version {version} is from a newer oware: upgrade to use it"
                    );
                    return Err(Error::Config(vec![problem]));
                }
                Ok(typed) => drop(values.insert(key.clone(), typed)),
                Err(problem) => {
                    problems.push(format!("{place}: {problem}"));
                    continue;
                }
            }
            if key == "time" || key == "iterations" {
                values.remove(if key == "time" { "iterations" } else { "time" });
                if let Some(rival) =
                    budget.replace(setting).filter(|last| last.layer == *layer && last.key != *key)
                {
                    problems.push(format!(
                        "{} and {place}: give either time or iterations, not both",
                        rival.place
                    ));
                }
            }
        }
        let config: Config =
            nest(values).try_into().map_err(|error| Error::Config(vec![error.to_string()]))?;
        Ok((config, problems))
    }
}

impl Config {
    /// Refuses every difference from `original` that would make this a different run.
    pub(crate) fn check_resumes(&self, original: &Self) -> Result<(), Error> {
        let [now, before] =
            [self, original].map(|config| flatten(Table::try_from(config).unwrap_or_default()));
        let is_fixed = |key: &str| {
            let section = key.split('.').next().unwrap_or(key);
            !CHANGEABLE.contains(&key) && !CHANGEABLE.contains(&section)
        };
        let problems: Vec<String> = (before.iter())
            .filter_map(|(key, old)| Some((key, old, now.get(key).filter(|&new| new != old && is_fixed(key))?)))
            .map(|(key, old, new)| {
                format!("{key} can't change on resume, from {old} to {new}: leave it out, or start a new run with --init")
            })
            .collect();
        if problems.is_empty() { Ok(()) } else { Err(Error::Config(problems)) }
    }
}

fn plain_key(key: &str) -> String {
    text::keyword(key).replace('-', "_")
}

fn flatten(table: Table) -> Flat {
    let mut flat = Flat::new();
    for (name, value) in table {
        match value {
            Value::Table(section) => flat
                .extend(section.into_iter().map(|(key, value)| (format!("{name}.{key}"), value))),
            value => drop(flat.insert(name, value)),
        }
    }
    flat
}

fn nest(flat: Flat) -> Value {
    let mut root = Table::new();
    for (key, value) in flat {
        let Some((section, key)) = key.split_once('.') else {
            root.insert(key, value);
            continue;
        };
        if let Value::Table(section) = root.entry(section).or_insert_with(|| Table::new().into()) {
            section.insert(key.to_owned(), value);
        }
    }
    root.into()
}

/// Where a dotted key starts in the file.
fn locate(root: &DeTable, key: &str) -> Option<usize> {
    let (table, key) = match key.split_once('.') {
        Some((section, key)) => (root.get(section)?.get_ref().as_table()?, key),
        None => (root, key),
    };
    Some(table.get_key_value(key)?.0.span().start)
}

fn unknown_key(key: &str, known: &Flat) -> String {
    let leaf = |key: &str| key.rsplit('.').next().unwrap_or_default().to_owned();
    let keys: Vec<&str> = known.keys().map(String::as_str).collect();
    let by_leaf = |wanted: &str| keys.iter().copied().rfind(|known| leaf(known) == wanted);
    let leaves: Vec<String> = keys.iter().map(|key| leaf(key)).collect();
    let near_leaf = || {
        by_leaf(text::nearest(&leaf(key), &leaves.iter().map(String::as_str).collect::<Vec<_>>())?)
    };
    let same_leaf: Vec<&str> =
        keys.iter().copied().filter(|known| leaf(known) == leaf(key)).collect();
    let guess = text::nearest(key, &same_leaf).or(same_leaf.last().copied());
    let guess = guess
        .or_else(|| text::nearest(key, &keys).filter(|_| key.contains('.')))
        .or_else(near_leaf);
    match guess {
        Some(guess) => format!("unknown key `{}`: did you mean `{guess}`?", text::excerpt(key)),
        None => format!(
            "unknown key `{}`: `oware train --print-config` lists them all",
            text::excerpt(key)
        ),
    }
}

/// `value` as text, without quotes.
fn written(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// `value` in the type of `example`, if it means one.
fn coerce(key: &str, value: &Value, example: &Value) -> Result<Value, String> {
    let written = written(value);
    let count = |text: &str| {
        let count = i64::try_from(text::parse_count(text)?);
        count
            .map(Value::from)
            .map_err(|_| format!("{} is past the limit of {}", text::excerpt(text), i64::MAX))
    };
    match (key, example) {
        ("rules", _) => written
            .parse::<Rules>()
            .map(|rules| rules.name().into())
            .map_err(|error| error.to_string()),
        ("time", _) => {
            text::parse_duration(&written).map(|time| text::format_duration(time).into())
        }
        ("device" | "selfplay.evaluator", _) => Ok(text::keyword(&written).into()),
        (_, Value::Integer(_)) => count(&written),
        (_, Value::Float(_)) => {
            let number = written.trim().parse::<f64>();
            number.map(Value::from).map_err(|_| {
                format!("`{}` is not a number such as {example}", text::excerpt(&written))
            })
        }
        (_, Value::Array(_)) => {
            let items = written.split([',', '[', ']', ' ']).filter(|item| !item.is_empty());
            items.map(count).collect::<Result<Vec<_>, _>>().map(Value::from)
        }
        _ => Ok(written.into()),
    }
}
