//! The axes of a chart, and what is drawn between them.

use std::ops::Range;

use maud::{Markup, html};
use plotters::coord::{ranged1d::Ranged, types::RangedCoordf64};

use super::{
    Chart, Horizontal, Mark, NOTE_SIZE, PADDING, Scale, Series, TEXT_SIZE, lettering,
    style::{FAINT, GRID, INK, RULE, list},
    tenths,
};
use crate::{curve::Point, words};

/// The least distance between labels that stand above each other.
const LABEL_HEIGHT: f64 = 14.0;
/// Moves a baseline so that its text is centred on a line.
const HALF_LETTER: f64 = 4.3;
/// A line has a marker on every point if they lie this far apart, on average.
const MARKER_SPACING: f64 = 14.0;
/// Otherwise it has this many, to tell it from the others.
const SPARSE_MARKERS: usize = 6;

pub struct Plot<'a> {
    chart: &'a Chart,
    values: Range<f64>,
    value_ticks: Vec<(f64, String)>,
    /// Each with the lines of its label.
    x_ticks: Vec<(f64, Vec<String>)>,
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

impl<'a> Plot<'a> {
    pub fn new(chart: &'a Chart, width: f64, top: f64, height: f64) -> Self {
        let values = value_range(chart);
        let ticks = ticks(values.clone(), if chart.scale == Scale::Elo { 8 } else { 7 });
        let decimals =
            |&tick: &f64| words::compact(tick).split_once('.').map_or(0, |(_, rest)| rest.len());
        let decimals = ticks.iter().map(decimals).max().unwrap_or(0);
        let labelled = |value: f64| match chart.scale {
            Scale::Fitted if values.end < 1e3 => (value, format!("{value:.decimals$}")),
            Scale::Share => (value, words::percent(value)),
            Scale::Elo => (value, words::elo(value)),
            _ => (value, words::compact(value)),
        };

        let value_ticks = Vec::from_iter(ticks.into_iter().map(labelled));
        let widths = value_ticks.iter().map(|(_, label)| lettering::width(label, TEXT_SIZE));
        let left = (PADDING + 24.0 + widths.fold(36.0, f64::max)).round();
        let right = width - PADDING - if chart.scale == Scale::Elo { 62.0 } else { 8.0 };
        let top = top.round();
        let x_ticks = chart.x.ticks(right - left);
        let room = match chart.x {
            Horizontal::Values { .. } => (right - left) / x_ticks.len() as f64,
            _ => width,
        };
        let wrapped = |(x, label): (f64, String)| (x, lettering::wrap(&label, TEXT_SIZE, room));
        let x_ticks = x_ticks.into_iter().map(wrapped).collect();
        Self { chart, values, value_ticks, x_ticks, left, right, top, bottom: top + height }
    }

    pub fn bottom_of_labels(&self) -> f64 {
        let lines = self.x_ticks.iter().map(|(_, label)| label.len()).fold(1, usize::max);
        self.bottom + 30.0 + lines as f64 * LABEL_HEIGHT
    }

    fn x(&self, x: f64) -> f64 {
        tenths(self.left + (self.right - self.left) * self.chart.x.share(x))
    }

    fn y(&self, value: f64) -> f64 {
        let share = (value - self.values.start) / (self.values.end - self.values.start);
        tenths(self.bottom - (self.bottom - self.top) * share.clamp(0.0, 1.0))
    }

    fn places(&self, points: &[Point]) -> Vec<[f64; 2]> {
        points.iter().map(|point| [self.x(point.x), self.y(point.value)]).collect()
    }

    pub fn draw(&self) -> Markup {
        let series = &self.chart.series;
        html! {
            (self.axes())
            @if self.chart.scale == Scale::Elo { (self.landmarks()) }
            @for line in series { (line.style.paint(self.band(line))) }
            @for (index, line) in series.iter().enumerate() { (line.style.paint(self.line(line, index))) }
        }
    }

    fn axes(&self) -> Markup {
        let Self { chart, left, right, top, bottom, .. } = *self;
        html! {
            g.grid stroke=(GRID) { @for &(value, _) in &self.value_ticks { (self.level(value)) } }
            g.rule stroke=(RULE) {
                line x1=(left) x2=(right) y1=(bottom) y2=(bottom) {}
                @for x in self.x_ticks.iter().map(|tick| self.x(tick.0)) {
                    line x1=(x) x2=(x) y1=(bottom) y2=(bottom + 4.0) {}
                }
            }
            g.faint fill=(FAINT) text-anchor="end" { @for (value, label) in &self.value_ticks {
                text x=(left - 7.0) y=(tenths(self.y(*value) + HALF_LETTER)) { (label) }
            } }
            g.faint.x-ticks fill=(FAINT) text-anchor="middle" { @for (x, label) in &self.x_ticks {
                @for (row, line) in (0..).zip(label) {
                    text x=(self.x(*x)) y=(bottom + 19.0 + f64::from(row) * LABEL_HEIGHT) { (line) }
                }
            } }
            g.ink fill=(INK) text-anchor="middle" {
                text x=(left.midpoint(right)) y=(self.bottom_of_labels() - 6.0) { (chart.x.label()) }
                text transform={ "translate(" (PADDING + 10.0) " " (top.midpoint(bottom)) ") rotate(-90)" } {
                    (chart.unit)
                }
            }
        }
    }

    fn level(&self, value: f64) -> Markup {
        html! { line x1=(self.left) x2=(self.right) y1=(self.y(value)) y2=(self.y(value)) {} }
    }

    /// The right margin of a rating chart: minimax at each depth, and where a lone line ends.
    fn landmarks(&self) -> Markup {
        let marks = self.legible_marks();
        let heading = marks.first().map(|highest| self.y(highest.elo) - LABEL_HEIGHT);
        let is_clear = |end: &&Point| {
            let mut labels = marks.iter().map(|mark| self.y(mark.elo)).chain(heading);
            self.x(end.x) > self.right - LABEL_HEIGHT
                && labels.all(|y| (y - self.y(end.value)).abs() >= LABEL_HEIGHT)
        };
        let end = match &self.chart.series[..] {
            [only] => only.points.last().filter(is_clear),
            _ => None,
        };
        let label = |y: f64, words: &str| {
            html! { text x=(self.right + 8.0) y=(tenths(y + HALF_LETTER)) { (words) } }
        };
        html! {
            g.rule stroke=(RULE) stroke-dasharray="1.5 3.5" { @for mark in &marks { (self.level(mark.elo)) } }
            g.faint.marks fill=(FAINT) font-size=(NOTE_SIZE) {
                @if let Some(y) = heading { g font-weight="bold" { (label(y, "minimax")) } }
                @for mark in &marks { (label(self.y(mark.elo), &format!("depth {}", mark.depth))) }
            }
            @if let Some(end) = end {
                g.ink fill=(INK) font-weight="bold" { (label(self.y(end.value), &words::elo(end.value))) }
            }
        }
    }

    /// The marks in range whose labels stay apart, from the top. Even depths are chosen first.
    fn legible_marks(&self) -> Vec<Mark> {
        let in_range = self.chart.marks.iter().filter(|mark| self.values.contains(&mark.elo));
        let mut wanted = Vec::from_iter(in_range.rev());
        wanted.sort_by_key(|mark| mark.depth % 2);
        let mut kept: Vec<Mark> = Vec::new();
        for &mark in wanted {
            if kept.iter().all(|other| (self.y(other.elo) - self.y(mark.elo)).abs() >= LABEL_HEIGHT)
            {
                kept.push(mark);
            }
        }
        kept.sort_by(|a, b| b.elo.total_cmp(&a.elo));
        kept
    }

    fn band(&self, line: &Series) -> Markup {
        let edge = |side: usize| {
            line.points
                .iter()
                .filter_map(move |point| Some([self.x(point.x), self.y(point.band?[side])]))
        };
        let outline = Vec::from_iter(edge(0).chain(edge(1).rev()));
        // Many bands would add up to mud.
        let opacity = if self.chart.series.len() > 4 { 0.07 } else { 0.18 };
        html! { @match outline.len() {
            0 => {},
            2 => polyline points=(list(&outline)) stroke-width="5" opacity="0.3" {},
            _ => polygon points=(list(&outline)) stroke="none" opacity=(opacity) {},
        } }
    }

    fn line(&self, line: &Series, index: usize) -> Markup {
        let (places, lines) = (self.places(&line.points), self.chart.series.len());
        let length = places.last().map_or(0.0, |last| last[0] - places[0][0]);
        let is_dense =
            places.len() > SPARSE_MARKERS && length < MARKER_SPACING * places.len() as f64;
        let step = if is_dense { places.len().div_ceil(SPARSE_MARKERS) } else { 1 };
        html! {
            @for stray in line.strays.iter().map(|stray| self.places(stray)) {
                polyline points=(list(&stray)) fill="none" stroke-width="0.8" {}
                @if stray.len() == 1 { (line.style.markers(&stray)) }
            }
            (line.style.line(&places))
            @if !is_dense || lines > 1 {
                // Staggered, so that lines which run together don't hide each other's.
                (line.style.markers(places.iter().skip(index * step / lines).step_by(step)))
            }
        }
    }
}

/// At most `count` round values in `range`.
pub fn ticks(range: Range<f64>, count: usize) -> Vec<f64> {
    RangedCoordf64::from(range).key_points(count)
}

fn value_range(chart: &Chart) -> Range<f64> {
    let with_band = |point: &Point| point.band.into_iter().flatten().chain([point.value]);
    let values = || chart.points().flat_map(with_band);
    let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
    let room = 0.05 * (high - low).max(0.02 * high.abs()).max(1e-2);
    match chart.scale {
        Scale::Share => 0.0..1.0,
        Scale::Amount => 0.0..1.06 * high.max(1e-2),
        Scale::Fitted => low - room..high + room,
        Scale::Elo if (0.0..0.4 * high).contains(&low) => 0.0..high + room.max(50.0),
        Scale::Elo => low - room.max(50.0)..high + room.max(50.0),
    }
}
