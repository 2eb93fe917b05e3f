//! Reading names, counts and durations as people type them, the same way everywhere.

use std::{fmt::Display, ops::RangeInclusive, time::Duration};

/// The longest duration accepted anywhere: a year.
pub const MAX_DURATION: Duration = Duration::from_secs(365 * 24 * 3600);

/// A name in its plain spelling: trimmed, lower case, and with dashes between words.
pub fn keyword(name: &str) -> String {
    name.trim().to_lowercase().replace(['_', ' '], "-")
}

/// User input made safe to show in a message: short, and with control characters escaped.
pub fn excerpt(input: &str) -> String {
    const SHOWN: usize = 60;
    let mut shown = printable(&input.chars().take(SHOWN).collect::<String>());
    if input.chars().nth(SHOWN).is_some() {
        shown.push_str("...");
    }
    shown
}

/// `input` with every character that is not [printable](is_printable) escaped.
pub fn printable(input: &str) -> String {
    let mut shown = String::with_capacity(input.len());
    for c in input.chars() {
        if is_printable(c) { shown.push(c) } else { shown.extend(c.escape_debug()) }
    }
    shown
}

/// Whether `c` is mere text: it can't drive a terminal, reorder a line or break XML.
pub fn is_printable(c: char) -> bool {
    !(c.is_control()
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}'))
}

/// `word` as it must be typed in a shell.
pub fn shell_word(word: &str) -> String {
    if word.chars().all(is_printable) {
        return shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into);
    }
    let escaped = word.bytes().map(|byte| match byte {
        b' '..=b'~' if !b"'\\".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("$'{}'", String::from_iter(escaped))
}

/// The candidate that `name` was most likely meant to be, if any is close.
pub fn nearest<'a>(name: &str, candidates: &[&'a str]) -> Option<&'a str> {
    let name = excerpt(name).to_lowercase();
    candidates
        .iter()
        .map(|&candidate| (strsim::jaro_winkler(&name, candidate), candidate))
        .filter(|&(likeness, _)| likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// The message for a `name` that is none of the `valid` ones of its `kind`.
pub fn unknown(kind: &str, name: &str, valid: &[&str]) -> String {
    let guess = nearest(name, valid).map_or(".".into(), |near| format!(": did you mean `{near}`?"));
    format!("unknown {kind} `{}`{guess} Choose from {}", excerpt(name), valid.join(", "))
}

/// Reads `true` or `false`, and the usual other words for them.
pub fn parse_flag(typed: &str) -> Result<bool, String> {
    match keyword(typed).as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err(format!("must be true or false, not `{}`", excerpt(typed))),
    }
}

/// Reads a whole number such as `800`, `10_000` or `1e6`.
pub fn parse_count(input: &str) -> Result<u64, String> {
    let digits = input.trim().replace('_', "");
    digits
        .parse()
        .ok()
        .or_else(|| digits.parse().ok().and_then(exact_count))
        .ok_or_else(|| format!("`{}` is not a whole number such as 800 or 1e6", excerpt(input)))
}

/// Refuses a `value` that is outside `range`, or is not a number, in words that follow its name.
pub fn check_range<T: PartialOrd + Display>(
    value: &T,
    range: RangeInclusive<T>,
) -> Result<(), String> {
    if range.contains(value) {
        Ok(())
    } else {
        Err(format!("must be from {} to {}, not {value}", range.start(), range.end()))
    }
}

/// `number` as an integer, if it is one exactly.
pub fn exact_count(number: f64) -> Option<u64> {
    const LARGEST_EXACT: f64 = (1u64 << 53) as f64;
    ((0.0..=LARGEST_EXACT).contains(&number) && number.fract() == 0.0).then_some(number as u64)
}

/// Reads a duration such as `50ms`, `90s`, `1.5h` or `1h30m`.
pub fn parse_duration(input: &str) -> Result<Duration, String> {
    let shown = excerpt(input);
    // Lower case, because humantime would read `2M` as two months.
    match humantime::parse_duration(&input.trim().to_lowercase()) {
        Ok(time) if time.is_zero() => Err(format!("the time `{shown}` must be above zero")),
        Ok(time) if time <= MAX_DURATION => Ok(time),
        Ok(_) => Err(format!("the time `{shown}` is past the limit of 365 days")),
        Err(_) => Err(format!("`{shown}` is not a time with a unit, such as 50ms, 90s or 1h30m")),
    }
}

/// Writes a duration so that [`parse_duration`] reads it back exactly.
pub fn format_duration(time: Duration) -> String {
    humantime::format_duration(time).to_string().replace(' ', "")
}

/// A count to three figures, such as `12.3k`.
pub fn compact(count: f64) -> String {
    let (scaled, unit) = match count {
        1e9.. => (count / 1e9, "G"),
        1e6.. => (count / 1e6, "M"),
        1e3.. => (count / 1e3, "k"),
        _ => return format!("{count:.0}"),
    };
    format!("{scaled:.*}{unit}", usize::from(scaled < 100.0) + usize::from(scaled < 10.0))
}
