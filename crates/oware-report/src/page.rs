//! The page around the charts. It has no scripts, and asks for nothing from outside.

use std::{collections::BTreeSet, time::SystemTime};

use maud::{Markup, PreEscaped, html};
use oware_core::{VERSION, text};
use oware_run::Run;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::{Figure, XAxis, charts, groups::NamedRun, overlay::Overlay, seal, summary, words};

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
/// A space would end the address in a `srcset`.
const UNSAFE_IN_DATA_URL: &AsciiSet = &CONTROLS.add(b'#').add(b'%').add(b'"').add(b' ');
/// The settings of more runs than this don't fit side by side.
const MAX_COLUMNS: usize = 6;
/// The summary of more runs than this would push their charts out of sight.
const MAX_RUNS_ON_TOP: usize = 3;

/// One run, or several laid over each other.
pub struct Report {
    overlay: Overlay,
    figures: Vec<Figure>,
    drawn_at: SystemTime,
}

impl Report {
    /// Every report starts with this, so that one can be told from a file that must be kept.
    pub(crate) const SIGNATURE: &str = "<!DOCTYPE html><!-- oware report -->";

    /// Draws the charts along `x`: by default samples if every run has its budget in those, and
    /// otherwise seconds. Runs that differ only by seed become one line.
    pub fn new(runs: Vec<Run>, x: Option<XAxis>) -> Self {
        let x = x.unwrap_or_else(|| XAxis::suiting(&runs));
        let overlay = Overlay::new(runs, x);
        Self { figures: charts::figures(&overlay), overlay, drawn_at: SystemTime::now() }
    }

    /// The charts.
    pub fn figures(&self) -> &[Figure] {
        &self.figures
    }

    /// The whole page.
    pub fn html(&self) -> String {
        let runs = &self.overlay.runs;
        let title = match runs.as_slice() {
            [only] => format!("Training run {}", only.name),
            runs => format!("{} training runs", runs.len()),
        };
        let keys = BTreeSet::from_iter(runs.iter().flat_map(|named| named.settings.keys()));
        let differs = |key: &&String| {
            runs.iter().any(|named| named.settings.get(*key) != runs[0].settings.get(*key))
        };
        let (differing, shared): (Vec<_>, Vec<_>) = keys.into_iter().partition(differs);
        let page = html! {
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    title { (title) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    h1 { (title) }
                    (summary::warnings(&self.overlay))
                    @if runs.len() <= MAX_RUNS_ON_TOP { (summary::table(&self.overlay)) }
                    div.figures { @for figure in &self.figures { (show(figure)) } }
                    @if runs.len() > MAX_RUNS_ON_TOP { h2 { "Runs" } (summary::table(&self.overlay)) }
                    @if !differing.is_empty() {
                        h2 { "Settings that differ" }
                        (differences(&differing, runs))
                    }
                    h2 { @if runs.len() == 1 { "Settings" } @else { "Settings in common" } }
                    dl #settings {
                        @for key in shared { div { dt { (key) } dd { (runs[0].settings[key]) } } }
                    }
                    footer {
                        "Written by oware " (VERSION)
                        @if let Some(date) = words::date(self.drawn_at) { " on " (date) }
                        ". Long lines are averaged, and each chart says by how much."
                    }
                }
            }
        };
        // Settings and logs can hold anything, and a page is text.
        let lines = Vec::from_iter(page.into_string().split('\n').map(text::printable));
        seal::seal(Self::SIGNATURE, "", &lines.join("\n"))
    }
}

fn show(figure: &Figure) -> Markup {
    let url = |svg| format!("data:image/svg+xml,{}", utf8_percent_encode(svg, UNSAFE_IN_DATA_URL));
    let (wide, is_rating) = (url(&figure.svg), figure.name.starts_with("rating"));
    let narrow_below = if is_rating { "40rem" } else { "30rem" };
    html! {
        figure.lead[is_rating] id=(figure.name) {
            picture {
                source media={ "(max-width: " (narrow_below) ")" } srcset=(url(&figure.narrow_svg));
                img src=(wide) alt={ "Chart: " (figure.name.replace('-', " ")) };
            }
            figcaption { (figure.caption) " " a href=(wide) download={ (figure.name) ".svg" } { "SVG" } }
        }
    }
}

fn differences(keys: &[&String], runs: &[NamedRun]) -> Markup {
    html! {
        table.stacked[runs.len() > MAX_COLUMNS] id="differences" {
            thead { tr { td {} @for named in runs { th scope="col" { (named.name) } } } }
            tbody { @for key in keys { tr {
                th scope="row" { (key) }
                @for NamedRun { name, settings, .. } in runs {
                    td data-label=(name) { (settings.get(*key).map_or("–", String::as_str)) }
                }
            } } }
        }
    }
}
