//! Settings as dotted keys and TOML values.

use std::collections::BTreeMap;

use oware_core::{Rules, SeedsPerPit, text};
use toml::{Table, Value, de::DeTable};

use super::{Config, presets::PRESET_NAMES, sections::DEVICE_NAMES};

/// Values by their dotted keys, such as `learner.batch_size`.
pub type Flat = BTreeMap<String, Value>;

impl Config {
    pub(super) fn values(&self) -> Flat {
        flatten(Table::try_from(self).unwrap_or_default())
    }

    /// Every setting as text, by its dotted key.
    pub fn settings(&self) -> BTreeMap<String, String> {
        self.values().into_iter().map(|(key, value)| (key, written(&value))).collect()
    }
}

/// TOML has no null, so a config gives no path as an empty one.
pub mod optional_path {
    use std::path::PathBuf;

    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(path: &Option<PathBuf>, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&path.clone().unwrap_or_default().to_string_lossy())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<PathBuf>, D::Error> {
        Ok(Some(PathBuf::deserialize(from)?).filter(|path| !path.as_os_str().is_empty()))
    }
}

pub fn plain_key(key: &str) -> String {
    text::keyword(key).replace('-', "_")
}

pub fn flatten(table: Table) -> Flat {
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

pub fn nest(flat: Flat) -> Value {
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
pub fn locate(root: &DeTable, key: &str) -> Option<usize> {
    let (table, key) = match key.split_once('.') {
        Some((section, key)) => (root.get(section)?.get_ref().as_table()?, key),
        None => (root, key),
    };
    Some(table.get_key_value(key)?.0.span().start)
}

pub fn unknown_key(key: &str, known: &Flat) -> String {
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
    let hint = guess.map(|guess| format!(": did you mean `{guess}`?")).unwrap_or_default();
    format!("unknown key `{}`{hint}", text::excerpt(key))
}

/// `value` as text, without quotes.
pub fn written(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// `value` in the type of `example`, if it means one.
pub fn coerce(key: &str, value: &Value, example: &Value) -> Result<Value, String> {
    let written = written(value);
    let count = |text: &str| {
        let count = i64::try_from(text::parse_count(text)?);
        count
            .map(Value::from)
            .map_err(|_| format!("{} is past the limit of {}", text::excerpt(text), i64::MAX))
    };
    let one_of = |kind: &str, names: &[&str]| match text::keyword(&written) {
        name if names.contains(&name.as_str()) => Ok(name.into()),
        name => Err(text::unknown(kind, &name, names)),
    };
    match (key, example) {
        ("seeds_per_pit", _) => written
            .parse::<SeedsPerPit>()
            .map(|size| size.get().into())
            .map_err(|error| error.to_string()),
        ("rules", _) => written
            .parse::<Rules>()
            .map(|rules| rules.name().into())
            .map_err(|error| error.to_string()),
        ("time", _) => {
            text::parse_duration(&written).map(|time| text::format_duration(time).into())
        }
        ("preset", _) => one_of("preset", &PRESET_NAMES),
        ("selfplay.policy_target", _) => one_of("policy target", &["values", "visits"]),
        ("device", _) => one_of("device", &DEVICE_NAMES),
        ("selfplay.evaluator", _) => one_of("evaluator", &["fast", "batched"]),
        (_, Value::Boolean(_)) => text::parse_flag(&written).map(Value::from),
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
