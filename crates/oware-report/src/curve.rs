//! A measure along a run, and its mean over several runs.

use oware_run::Metrics;

use crate::{XAxis, groups::NamedRun};

/// A line is averaged down to this many points, because single iterations are noisy.
const MAX_POINTS: usize = 120;
/// No real figure is larger, and the axes of one that is can't be worked out.
const MAX_FIGURE: f64 = 1e24;
/// Runs never log at quite the same moment. Points closer than this share of a run are at one place.
const SLACK: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub value: f64,
    pub band: Option<[f64; 2]>,
}

/// One run's points, by rising `x`.
pub struct Curve {
    pub points: Vec<Point>,
    /// The fewest lines of the log behind a point.
    pub averaged: usize,
}

pub fn is_sane(figure: f64) -> bool {
    figure.abs() < MAX_FIGURE
}

impl Curve {
    /// The values, with any intervals, that `read` finds in the log.
    pub fn read(
        run: &NamedRun,
        axis: XAxis,
        read: impl Fn(&Metrics) -> Option<(f64, Option<[f64; 2]>)>,
    ) -> Self {
        let point = |entry: &Metrics| {
            let (x, (value, band)) = (axis.read(entry), read(entry)?);
            let mut figures = [x, value].into_iter().chain(band.into_iter().flatten());
            (x >= 0.0 && figures.all(is_sane)).then_some(Point { x, value, band })
        };
        Self::average(run.entries().filter_map(point).collect())
    }

    /// Pools neighbours in groups whose sizes differ by one at most, so that no point is noisier.
    fn average(mut raw: Vec<Point>) -> Self {
        raw.sort_by(|a, b| a.x.total_cmp(&b.x));
        let averaged = raw.len().div_ceil(MAX_POINTS).max(1);
        let count = raw.len() / averaged;
        let edge = |index: usize| index * raw.len() / count;
        let points = (0..count).map(|index| pooled(&raw[edge(index)..edge(index + 1)])).collect();
        Self { points, averaged }
    }

    /// The value at `x`, along a straight line between the points around it.
    pub fn at(&self, x: f64) -> f64 {
        let next = self.points.partition_point(|point| point.x < x);
        let before = self.points[next.saturating_sub(1)];
        let after = self.points[next.min(self.points.len() - 1)];
        let share = if after.x > before.x { (x - before.x) / (after.x - before.x) } else { 0.0 };
        before.value + share * (after.value - before.value)
    }

    fn ends(&self) -> [f64; 2] {
        [self.points[0].x, self.points[self.points.len() - 1].x]
    }

    /// The stretches of this curve that `mean` doesn't cover.
    pub fn outside(&self, mean: &[Point]) -> Vec<Vec<Point>> {
        let bare = self.points.iter().map(|&point| Point { band: None, ..point });
        let (Some(first), Some(last)) = (mean.first(), mean.last()) else {
            return vec![bare.collect()];
        };
        let joint = |x: f64| [Point { x, value: self.at(x), band: None }];
        let head = bare.clone().filter(|point| point.x < first.x).chain(joint(first.x)).collect();
        let tail = joint(last.x).into_iter().chain(bare.filter(|point| point.x > last.x)).collect();
        let is_long = |part: &Vec<Point>| part[part.len() - 1].x - part[0].x > SLACK * last.x;
        [head, tail].into_iter().filter(is_long).collect()
    }
}

fn pooled(group: &[Point]) -> Point {
    let count = group.len() as f64;
    let mean = |part: fn(&Point) -> f64| group.iter().map(part).sum::<f64>() / count;
    let value = mean(|point| point.value);
    // The matches are independent, so their errors add in squares.
    let reach = |side: usize| {
        let squares = group.iter().map(|point| Some((point.band?[side] - point.value).powi(2)));
        Some(squares.sum::<Option<f64>>()?.sqrt() / count)
    };
    let band = reach(0).zip(reach(1)).map(|(below, above)| [value - below, value + above]);
    Point { x: mean(|point| point.x), value, band }
}

/// The mean of `curves`, none of them empty, with their range as its band.
///
/// It covers only what they all do, since it would jump where one dropped out.
pub fn mean(curves: &[Curve]) -> Vec<Point> {
    let start = curves.iter().map(|curve| curve.ends()[0]).fold(0.0, f64::max);
    let end = curves.iter().map(|curve| curve.ends()[1]).fold(f64::MAX, f64::min);
    let grid = if start < end {
        let room = 0.25 * SLACK * end;
        let inside = |curve: &Curve| {
            let places = curve.points.iter().map(|point| point.x);
            Vec::from_iter(places.filter(|x| (start + room..end - room).contains(x)))
        };
        let finest = curves.iter().map(inside).max_by_key(Vec::len).unwrap_or_default();
        [vec![start], finest, vec![end]].concat()
    } else {
        Vec::from_iter((start - end <= SLACK * start).then_some(start.midpoint(end)))
    };
    let point = |x: f64| {
        let values = || curves.iter().map(|curve| curve.at(x));
        let band = [values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max)];
        Point { x, value: values().sum::<f64>() / curves.len() as f64, band: Some(band) }
    };
    grid.into_iter().map(point).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn curve(points: impl IntoIterator<Item = (f64, f64)>) -> Curve {
        Curve::average(
            points.into_iter().map(|(x, value)| Point { x, value, band: None }).collect(),
        )
    }

    #[test]
    fn a_bad_last_iteration_is_averaged_like_any_other() {
        for length in 121..1000 {
            let log = curve((1..=length).map(|line| (line.into(), f64::from(line == length))));
            assert!(log.points.len() <= MAX_POINTS && log.averaged > 1);
            let last = log.points.last().unwrap().value;
            assert!(last > 0.0 && last <= 1.0 / log.averaged as f64, "{length} lines");
        }
    }

    #[test]
    fn four_matches_halve_an_interval() {
        let point = Point { x: 1.0, value: 0.5, band: Some([0.25, 1.0]) };
        assert_eq!(pooled(&[point; 4]).band, Some([0.375, 0.75]));
        assert_eq!(pooled(&[point]), point);
    }

    #[test]
    fn a_mean_is_interpolated_and_stops_with_its_shortest_run() {
        let curves =
            [curve([(0.0, 0.0), (8.0, 80.0)]), curve([(0.0, 10.0), (2.0, 40.0), (4.0, 60.0)])];
        let line = mean(&curves);
        let shown = Vec::from_iter(line.iter().map(|point| (point.x, point.value)));
        assert_eq!(shown, [(0.0, 5.0), (2.0, 30.0), (4.0, 50.0)]);
        assert_eq!(line[2].band, Some([40.0, 60.0]));
        assert_eq!(curves[0].outside(&line), [curve([(4.0, 40.0), (8.0, 80.0)]).points]);
        assert!(curves[1].outside(&line).is_empty());
    }

    #[test]
    fn single_points_have_a_mean_only_if_they_are_at_one_place() {
        assert_eq!(mean(&[curve([(100.0, 1.0)]), curve([(101.0, 3.0)])])[0].value, 2.0);
        assert!(mean(&[curve([(50.0, 1.0)]), curve([(101.0, 3.0)])]).is_empty());
    }
}
