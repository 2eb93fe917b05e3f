//! Building a config from the defaults, files and `key=value` settings, as people type them.

use std::path::Path;

use oware_core::text;
use oware_host::text_file;
use toml::{Table, Value, de::DeTable};

use super::{
    Config, FORMAT_VERSION, Length, MAX_FILE_BYTES,
    presets::{self, Preset},
    values::{Flat, coerce, flatten, locate, nest, plain_key, unknown_key},
};
use crate::Error;

/// Many times what a config has. A file with more is something else.
const MAX_KEYS: usize = 1000;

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
    /// Adds the TOML file at `source`, or if there is none, the shipped config of that name.
    pub fn config(&mut self, source: &Path) -> &mut Self {
        let name = text::keyword(&source.to_string_lossy());
        match presets::shipped(&name) {
            _ if source.is_file() => self.file(source),
            Some(contents) => self.text(&format!("{name}.toml"), contents),
            None if source.exists() || name.contains(['.', '/', '\\']) => self.file(source),
            None => self.refuse(text::unknown(
                "config",
                &name,
                &oware_configs::FILES.map(|file| file.0),
            )),
        }
    }

    /// Adds a TOML file.
    pub fn file(&mut self, path: &Path) -> &mut Self {
        match text_file::read(path, MAX_FILE_BYTES) {
            Ok(contents) => self.text(&path.display().to_string(), &contents),
            Err(cause) => self.refuse(format!("can't read {}: {cause}", path.display())),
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
        // Counted first, since each key gets a copy of its section's name.
        let keys: usize = table.values().map(|value| value.as_table().map_or(1, Table::len)).sum();
        if keys > MAX_KEYS {
            return self
                .refuse(format!("{source} has {keys} keys, and a config has at most {MAX_KEYS}"));
        }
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
        let place = format!("`{}`", text::excerpt(assignment));
        match assignment.split_once('=') {
            Some((key, value)) => {
                self.add(place, key, value.trim().parse().unwrap_or_else(|_| value.trim().into()))
            }
            None => self
                .refuse(format!("{place}: write it as key=value, such as learner.batch_size=512")),
        }
    }

    /// Adds a key with `value` just as it is, which is not read as TOML.
    pub fn value(&mut self, key: &str, value: &str) -> &mut Self {
        self.add(format!("`{key}={}`", text::excerpt(value)), key, value.into())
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
    pub fn under(mut self, top: &Self) -> Self {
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
    pub fn mentions(&self, key: &str) -> bool {
        self.settings.iter().any(|setting| setting.key == key)
    }

    /// The config that the layers add up to, or everything that is wrong with them.
    pub fn resolve(&self) -> Result<Config, Error> {
        let (mut config, mut problems) = self.merge(self.preset().defaults().values())?;
        let Config { selfplay, learner, .. } = &mut config;
        if selfplay.final_simulations > 0 {
            self.keep_order(
                ("selfplay.simulations", &mut selfplay.simulations),
                ("selfplay.final_simulations", &mut selfplay.final_simulations),
            );
        }
        self.keep_order(
            ("learner.final_learning_rate", &mut learner.final_learning_rate),
            ("learner.learning_rate", &mut learner.learning_rate),
        );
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

    /// Moves the end of a schedule that is only a default, if the other end has been set past it.
    fn keep_order<T: Copy + PartialOrd>(&self, low: (&str, &mut T), high: (&str, &mut T)) {
        match (*low.1 > *high.1, self.mentions(low.0), self.mentions(high.0)) {
            (true, true, false) => *high.1 = *low.1,
            (true, false, true) => *low.1 = *high.1,
            _ => {}
        }
    }

    /// The defaults that were asked for, or else those that suit the budget.
    pub(super) fn preset(&self) -> Preset {
        let last = |keys: &[&str]| {
            let Setting { key, value, .. } =
                self.settings.iter().rfind(|setting| keys.contains(&setting.key.as_str()))?;
            Some((key.clone(), coerce(key, value, &1.into()).ok()?))
        };
        let budget = || Table::from_iter(last(&Length::KEYS)).try_into().ok();
        let asked = last(&["preset"]).and_then(|(_, name)| name.try_into().ok());
        asked.unwrap_or_else(|| Preset::suiting(budget()))
    }

    /// `values` with those that could be read over them, unchecked, and what was wrong with the others.
    pub(super) fn merge(&self, mut values: Flat) -> Result<(Config, Vec<String>), Error> {
        let mut examples = values.clone();
        examples.extend(Length::KEYS.map(|key| (key.into(), 1.into())));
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
            if Length::KEYS.contains(&key.as_str()) {
                values.retain(|other, _| other == key || !Length::KEYS.contains(&other.as_str()));
                if let Some(rival) =
                    budget.replace(setting).filter(|last| last.layer == *layer && last.key != *key)
                {
                    problems.push(format!(
                        "{} and {place}: give either {} or {key}, not both",
                        rival.place, rival.key
                    ));
                }
            }
        }
        let config =
            nest(values).try_into().map_err(|error| Error::Config(vec![error.to_string()]))?;
        Ok((config, problems))
    }
}
