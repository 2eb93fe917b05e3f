//! Which charts a report has.

use std::collections::BTreeSet;

use oware_run::{Metrics, Strength};

use crate::{
    Run,
    chart::{Axis, Chart, Point, Series},
};

/// A line is averaged down to this many points, because single iterations are noisy.
const MAX_POINTS: usize = 120;

/// A chart of a report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Figure {
    /// A name for its file, such as `policy-loss`.
    pub name: String,
    /// What it shows and how to read it, as plain text.
    pub caption: String,
    /// A complete SVG document.
    pub svg: String,
}

struct Measure {
    name: &'static str,
    title: &'static str,
    caption: &'static str,
    axis: Axis,
    read: fn(&Metrics) -> Option<f64>,
}

const MEASURES: &[Measure] = &[
    Measure {
        name: "accuracy",
        title: "Endgame accuracy",
        axis: Axis::Fitted,
        read: |entry| entry.accuracy,
        caption: "The share of table positions in which the network keeps the exact result.",
    },
    Measure {
        name: "policy-loss",
        title: "Policy loss",
        axis: Axis::Fitted,
        read: |entry| Some(entry.losses?.policy_loss.into()),
        caption: "Cross-entropy against the search. The targets move, so it can rise while play improves.",
    },
    Measure {
        name: "value-loss",
        title: "Value loss",
        axis: Axis::Fitted,
        read: |entry| Some(entry.losses?.value_loss.into()),
        caption: "Cross-entropy of the win chance. Closer games make it higher.",
    },
    Measure {
        name: "margin-loss",
        title: "Margin loss",
        axis: Axis::Fitted,
        read: |entry| Some(entry.losses?.margin_loss.into()),
        caption: "Squared error of the final margin, in units of 16 seeds.",
    },
    Measure {
        name: "simulations",
        title: "Simulations per second",
        axis: Axis::Amount,
        read: |entry| Some(entry.simulations_per_second),
        caption: "Over all threads, with the learner's time included.",
    },
    Measure {
        name: "samples",
        title: "New samples per second",
        axis: Axis::Amount,
        read: |entry| Some(entry.samples_per_second),
        caption: "It falls as each move gets more simulations.",
    },
    Measure {
        name: "game-length",
        title: "Game length",
        axis: Axis::Amount,
        read: |entry| Some(entry.game_length),
        caption: "Plies in a self-play game.",
    },
    Measure {
        name: "south-wins",
        title: "Games won by South",
        axis: Axis::Share,
        read: |entry| Some(entry.south_win_rate),
        caption: "In self-play, from random openings. South moves first.",
    },
    Measure {
        name: "draws",
        title: "Games drawn",
        axis: Axis::Share,
        read: |entry| Some(entry.draw_rate),
        caption: "In self-play.",
    },
];

/// Every chart that the runs, each with its name, have data for.
pub fn figures(runs: &[(String, Run)]) -> Vec<Figure> {
    let figure = |name: String, caption: String, chart: Chart| {
        Some(Figure { name, caption, svg: chart.svg()? })
    };
    let overlay = |measure: &Measure| {
        let line = |(name, run): &(String, Run)| Series {
            name: name.clone(),
            points: averaged(run, measure.read),
        };
        let chart = Chart {
            title: measure.title.into(),
            axis: measure.axis,
            series: runs.iter().map(line).collect(),
        };
        figure(measure.name.into(), measure.caption.into(), chart)
    };
    let opening = |(number, (name, run)): (usize, &(String, Run))| {
        let line = |(action, letter): (usize, char)| Series {
            name: letter.into(),
            points: averaged(run, |entry| Some(entry.opening_policy[action].into())),
        };
        let series = ('A'..='F').enumerate().map(line).collect();
        let chart = Chart { title: "The opening move".into(), axis: Axis::Share, series };
        let caption = format!("The network's probability for each first move, in {name}.");
        figure(
            if runs.len() == 1 { "opening".into() } else { format!("opening-{number}") },
            caption,
            chart,
        )
    };
    let (caption, chart) = strength(runs);
    (figure("strength".into(), caption, chart).into_iter())
        .chain(MEASURES.iter().filter_map(overlay))
        .chain((1..).zip(runs).filter_map(opening))
        .collect()
}

/// Scores with their intervals. Each opponent gets its own line, since its scores are on its own scale.
fn strength(runs: &[(String, Run)]) -> (String, Chart) {
    let all = || runs.iter().flat_map(|(_, run)| measured(run)).map(|(_, found)| found);
    let opponents: BTreeSet<&str> = all().map(|found| found.opponent.as_str()).collect();
    let mut series = Vec::new();
    for ((name, run), &opponent) in
        runs.iter().flat_map(|run| opponents.iter().map(move |opponent| (run, opponent)))
    {
        let points: Vec<Point> = measured(run)
            .filter(|(_, found)| found.opponent == opponent)
            .map(|(seconds, found)| Point {
                seconds,
                value: found.score,
                interval: Some(found.score_interval),
            })
            .collect();
        // With one opponent, even an empty line keeps each run in its own colour.
        if opponents.len() == 1 {
            series.push(Series { name: name.clone(), points });
        } else if !points.is_empty() {
            series.push(Series { name: format!("{name} against {opponent}"), points });
        }
    }
    let title = match Vec::from_iter(opponents).as_slice() {
        [only] if only.len() <= 36 => format!("Score against {only}"),
        _ => "Score against a fixed opponent".into(),
    };
    let list =
        |figures: BTreeSet<u64>| Vec::from_iter(figures.iter().map(u64::to_string)).join(" or ");
    let caption = format!(
        "Each point is {} games at {} simulations, with its 95% interval.",
        list(all().map(|found| found.games).collect()),
        list(all().map(|found| found.simulations).collect()),
    );
    (caption, Chart { title, axis: Axis::Share, series })
}

fn measured(run: &Run) -> impl Iterator<Item = (f64, &Strength)> {
    run.metrics().iter().filter_map(|entry| Some((entry.seconds, entry.strength.as_ref()?)))
}

fn averaged(run: &Run, read: impl Fn(&Metrics) -> Option<f64>) -> Vec<Point> {
    let raw: Vec<[f64; 2]> =
        run.metrics().iter().filter_map(|entry| Some([entry.seconds, read(entry)?])).collect();
    let mean = |group: &[[f64; 2]]| {
        let [seconds, value] = [0, 1]
            .map(|part| group.iter().map(|pair| pair[part]).sum::<f64>() / group.len() as f64);
        Point { seconds, value, interval: None }
    };
    raw.chunks(raw.len().div_ceil(MAX_POINTS).max(1)).map(mean).collect()
}
