//! Figures as a person reads them.

use std::{collections::BTreeSet, time::SystemTime};

/// A count with commas between its thousands.
pub fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// How a network searched. One that keeps its tree between moves is another, stronger player.
pub fn search(simulations: u64, reuse: bool) -> String {
    format!("{} simulations, reuse={reuse}", grouped(simulations))
}

/// A rating, to the nearest point.
pub fn elo(rating: f64) -> String {
    format!("{:.0}", rating.round() + 0.0)
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// A tick's label, such as `0.25` or `1.5M`.
pub fn compact(value: f64) -> String {
    let (scaled, unit) = match value {
        1e9.. => (value / 1e9, "B"),
        1e6.. => (value / 1e6, "M"),
        1e3.. => (value / 1e3, "k"),
        _ => (value, ""),
    };
    format!("{}{unit}", (scaled * 1e4).round() / 1e4 + 0.0)
}

/// A setting's value as a short label, such as `256-32` or `1.5M`.
pub fn setting(value: &str) -> String {
    match value.parse::<u64>() {
        Ok(count @ 10_000..) => compact(count as f64),
        _ => value.trim_matches(['[', ']']).replace(", ", "-"),
    }
}

/// A time in its two largest units at most, such as `0.8 s` or `26 h 13 min`.
pub fn duration(seconds: f64) -> String {
    let two = |count: u64, large: &str, small: &str| match (count / 60, count % 60) {
        (whole, 0) => format!("{whole} {large}"),
        (whole, rest) => format!("{whole} {large} {rest} {small}"),
    };
    match seconds {
        ..0.095 => format!("{seconds:.2} s"),
        ..9.95 => format!("{seconds:.1} s"),
        ..59.5 => format!("{seconds:.0} s"),
        ..3599.5 => two(seconds.round() as u64, "min", "s"),
        _ => two((seconds / 60.0).round() as u64, "h", "min"),
    }
}

/// A moment, in this machine's time zone.
pub fn date(time: SystemTime) -> Option<String> {
    let time = jiff::ZonedDateTime::try_from(time).ok()?;
    Some(time.strftime("%Y-%m-%d %H:%M %Z").to_string())
}

/// The one value of `counts`, or their least and greatest.
pub fn span(counts: impl IntoIterator<Item = u64>) -> String {
    match Vec::from_iter(BTreeSet::from_iter(counts))[..] {
        [] => String::new(),
        [only] => grouped(only),
        [least, .., most] => format!("{} to {}", grouped(least), grouped(most)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_has_two_units_at_most() {
        let shown = [0.8, 16.2, 59.7, 150.0, 3599.9, 94_354.0].map(duration);
        assert_eq!(shown, ["0.8 s", "16 s", "1 min", "2 min 30 s", "1 h", "26 h 13 min"]);
    }
}
