//! Runs laid over each other, on one axis and each group in its own style.

use std::collections::BTreeSet;

use oware_run::{Metrics, Run};

use crate::{
    XAxis,
    chart::{Chart, Horizontal, Scale, Series, Style},
    curve::{self, Curve},
    groups::{self, Group, NamedRun},
};

/// How a value was measured, such as `against greedy`; the value; and its 95% interval.
pub type Reading = (String, f64, Option<[f64; 2]>);

pub struct Overlay {
    pub runs: Vec<NamedRun>,
    pub groups: Vec<Group>,
    pub x: XAxis,
    /// From the first place on it to the last.
    span: [f64; 2],
}

impl Overlay {
    pub fn new(runs: Vec<Run>, x: XAxis) -> Self {
        let places = runs.iter().flat_map(|run| &run.metrics).map(|entry| x.read(entry));
        let places = places.filter(|&place| curve::is_sane(place));
        let span = [places.clone().fold(f64::MAX, f64::min), places.fold(1e-3, f64::max)];
        let runs = groups::name_runs(runs, x);
        Self { groups: groups::group(&runs), runs, x, span }
    }

    /// Every line of every log.
    pub fn entries(&self) -> impl Iterator<Item = (&NamedRun, &Metrics)> + Clone {
        self.runs.iter().flat_map(|named| named.entries().map(move |entry| (named, entry)))
    }

    /// A line for each group and each way of measuring, since values measured differently don't mix.
    pub fn series(&self, read: impl Fn(&NamedRun, &Metrics) -> Option<Reading>) -> Vec<Series> {
        let readings = self.entries().filter_map(|(run, entry)| read(run, entry));
        let mut seen = BTreeSet::new();
        let ways =
            Vec::from_iter(readings.map(|(way, ..)| way).filter(|way| seen.insert(way.clone())));
        let mut series = Vec::new();
        for (index, Group { name, members }) in self.groups.iter().enumerate() {
            let mut variant = 0;
            for way in &ways {
                let curve = |&member: &usize| {
                    let named = &self.runs[member];
                    let curve = Curve::read(named, self.x, |entry| {
                        let (own_way, value, interval) = read(named, entry)?;
                        (own_way == *way).then_some((value, interval))
                    });
                    (!curve.points.is_empty()).then_some(curve)
                };
                let curves = Vec::from_iter(members.iter().filter_map(curve));
                let mut label = match (curves.len(), members.len()) {
                    (0, _) => continue,
                    (_, 1) => name.clone(),
                    (some, all) if some < all => format!("{name} ({some} of {all} seeds)"),
                    (_, all) => format!("{name} ({all} seeds)"),
                };
                if ways.len() > 1 && !way.is_empty() {
                    label = format!("{label} {way}");
                }
                series.push(Series::new(label, Style::of(index, variant), curves));
                variant += 1;
            }
        }
        series
    }

    /// A chart of `series` on the shared axis, which names the runs' rules.
    pub fn chart(&self, title: &str, unit: &str, scale: Scale, series: Vec<Series>) -> Chart {
        let rules = BTreeSet::from_iter(
            self.runs.iter().map(|named| named.run.config.variant().to_string()),
        );
        Chart {
            title: title.into(),
            subtitle: format!("Rules: {}", Vec::from_iter(rules).join(", ")),
            x: Horizontal::along(self.x, self.span),
            unit: unit.into(),
            scale,
            series,
            marks: Vec::new(),
        }
    }
}
