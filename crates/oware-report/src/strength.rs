//! The charts of how well the network plays: its rating, and its score against a fixed opponent.

use std::collections::BTreeSet;

use oware_run::{Metrics, Run};

use crate::{
    XAxis,
    chart::{Chart, Mark, Scale},
    figure::{Figure, numbered},
    groups::NamedRun,
    overlay::Overlay,
    words,
};

/// A chart for each rule set and version of the ladder, since each has an Elo scale of its own.
pub fn ratings(overlay: &Overlay) -> Vec<Figure> {
    let scales =
        BTreeSet::from_iter(overlay.entries().filter_map(|(run, entry)| scale(run, entry)));
    let figure = |(index, &(rules, ladder)): (usize, &(&str, u32))| {
        let is_on_scale =
            |run: &NamedRun, entry: &Metrics| scale(run, entry) == Some((rules, ladder));
        let series = overlay.series(|run, entry| {
            let rating = entry.rating.filter(|_| is_on_scale(run, entry))?;
            Some((search(entry), rating.elo, Some(rating.elo_interval)))
        });
        let rated = overlay.entries().filter(|(run, entry)| is_on_scale(run, entry));
        let has_start =
            rated.clone().any(|(named, entry)| entry.samples == 0 && named.run.logged.is_none());
        let rated = Vec::from_iter(rated.map(|(_, entry)| entry));
        let chart = Chart {
            subtitle: format!("Rules: {rules}{}", shared_search(&rated)),
            marks: marks(rules, ladder),
            ..overlay.chart("Rating during training", &unit(ladder), Scale::Elo, series)
        };
        let caption = format!(
            "Each rating is from {} games on version {ladder} of the ladder.{}",
            words::span(rated.iter().filter_map(|entry| Some(entry.rating?.games))),
            if has_start && overlay.x != XAxis::Flops {
                " The first is from before any learning: search alone earns that."
            } else {
                ""
            }
        );
        Figure::new(numbered("rating", index, scales.len()), &caption, &chart)
    };
    scales.iter().enumerate().filter_map(figure).collect()
}

/// The label of an axis of ratings.
pub fn unit(ladder: u32) -> String {
    format!("Elo on ladder {ladder} (random play is 0)")
}

pub fn marks(rules: &str, ladder: u32) -> Vec<Mark> {
    let known = rules.parse().ok().filter(|_| ladder == oware_ladder::VERSION);
    let marks = known.into_iter().flat_map(oware_ladder::minimax_marks);
    marks.map(|(depth, elo)| Mark { depth, elo }).collect()
}

/// The rating that `run` closed with, or else its latest, with its interval.
pub fn latest_rating(run: &Run) -> Option<(f64, [f64; 2])> {
    let closing = run.closing_rating().ok().flatten().map(|found| (found.elo, found.elo_interval));
    let logged = run.metrics.iter().rev().find_map(|entry| entry.rating);
    closing.or(logged.map(|found| (found.elo, found.elo_interval)))
}

/// Says so if `run` is not rated clearly above its first weights. Search alone earns those a high rating.
pub fn lack_of_gain(run: &Run) -> Option<String> {
    /// Untrained and dead networks are rated this far apart by the scale of their values alone.
    const DRIFT: f64 = 200.0;
    let (start, (elo, [low, _])) = (run.start_rating()?, latest_rating(run)?);
    let chance = (elo - low).hypot(start.elo_interval[1] - start.elo);
    let drift = if run.config.init.is_none() { DRIFT } else { 0.0 };
    (elo - start.elo <= chance + drift).then(|| {
        let [now, before] = [elo, start.elo].map(words::elo);
        format!("Little or no learning shows in the rating: it is {now} Elo, and was {before} at the start.")
    })
}

fn scale(run: &NamedRun, entry: &Metrics) -> Option<(&'static str, u32)> {
    Some((run.run.config.rules.name(), entry.rating?.ladder))
}

/// Scores with their intervals. Each opponent gets its own line, since its scores are on its own scale.
pub fn scores(overlay: &Overlay) -> Option<Figure> {
    let entries = overlay.entries().map(|(_, entry)| entry);
    let measured = Vec::from_iter(entries.filter(|entry| entry.strength.is_some()));
    let matches = || measured.iter().filter_map(|entry| entry.strength.as_ref());
    let opponents = BTreeSet::from_iter(matches().map(|found| found.opponent.as_str()));
    let shared_search = shared_search(&measured);
    let series = overlay.series(|_, entry| {
        let found = entry.strength.as_ref()?;
        let way = [
            (opponents.len() > 1).then(|| format!("against {}", found.opponent)),
            shared_search.is_empty().then(|| search(entry)),
        ];
        let way = Vec::from_iter(way.into_iter().flatten()).join(" ");
        Some((way, found.score, Some(found.score_interval)))
    });
    let title = "Score against a fixed opponent";
    let mut chart = overlay.chart(title, "score (a draw is half)", Scale::Share, series);
    if let [only] = Vec::from_iter(&opponents)[..] {
        chart.subtitle = format!("Opponent: {only} · {}", chart.subtitle);
    }
    chart.subtitle += &shared_search;
    let games = words::span(matches().map(|found| found.games));
    Figure::new("strength".into(), &format!("Each match is {games} games."), &chart)
}

pub fn searched_with(entry: &Metrics) -> Option<String> {
    match &entry.strength {
        Some(found) => Some(words::search(found.simulations, found.reuse)),
        None => Some(words::search(entry.rating?.simulations?, false)),
    }
}

fn search(entry: &Metrics) -> String {
    searched_with(entry).map(|search| format!("at {search}")).unwrap_or_default()
}

/// The end of a subtitle, if all of `entries` were measured with one search.
fn shared_search(entries: &[&Metrics]) -> String {
    let searches = BTreeSet::from_iter(entries.iter().copied().map(searched_with));
    match &Vec::from_iter(searches)[..] {
        [Some(only)] => format!(" · {only}"),
        _ => String::new(),
    }
}
