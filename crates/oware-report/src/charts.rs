//! Which charts a report has.

use std::collections::BTreeSet;

use oware_run::Metrics;

use crate::{
    by_setting,
    chart::{Chart, Scale, Series, Style},
    curve::Curve,
    figure::{Figure, numbered},
    groups::NamedRun,
    overlay::Overlay,
    strength,
};

/// More runs than this get no chart each of their opening move.
const MAX_OPENINGS: usize = 8;
/// The most charts of what other learners log under names of their own.
const MAX_OTHERS: usize = 100;

struct Measure {
    name: &'static str,
    title: &'static str,
    unit: &'static str,
    caption: &'static str,
    scale: Scale,
    read: fn(&Metrics) -> Option<f64>,
}

const MEASURES: &[Measure] = &[
    Measure {
        name: "accuracy",
        title: "Endgame accuracy",
        unit: "share of positions",
        scale: Scale::Fitted,
        read: |entry| entry.accuracy,
        caption: "The share of table positions in which the network keeps the exact result.",
    },
    Measure {
        name: "best-moves",
        title: "Best moves in solved positions",
        unit: "share of positions",
        scale: Scale::Fitted,
        read: |entry| Some(entry.solved.as_ref()?.best_moves),
        caption: "The share of solved positions, from every phase, in which the network finds a best move.",
    },
    Measure {
        name: "policy-loss",
        title: "Policy loss",
        unit: "cross-entropy, nats",
        scale: Scale::Fitted,
        read: |entry| Some(entry.losses?.policy_loss.into()),
        caption: "Cross-entropy against the search. The targets move, so it can rise while play improves.",
    },
    Measure {
        name: "value-loss",
        title: "Value loss",
        unit: "cross-entropy, nats",
        scale: Scale::Fitted,
        read: |entry| Some(entry.losses?.value_loss.into()),
        caption: "Cross-entropy of the win chance. Closer games make it higher.",
    },
    Measure {
        name: "margin-loss",
        title: "Margin loss",
        unit: "squared error",
        scale: Scale::Fitted,
        read: |entry| Some(entry.losses?.margin_loss.into()),
        caption: "Squared error of the final margin, in units of 16 seeds.",
    },
    Measure {
        name: "entropy",
        title: "Policy entropy",
        unit: "nats",
        scale: Scale::Fitted,
        read: |entry| Some(entry.losses?.entropy.into()),
        caption: "How undecided the policy is. An even choice among six moves has 1.79.",
    },
    Measure {
        name: "held-out-loss",
        title: "Held-out loss",
        unit: "cross-entropy, nats",
        scale: Scale::Fitted,
        read: |entry| entry.held_out_loss.map(f64::from),
        caption: "Policy plus value loss, on new games. Far above the sum of those two, it shows overfitting.",
    },
    Measure {
        name: "simulations",
        title: "Simulations per second",
        unit: "simulations per second",
        scale: Scale::Amount,
        read: |entry| Some(entry.simulations_per_second),
        caption: "Over all threads, with the learner's time included.",
    },
    Measure {
        name: "samples",
        title: "New samples per second",
        unit: "samples per second",
        scale: Scale::Amount,
        read: |entry| Some(entry.samples_per_second),
        caption: "It falls as each move gets more simulations.",
    },
    Measure {
        name: "game-length",
        title: "Game length",
        unit: "plies",
        scale: Scale::Amount,
        read: |entry| Some(entry.game_length),
        caption: "Plies in a self-play game.",
    },
    Measure {
        name: "south-wins",
        title: "Games won by South",
        unit: "share of games",
        scale: Scale::Share,
        read: |entry| Some(entry.south_win_rate),
        caption: "In self-play, from random openings. South moves first.",
    },
    Measure {
        name: "draws",
        title: "Games drawn",
        unit: "share of games",
        scale: Scale::Share,
        read: |entry| Some(entry.draw_rate),
        caption: "In self-play.",
    },
];

/// Every chart that the runs have data for.
pub fn figures(overlay: &Overlay) -> Vec<Figure> {
    let measured = |measure: &Measure| {
        let series =
            overlay.series(|_, entry| Some((String::new(), (measure.read)(logged(entry)?)?, None)));
        // Another learner means something of its own by a loss.
        let is_own = |named: &NamedRun| named.run.logged.is_none();
        let (unit, caption) =
            match measure.name.ends_with("loss") && !overlay.runs.iter().all(is_own) {
                true => ("loss", "Each learner has its own loss, so their heights don't compare."),
                false => (measure.unit, measure.caption),
            };
        Figure::new(
            measure.name.into(),
            caption,
            &overlay.chart(measure.title, unit, measure.scale, series),
        )
    };
    let other = |name: &String| {
        let series =
            overlay.series(|_, entry| Some((String::new(), *entry.others.get(name)?, None)));
        let chart = overlay.chart(name, name, Scale::Fitted, series);
        Figure::new(
            format!("logged-{}", name.replace(|c: char| !c.is_alphanumeric() && c != '_', "-")),
            "As its learner logged it.",
            &chart,
        )
    };
    let others = BTreeSet::from_iter(overlay.entries().flat_map(|(_, entry)| entry.others.keys()));
    let shown = if overlay.runs.len() <= MAX_OPENINGS { &overlay.runs[..] } else { &[] };
    let openings = shown.iter().enumerate().filter_map(|(index, run)| {
        opening(overlay, run, numbered("opening", index, overlay.runs.len()))
    });
    (by_setting::ratings(overlay).into_iter())
        .chain(strength::ratings(overlay))
        .chain(strength::scores(overlay))
        .chain(MEASURES.iter().filter_map(measured))
        .chain(others.into_iter().take(MAX_OTHERS).filter_map(other))
        .chain(openings)
        .collect()
}

/// `entry`, unless it stands for the start of its run, of which only the strength is known.
fn logged(entry: &Metrics) -> Option<&Metrics> {
    (entry.samples > 0).then_some(entry)
}

/// Each run has its own, since seeds settle on different moves and their mean would hide that.
fn opening(overlay: &Overlay, run: &NamedRun, name: String) -> Option<Figure> {
    let line = |(action, letter): (usize, char)| {
        let read = |entry: &Metrics| Some((logged(entry)?.opening_policy[action].into(), None));
        Series::new(letter.into(), Style::of(action, 0), vec![Curve::read(run, overlay.x, read)])
    };
    let series = ('A'..='F').enumerate().map(line).collect();
    let chart = Chart {
        subtitle: format!("Rules: {} · Run: {}", run.run.config.variant(), run.name),
        ..overlay.chart("The opening move", "probability", Scale::Share, series)
    };
    let caption = format!("The network's probability for each first move, in {}.", run.name);
    Figure::new(name, &caption, &chart)
}
