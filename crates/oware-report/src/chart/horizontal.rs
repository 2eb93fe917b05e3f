//! A chart's horizontal axis.

use super::plot::ticks;
use crate::{XAxis, words};

const MAX_TICKS: usize = 10;

pub enum Horizontal {
    /// Along runs, from 0 to this.
    Linear(XAxis, f64),
    /// Along runs, between these powers of ten.
    Logarithmic(XAxis, [f64; 2]),
    /// A setting's values. The one at index `i` is at `i + 0.5`.
    Values { key: String, values: Vec<String> },
}

impl Horizontal {
    /// The axis for places from `first` to `last`.
    pub fn along(axis: XAxis, [first, last]: [f64; 2]) -> Self {
        if axis != XAxis::Flops {
            return Self::Linear(axis, last);
        }
        let end = last.log10().ceil();
        Self::Logarithmic(axis, [first.log10().floor().min(end - 1.0), end])
    }

    /// How far along it `x` is, from 0 to 1.
    pub fn share(&self, x: f64) -> f64 {
        match self {
            Self::Linear(_, end) => x / end,
            Self::Logarithmic(_, [start, end]) => (x.log10() - start) / (end - start),
            Self::Values { values, .. } => x / values.len() as f64,
        }
    }

    pub fn label(&self) -> &str {
        match self {
            &Self::Linear(axis, end) | &Self::Logarithmic(axis, [_, end]) => axis.unit(end).0,
            Self::Values { key, .. } => key,
        }
    }

    /// The places and labels of the ticks that fit `width`.
    pub fn ticks(&self, width: f64) -> Vec<(f64, String)> {
        match *self {
            Self::Linear(axis, end) => {
                let (unit, is_count) = (axis.unit(end).1, axis != XAxis::Seconds);
                let room = (width / if is_count { 46.0 } else { 38.0 }) as usize;
                let mut ticks = ticks(0.0..end / unit, MAX_TICKS.min(room));
                ticks.retain(|tick| !is_count || (tick - tick.round()).abs() < 1e-6);
                ticks.into_iter().map(|tick| (tick * unit, words::compact(tick))).collect()
            }
            Self::Logarithmic(_, [start, end]) => {
                let step = ((end - start) * 46.0 / width).ceil() as usize;
                let powers = (start as i32..=end as i32).step_by(step.max(1));
                powers.map(|power| (10f64.powi(power), format!("1e{power}"))).collect()
            }
            Self::Values { ref values, .. } => {
                (0..).zip(values).map(|(at, value)| (f64::from(at) + 0.5, value.clone())).collect()
            }
        }
    }
}
