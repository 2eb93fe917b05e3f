//! Reading names, counts and durations as people type them, the same way everywhere.

use std::time::Duration;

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

/// `input` with control characters escaped, so that it can't drive a terminal.
pub fn printable(input: &str) -> String {
    let escape = |c: char| if c.is_control() { c.escape_debug().collect() } else { c.to_string() };
    input.chars().map(escape).collect()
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

/// Reads a whole number such as `800`, `10_000` or `1e6`.
pub fn parse_count(input: &str) -> Result<u64, String> {
    let digits = input.trim().replace('_', "");
    digits
        .parse()
        .ok()
        .or_else(|| digits.parse().ok().and_then(exact_count))
        .ok_or_else(|| format!("`{}` is not a whole number such as 800 or 1e6", excerpt(input)))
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
