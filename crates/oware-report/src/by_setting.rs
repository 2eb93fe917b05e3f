//! The charts of a sweep: the rating that runs ended with, against a setting in which they differ.

use std::collections::BTreeSet;

use crate::{
    chart::{Chart, Horizontal, Scale, Series, Style},
    curve::Point,
    figure::Figure,
    groups::{self, NamedRun},
    overlay::Overlay,
    strength, words,
};

/// Runs that differ in more settings than this are no sweep.
const MAX_KEYS: usize = 3;

/// A finished run.
struct Ending<'a> {
    named: &'a NamedRun,
    elo: f64,
    interval: [f64; 2],
}

impl Ending<'_> {
    fn value(&self, key: &str) -> &str {
        self.named.settings.get(key).map_or("", String::as_str)
    }
}

/// A chart for each setting in which some runs differ alone. The others that differ each get a line.
pub fn ratings(overlay: &Overlay) -> Vec<Figure> {
    let finished = overlay.runs.iter().filter(|named| named.run.progress() >= 1.0);
    let endings = Vec::from_iter(finished.filter_map(|named| {
        let (elo, interval) = strength::latest_rating(&named.run)?;
        Some(Ending { named, elo, interval })
    }));
    let differs = |key: &str| endings.iter().any(|one| one.value(key) != endings[0].value(key));
    let shaping = endings.iter().flat_map(|Ending { named, .. }| {
        named.settings.keys().map(String::as_str).filter(|key| named.is_shaped_by(key))
    });
    let mut keys = Vec::from_iter(BTreeSet::from_iter(shaping));
    // One end of a schedule may have pushed the other along.
    keys.retain(|key| {
        differs(key) && !(key.contains("final_") && differs(&key.replace("final_", "")))
    });
    if keys.len() > MAX_KEYS || differs("rules") || differs("evaluation.simulations") {
        return Vec::new();
    }
    keys.iter().filter_map(|key| figure(overlay, &endings, key, &keys)).collect()
}

fn figure(overlay: &Overlay, endings: &[Ending], key: &str, keys: &[&str]) -> Option<Figure> {
    let mut values = Vec::from_iter(BTreeSet::from_iter(endings.iter().map(|one| one.value(key))));
    values.sort_by(|a, b| numbers(a).partial_cmp(&numbers(b)).unwrap_or(a.cmp(b)));
    let others = |index: usize| {
        let others = keys.iter().filter(|&&other| other != key);
        Vec::from_iter(others.map(|other| format!("{other}={}", endings[index].value(other))))
            .join(", ")
    };
    let lines = groups::split(&Vec::from_iter(0..endings.len()), others);
    let series = |(index, members): (usize, &Vec<usize>)| {
        let with = |value: &&str| {
            Vec::from_iter(
                members.iter().map(|&at| &endings[at]).filter(|one| one.value(key) == *value),
            )
        };
        let columns = Vec::from_iter(values.iter().map(with));
        let points =
            (0..).zip(&columns).filter_map(|(place, runs)| point(f64::from(place) + 0.5, runs));
        let seeds = columns.iter().map(Vec::len).filter(|&seeds| seeds > 0).collect();
        Series::through(others(members[0]), Style::of(index, 0), points.collect(), seeds)
    };
    let series = Vec::from_iter(lines.iter().enumerate().map(series));
    series.iter().any(Series::is_line).then_some(())?;

    let (config, ladder) = (&endings[0].named.run.config, oware_ladder::VERSION);
    let chart = Chart {
        subtitle: format!(
            "Rules: {} · {}",
            config.rules,
            words::search(config.evaluation.simulations, false)
        ),
        x: Horizontal::Values {
            key: key.into(),
            values: values.into_iter().map(words::setting).collect(),
        },
        marks: strength::marks(config.rules.name(), ladder),
        ..overlay.chart(
            &format!("Final rating by {key}"),
            &strength::unit(ladder),
            Scale::Elo,
            series,
        )
    };
    let caption = "The rating that each finished run ended with. The values are evenly spaced.";
    Figure::new(format!("rating-by-{}", key.replace(['.', '_'], "-")), caption, &chart)
}

/// The mean of `runs` with their range, or a lone one with its interval.
fn point(x: f64, runs: &[&Ending]) -> Option<Point> {
    let elos = || runs.iter().map(|one| one.elo);
    let band = match runs {
        [] => return None,
        [only] => only.interval,
        _ => [elos().fold(f64::MAX, f64::min), elos().fold(f64::MIN, f64::max)],
    };
    Some(Point { x, value: elos().sum::<f64>() / runs.len() as f64, band: Some(band) })
}

/// What to sort a setting's value by.
fn numbers(value: &str) -> Vec<f64> {
    let time = oware_core::text::parse_duration(value).map(|time| vec![time.as_secs_f64()]);
    let listed =
        Vec::from_iter(value.split(['[', ',', ']']).filter_map(|part| part.trim().parse().ok()));
    if listed.is_empty() { time.unwrap_or_default() } else { listed }
}
