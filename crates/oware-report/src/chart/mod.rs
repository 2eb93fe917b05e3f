//! A chart as an SVG that stands alone: its title, plot, legend and notes, from top to bottom.
//!
//! Attributes hold the light colours, which every renderer and printer shows. A style sheet swaps
//! them on a dark screen.

mod horizontal;
mod lettering;
mod plot;
mod style;

pub use horizontal::Horizontal;
use maud::{Markup, PreEscaped, html};
use oware_core::text;
use plot::Plot;
pub use style::Style;
use style::{FAINT, INK, PAPER};

use crate::{
    curve::{self, Curve, Point},
    words,
};

const PADDING: f64 = 16.0;
const TITLE_SIZE: f64 = 17.0;
const TEXT_SIZE: f64 = 13.0;
const NOTE_SIZE: f64 = 12.0;
const LINE_SPACING: f64 = 1.4;
/// The room for a sample of a line in the legend.
const SWATCH_WIDTH: f64 = 46.0;

/// The line of one run, or of several seeds.
pub struct Series {
    name: String,
    style: Style,
    points: Vec<Point>,
    /// What single seeds have before the mean starts and after it ends.
    strays: Vec<Vec<Point>>,
    /// How many lie behind its points.
    seeds: Vec<usize>,
    averaged: usize,
}

impl Series {
    pub fn new(name: String, style: Style, mut curves: Vec<Curve>) -> Self {
        let seeds = curves.len();
        let averaged = curves.iter().map(|curve| curve.averaged).max().unwrap_or(1);
        let (points, strays) = if seeds == 1 {
            (curves.remove(0).points, Vec::new())
        } else {
            let mean = curve::mean(&curves);
            let strays = curves.iter().flat_map(|curve| curve.outside(&mean)).collect();
            (mean, strays)
        };
        Self { name, style, points, strays, seeds: vec![seeds], averaged }
    }

    /// The line through `points`, each of which is the mean of so many `seeds`.
    pub fn through(name: String, style: Style, points: Vec<Point>, seeds: Vec<usize>) -> Self {
        Self { name, style, points, strays: Vec::new(), seeds, averaged: 1 }
    }

    pub fn is_line(&self) -> bool {
        self.points.len() > 1
    }
}

/// The range of the vertical axis.
#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    /// From 0 to 100%.
    Share,
    /// From 0 up.
    Amount,
    /// Fitted to the values.
    Fitted,
    /// Fitted, and from 0 unless that is far away.
    Elo,
}

/// The rating of minimax at some depth.
#[derive(Clone, Copy)]
pub struct Mark {
    pub depth: u32,
    pub elo: f64,
}

pub struct Chart {
    pub title: String,
    pub subtitle: String,
    pub x: Horizontal,
    /// The label of the vertical axis.
    pub unit: String,
    pub scale: Scale,
    pub series: Vec<Series>,
    /// Shallowest first.
    pub marks: Vec<Mark>,
}

impl Chart {
    /// The chart, unless it has nothing to show.
    pub fn svg(&self) -> Option<String> {
        if self.scale == Scale::Elo { self.draw(720.0, 320.0) } else { self.draw(520.0, 200.0) }
    }

    /// The same with a phone's width, so that its text needn't shrink.
    pub fn narrow_svg(&self) -> Option<String> {
        self.draw(360.0, if self.scale == Scale::Elo { 300.0 } else { 170.0 })
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(|line| line.points.iter().chain(line.strays.iter().flatten()))
    }

    fn draw(&self, width: f64, plot_height: f64) -> Option<String> {
        self.points().next()?;
        let mut column = Column { width, bottom: PADDING - 4.0 };
        // Bold letters are wider.
        let title = column.paragraph(&self.title, TITLE_SIZE, 0.88);
        let (subtitle, legend) = match &self.series[..] {
            [only] if only.name.is_empty() => (self.subtitle.clone(), &[][..]),
            [only] => (format!("{} · Run: {}", self.subtitle, only.name), &[][..]),
            several => (self.subtitle.clone(), several),
        };
        let subtitle = column.paragraph(&subtitle, TEXT_SIZE, 1.0);
        let plot = Plot::new(self, width, column.bottom + 20.0, plot_height);
        column.bottom = plot.bottom_of_labels() + 6.0;
        let legend = column.legend(legend);
        column.bottom += 4.0;
        let notes = column.paragraph(&self.notes().join(" "), NOTE_SIZE, 1.0);
        let height = (column.bottom + PADDING - 2.0).ceil();
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
                viewBox={ "0 0 " (width) " " (height) } role="img"
                font-family="Helvetica, Arial, sans-serif" font-size=(TEXT_SIZE) {
                title { (text::printable(&self.title)) }
                style { (PreEscaped(style::dark_sheet())) }
                rect.paper width=(width) height=(height) rx="8" fill=(PAPER) {}
                g.ink fill=(INK) font-size=(TITLE_SIZE) font-weight="bold" { (title) }
                g.faint fill=(FAINT) { (subtitle) }
                (plot.draw())
                g.legend { (legend) }
                g.faint fill=(FAINT) font-size=(NOTE_SIZE) { (notes) }
            }
        };
        Some(svg.into_string())
    }

    /// What the lines and bands are, for a reader who has only the chart.
    fn notes(&self) -> Vec<String> {
        let (means, singles): (Vec<_>, Vec<_>) =
            self.series.iter().partition(|line| line.seeds.iter().any(|&seeds| seeds > 1));
        let mut notes = Vec::new();
        if !means.is_empty() {
            let seeds =
                words::span(means.iter().flat_map(|line| &line.seeds).map(|&seeds| seeds as u64));
            notes.push(format!("Line: mean of {seeds} seeds. Band: lowest to highest seed."));
        }
        if means.iter().any(|line| !line.strays.is_empty()) {
            notes.push("Thin lines: single seeds, where another has no data.".into());
        }
        if singles.iter().flat_map(|line| &line.points).any(|point| point.band.is_some()) {
            let whose = if means.is_empty() { "" } else { " of a single run" };
            notes.push(format!("Band{whose}: 95% interval."));
        }
        if self.series.iter().any(|line| line.averaged > 1) {
            let count = words::span(self.series.iter().map(|line| line.averaged as u64));
            notes.push(format!("Each point is averaged over about {count} logged values."));
        }
        notes
    }
}

/// Lays text out downwards.
struct Column {
    width: f64,
    bottom: f64,
}

impl Column {
    /// `text` wrapped to `share` of the width.
    fn paragraph(&mut self, text: &str, size: f64, share: f64) -> Markup {
        let lines = lettering::wrap(text, size, share * (self.width - 2.0 * PADDING));
        let top = self.bottom;
        self.bottom += lines.len() as f64 * size * LINE_SPACING;
        set_lines(&lines, size, PADDING, top)
    }

    /// Every name in full, in as many columns as fit.
    fn legend(&mut self, series: &[Series]) -> Markup {
        let room = self.width - 2.0 * PADDING;
        let widths = series.iter().map(|line| lettering::width(&line.name, TEXT_SIZE));
        let entry_width = SWATCH_WIDTH + widths.fold(0.0, f64::max) + PADDING;
        let mut entries = Vec::new();
        for row in series.chunks((((room + PADDING) / entry_width) as usize).max(1)) {
            let top = self.bottom;
            for (place, line) in row.iter().enumerate() {
                let left = tenths(PADDING + place as f64 * entry_width);
                let name = lettering::wrap(&line.name, TEXT_SIZE, room - SWATCH_WIDTH);
                let bottom = top + name.len() as f64 * TEXT_SIZE * LINE_SPACING + 2.0;
                self.bottom = self.bottom.max(bottom);
                entries.push(html! {
                    (line.style.swatch(left, top + 0.75 * TEXT_SIZE, SWATCH_WIDTH - 8.0))
                    g.ink fill=(INK) { (set_lines(&name, TEXT_SIZE, left + SWATCH_WIDTH, top)) }
                });
            }
        }
        html! { @for entry in entries { (entry) } }
    }
}

/// One `text` element, so that a name which wraps is still found whole.
fn set_lines(lines: &[String], size: f64, left: f64, top: f64) -> Markup {
    let baseline = |index: usize| tenths(top + size * (1.1 + index as f64 * LINE_SPACING));
    html! { text { @for (index, line) in lines.iter().enumerate() {
        tspan x=(tenths(left)) y=(baseline(index)) { (line) }
    } } }
}

/// A coordinate with no more digits than can be seen.
fn tenths(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}
