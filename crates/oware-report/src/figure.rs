//! A chart that has been drawn.

use crate::chart::Chart;

/// A chart of a report.
#[derive(Clone, Debug)]
pub struct Figure {
    /// A name for its file, such as `policy-loss`.
    pub name: String,
    /// What it shows and how to read it, as plain text.
    pub caption: String,
    /// A complete SVG document.
    pub svg: String,
    /// The same chart, laid out for a phone.
    pub(crate) narrow_svg: String,
}

impl Figure {
    /// The figure, unless `chart` has nothing to show.
    pub(crate) fn new(name: String, caption: &str, chart: &Chart) -> Option<Self> {
        let (svg, narrow_svg) = (chart.svg()?, chart.narrow_svg()?);
        Some(Self { name, caption: caption.into(), svg, narrow_svg })
    }
}

/// The name for one of `count` charts of a kind.
pub fn numbered(kind: &str, index: usize, count: usize) -> String {
    if count == 1 { kind.into() } else { format!("{kind}-{}", index + 1) }
}
