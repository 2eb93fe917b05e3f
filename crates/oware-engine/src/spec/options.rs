//! The part of a spec after its colon.

use std::{ops::RangeInclusive, time::Duration};

use oware_core::text;

/// A key that ends in this stands for a family of keys, such as `option.Hash`.
const ANY_NAME: &str = "NAME";

/// The `key=value` pairs of a spec.
pub struct Options(Vec<(String, String)>);

impl Options {
    pub fn parse(mut rest: &str, kind: &str, keys: &[&str]) -> Result<Self, String> {
        let mut pairs: Vec<(String, String)> = Vec::new();
        while !rest.trim().is_empty() {
            let Some((key, after)) = rest.split_once('=').filter(|(key, _)| !key.contains(','))
            else {
                return Err(format!(
                    "`{}` is not key=value with a key out of {}; a value that holds a comma goes in double quotes",
                    text::excerpt(rest),
                    keys.join(", ")
                ));
            };
            // What follows a family's prefix keeps its spelling.
            let is_of_family = |known: &&str| {
                let name =
                    known.strip_suffix(ANY_NAME).and_then(|prefix| key.trim().strip_prefix(prefix));
                name.is_some_and(|name| !name.is_empty())
            };
            let is_of_family = keys.iter().any(is_of_family);
            let key = if is_of_family { key.trim().to_owned() } else { text::keyword(key) };
            if !is_of_family && !keys.contains(&key.as_str()) {
                return Err(text::unknown(&format!("{kind} option"), &key, keys));
            }
            if pairs.iter().any(|(known, _)| *known == key) {
                return Err(format!("`{key}` is given twice"));
            }
            let value;
            (value, rest) = Self::split_value(after.trim_start())?;
            if value.is_empty() {
                return Err(format!("`{key}` has no value"));
            }
            pairs.push((key, value));
        }
        Ok(Self(pairs))
    }

    /// The value at the start of `text`, and what follows its comma.
    fn split_value(text: &str) -> Result<(String, &str), String> {
        let Some(mut rest) = text.strip_prefix('"') else {
            let (value, rest) = text.split_once(',').unwrap_or((text, ""));
            return Ok((value.trim_end().to_owned(), rest));
        };
        let mut value = String::new();
        loop {
            let (part, after) = rest.split_once('"').ok_or("a double quote is not closed")?;
            value.push_str(part);
            match after.strip_prefix('"') {
                Some(more) => rest = more,
                None if after.trim().is_empty() => return Ok((value, "")),
                None => {
                    let next = after.trim_start().strip_prefix(',');
                    return Ok((value, next.ok_or("a comma must follow a closing quote; write a quote inside quotes twice")?));
                }
            }
            value.push('"');
        }
    }

    pub fn take(&mut self, key: &str) -> Option<String> {
        let index = self.0.iter().position(|(known, _)| known == key)?;
        Some(self.0.remove(index).1)
    }

    pub fn duration(&mut self, key: &str) -> Result<Option<Duration>, String> {
        self.take(key).as_deref().map(text::parse_duration).transpose()
    }

    pub fn number(&mut self, key: &str, range: RangeInclusive<f32>) -> Result<Option<f32>, String> {
        let read = |value: String| {
            let number = value
                .parse()
                .map_err(|_| format!("must be a number, not `{}`", text::excerpt(&value)))?;
            text::check_range(&number, range).map(|()| number)
        };
        self.take(key).map(read).transpose().map_err(|problem| format!("{key} {problem}"))
    }

    /// A number up to `most`, or a flag that stands for `usual` or for none.
    pub fn amount(&mut self, key: &str, usual: f32, most: f32) -> Result<Option<f32>, String> {
        let is_word = |(known, value): &(String, String)| {
            known == key && value.parse::<f32>().is_err() && text::parse_flag(value).is_ok()
        };
        if self.0.iter().any(is_word) {
            return Ok(self.flag(key)?.map(|is_on| if is_on { usual } else { 0.0 }));
        }
        self.number(key, 0.0..=most)
    }

    /// A count of megabytes, which may say its unit.
    pub fn megabytes(&mut self, key: &str, most: u64) -> Result<Option<u64>, String> {
        for (_, value) in self.0.iter_mut().filter(|(known, _)| known == key) {
            *value = value.to_lowercase().trim_end_matches("mb").trim_end().to_owned();
        }
        self.count(key, 1, most)
    }

    pub fn flag(&mut self, key: &str) -> Result<Option<bool>, String> {
        let flag = self.take(key).as_deref().map(text::parse_flag).transpose();
        flag.map_err(|problem| format!("{key} {problem}"))
    }

    /// Takes every key of a family, each without its `prefix`.
    pub fn take_family(&mut self, prefix: &str) -> Vec<(String, String)> {
        let members = self.0.extract_if(.., |(key, _)| key.starts_with(prefix));
        members.map(|(key, value)| (key[prefix.len()..].to_owned(), value)).collect()
    }

    pub fn count(&mut self, key: &str, min: u64, max: u64) -> Result<Option<u64>, String> {
        let count = self.take(key).as_deref().map(text::parse_count).transpose()?;
        let checked = count.iter().try_for_each(|count| text::check_range(count, min..=max));
        checked.map(|()| count).map_err(|problem| format!("{key} {problem}"))
    }
}

/// `value` as the grammar needs it. Within quotes, a quote is written twice.
pub fn quote(value: &str) -> String {
    if value.contains(',') || value.starts_with('"') || value.trim() != value {
        format!("\"{}\"", value.replace('"', "\"\""))
    } else {
        value.to_owned()
    }
}
