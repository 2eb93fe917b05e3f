//! Drawing lines against time, as an SVG that stands alone.

use std::ops::Range;

use oware_core::text;
use plotters::{coord::Shift, prelude::*};

const SIZE: (u32, u32) = (520, 300);
const FONT: &str = "sans-serif";
const INK: RGBColor = RGBColor(47, 33, 22);
const FAINT: RGBColor = RGBColor(111, 92, 73);
const GRID: RGBColor = RGBColor(236, 228, 214);
/// Hues that stay apart for colour-blind readers.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(60, 60, 60),
    RGBColor(120, 70, 190),
];
/// No real figure is larger, and the axes of one that is can't be worked out.
const MAX_FIGURE: f64 = 1e15;
const LEGEND_ROW_HEIGHT: u32 = 18;

#[derive(Clone, Copy)]
pub struct Point {
    pub seconds: f64,
    pub value: f64,
    pub interval: Option<[f64; 2]>,
}

pub struct Series {
    pub name: String,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    /// From 0 to 100%.
    Share,
    /// From 0 up.
    Amount,
    /// Fitted to the values.
    Fitted,
}

pub struct Chart {
    pub title: String,
    pub axis: Axis,
    pub series: Vec<Series>,
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

impl Chart {
    /// The chart, unless it has nothing to show.
    pub fn svg(mut self) -> Option<String> {
        let is_sane = |point: &Point| {
            let figures = [point.seconds, point.value]
                .into_iter()
                .chain(point.interval.into_iter().flatten());
            figures.into_iter().all(|figure| (0.0..MAX_FIGURE).contains(&figure))
        };
        self.series.iter_mut().for_each(|series| series.points.retain(is_sane));
        self.points().next()?;
        let mut svg = String::new();
        self.draw(&mut svg).ok()?;
        Some(svg)
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(|series| &series.points)
    }

    fn draw(&self, svg: &mut String) -> Drawn {
        let longest = self.series.iter().map(|series| label(&series.name).chars().count()).max();
        let entry_width = 40 + 7 * longest.unwrap_or(0) as u32;
        let columns = ((SIZE.0 - 60) / entry_width).max(1);
        let rows =
            if self.series.len() > 1 { (self.series.len() as u32).div_ceil(columns) } else { 0 };
        let size = (SIZE.0, SIZE.1 + rows * LEGEND_ROW_HEIGHT);
        let whole = SVGBackend::with_string(svg, size).into_drawing_area();
        whole.fill(&WHITE)?;
        let title = (FONT, 19).into_font().style(FontStyle::Bold).color(&INK);
        whole.draw_text(&text::printable(&self.title), &title, (14, 14))?;
        let (plot, legend) = whole.split_vertically(SIZE.1 - 6);
        self.draw_plot(&plot)?;
        for ((index, series), colour) in
            (0..rows * columns).zip(&self.series).zip(COLOURS.iter().cycle())
        {
            let (x, y) = (
                (60 + index % columns * entry_width) as i32,
                (index / columns * LEGEND_ROW_HEIGHT) as i32,
            );
            legend.draw(&Rectangle::new([(x, y + 5), (x + 16, y + 9)], colour.filled()))?;
            legend.draw_text(
                &label(&series.name),
                &(FONT, 15).into_font().color(&INK),
                (x + 22, y + 2),
            )?;
        }
        whole.present()
    }

    fn draw_plot(&self, area: &Area) -> Drawn {
        let last = self.points().map(|point| point.seconds).fold(1e-3, f64::max);
        let (unit, per_unit) = match last {
            ..300.0 => ("seconds", 1.0),
            ..14_400.0 => ("minutes", 60.0),
            _ => ("hours", 3600.0),
        };
        let mut plot = ChartBuilder::on(area)
            .margin_top(46)
            .margin_right(20)
            .x_label_area_size(44)
            .y_label_area_size(60)
            .build_cartesian_2d(0.0..last * 1.01 / per_unit, self.value_range())?;
        let share = |value: &f64| format!("{:.0}%", 100.0 * value);
        plot.configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .axis_style(GRID)
            .label_style((FONT, 15).into_font().color(&FAINT))
            .x_labels(8)
            .y_labels(6)
            .x_desc(format!("wall time, {unit}"))
            .x_label_formatter(&compact)
            .y_label_formatter(if self.axis == Axis::Share { &share } else { &compact })
            .draw()?;
        for (Series { points, .. }, colour) in self.series.iter().zip(COLOURS.iter().cycle()) {
            let at = |point: &Point| (point.seconds / per_unit, point.value);
            let edge = |side: usize| {
                points.iter().filter_map(move |point| {
                    Some((point.seconds / per_unit, point.interval?[side]))
                })
            };
            let band: Vec<_> = edge(0).chain(edge(1).rev()).collect();
            plot.draw_series([PathElement::new(band.clone(), colour.mix(0.2))])?;
            plot.draw_series([Polygon::new(band, colour.mix(0.13))])?;
            plot.draw_series([PathElement::new(
                points.iter().map(at).collect::<Vec<_>>(),
                colour.stroke_width(2),
            )])?;
            if points.len() <= 40 {
                plot.draw_series(
                    points.iter().map(|point| Circle::new(at(point), 3, colour.filled())),
                )?;
            }
        }
        Ok(())
    }

    fn value_range(&self) -> Range<f64> {
        let values = || self.points().map(|point| point.value);
        let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(0.0, f64::max));
        let room = 0.06 * (high - low).max(0.01 * high).max(1e-3);
        match self.axis {
            Axis::Share => 0.0..1.0,
            Axis::Amount => 0.0..1.06 * high.max(1e-3),
            Axis::Fitted => low - room..high + room,
        }
    }
}

/// A name that fits the legend. Runs tend to differ at the end of theirs.
fn label(name: &str) -> String {
    const LONGEST: usize = 56;
    let name = text::printable(name);
    match name.chars().count().saturating_sub(LONGEST) {
        0 => name,
        excess => format!("…{}", name.chars().skip(excess + 1).collect::<String>()),
    }
}

/// A tick's label, such as `0.25` or `1.5M`.
fn compact(value: &f64) -> String {
    let (scaled, unit) = match *value {
        1e6.. => (value / 1e6, "M"),
        1e3.. => (value / 1e3, "k"),
        _ => (*value, ""),
    };
    format!("{}{unit}", (scaled * 1e4).round() / 1e4 + 0.0)
}
