//! Colours, dashes and markers. Lines differ in all three, so that they stay apart in grey.

use maud::{Markup, html};

use super::tenths;

pub const PAPER: &str = "#fff";
pub const INK: &str = "#1f2328";
pub const FAINT: &str = "#59636e";
pub const GRID: &str = "#e8ebee";
pub const RULE: &str = "#8c959f";
const DARK: &str = ".paper{fill:#161b22}.ink{fill:#e6edf3}.faint{fill:#a3adb8}\
    .grid{stroke:#282f38}.rule{stroke:#6e7781}";

/// Hues that stay apart for colour-blind readers, on light paper and on dark.
const COLOURS: [[&str; 2]; 9] = [
    ["#0072b2", "#58aef0"],
    ["#d55e00", "#ff8f4a"],
    ["#009e73", "#35cc9f"],
    ["#c2619c", "#ee9bcb"],
    ["#c78a00", "#f0c53c"],
    ["#3c3c3c", "#d5d9de"],
    ["#7846be", "#ae8cf5"],
    ["#3fa7d6", "#a5e3f5"],
    ["#8c4a2f", "#c49a7c"],
];
const DASHES: [&str; 5] = ["none", "7 3", "2 2.5", "9 2.5 2 2.5", "13 4"];
/// Paths from a marker's centre: a circle, square, triangle, diamond, triangle down, cross and plus.
const MARKERS: [&str; 7] = [
    "m-3.2 0a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0z",
    "m-2.9-2.9h5.8v5.8h-5.8z",
    "m0-4 3.8 6.6h-7.6z",
    "m0-4.2 3.8 4.2-3.8 4.2-3.8-4.2z",
    "m0 4 3.8-6.6h-7.6z",
    "m-3.5-3.5 7 7m0-7-7 7",
    "m-4.5 0h9m-4.5-4.5v9",
];

pub fn dark_sheet() -> String {
    let lines = COLOURS.iter().enumerate();
    let lines = lines.map(|(index, [_, dark])| format!(".c{index}{{fill:{dark};stroke:{dark}}}"));
    format!("@media screen and (prefers-color-scheme:dark){{{DARK}{}}}", String::from_iter(lines))
}

/// How a line is drawn.
#[derive(Clone, Copy)]
pub struct Style {
    owner: usize,
    variant: usize,
}

impl Style {
    /// The lines of one `owner`, a run or a group, share its colour and the shape of its marker.
    pub fn of(owner: usize, variant: usize) -> Self {
        Self { owner, variant }
    }

    /// `shapes` in this colour.
    pub fn paint(self, shapes: Markup) -> Markup {
        let index = self.owner % COLOURS.len();
        let [colour, _] = COLOURS[index];
        html! { g class={ "c" (index) } fill=(colour) stroke=(colour) stroke-linejoin="round" { (shapes) } }
    }

    pub fn line(self, places: &[[f64; 2]]) -> Markup {
        let dashes = DASHES[(self.owner + self.variant) % DASHES.len()];
        html! { polyline points=(list(places)) fill="none" stroke-width="2" stroke-dasharray=(dashes) {} }
    }

    pub fn markers<'a>(self, places: impl IntoIterator<Item = &'a [f64; 2]>) -> Markup {
        let shape = MARKERS[self.owner % MARKERS.len()];
        let marker = |&[x, y]: &[f64; 2]| format!("M{} {}{shape}", tenths(x), tenths(y));
        let path = String::from_iter(places.into_iter().map(marker));
        let is_hollow = self.variant % 2 == 1;
        html! { path.paper[is_hollow] d=(path) fill=[is_hollow.then_some(PAPER)] stroke-width="1.5" {} }
    }

    /// A sample for the legend.
    pub fn swatch(self, left: f64, y: f64, width: f64) -> Markup {
        let (ends, middle) = ([[left, y], [left + width, y]], [left + width / 2.0, y]);
        self.paint(html! { (self.line(&ends)) (self.markers([&middle])) })
    }
}

/// The `points` of a polyline or polygon.
pub fn list(places: &[[f64; 2]]) -> String {
    Vec::from_iter(places.iter().map(|&[x, y]| format!("{},{}", tenths(x), tenths(y)))).join(" ")
}
