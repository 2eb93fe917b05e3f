//! The page around the charts. It has no scripts, and asks for nothing from outside.

use std::{collections::BTreeSet, time::Duration};

use maud::{DOCTYPE, Markup, PreEscaped, html};
use oware_core::{VERSION, text};
use oware_run::folder::METRICS;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::{Figure, Run, charts};

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const UNSAFE_IN_DATA_URL: &AsciiSet = &CONTROLS.add(b'#').add(b'%').add(b'"');

/// One run, or several laid over each other.
pub struct Report {
    runs: Vec<(String, Run)>,
    figures: Vec<Figure>,
}

impl Report {
    /// Every report starts with this, so that one can be told from a file that must be kept.
    pub const SIGNATURE: &str = "<!DOCTYPE html><!-- oware report -->";

    /// Draws the charts.
    pub fn new(runs: Vec<Run>) -> Self {
        let short = |run: &Run| Some(run.folder().file_name()?.to_string_lossy().into_owned());
        let are_distinct =
            runs.iter().filter_map(short).collect::<BTreeSet<_>>().len() == runs.len();
        let name = |run: &Run| {
            short(run)
                .filter(|_| are_distinct)
                .unwrap_or_else(|| run.folder().display().to_string())
        };
        let runs: Vec<_> =
            runs.into_iter().map(|run| (text::printable(&name(&run)), run)).collect();
        Self { figures: charts::figures(&runs), runs }
    }

    /// The charts.
    pub fn figures(&self) -> &[Figure] {
        &self.figures
    }

    /// The whole page.
    pub fn html(&self) -> String {
        let title = match self.runs.as_slice() {
            [(name, _)] => format!("Training run {name}"),
            runs => format!("{} training runs", runs.len()),
        };
        let keys: BTreeSet<&String> =
            self.runs.iter().flat_map(|(_, run)| run.settings().keys()).collect();
        let differs = |key: &&String| {
            self.runs
                .iter()
                .any(|(_, run)| run.settings().get(*key) != self.runs[0].1.settings().get(*key))
        };
        let (differing, shared): (Vec<_>, Vec<_>) = keys.into_iter().partition(differs);
        let page = html! {
            (DOCTYPE) (PreEscaped("<!-- oware report -->"))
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
                    (self.summary())
                    @if !differing.is_empty() {
                        h2 { "Settings that differ" }
                        (differences(&differing, &self.runs))
                    }
                    div.figures { @for figure in &self.figures { (show(figure)) } }
                    h2 { @if self.runs.len() == 1 { "Settings" } @else { "Settings in common" } }
                    dl #settings {
                        @for key in shared { div { dt { (key) } dd { (self.runs[0].1.settings()[key]) } } }
                    }
                    footer { "Written by oware " (VERSION) "." }
                }
            }
        };
        // Settings and logs can hold anything, and a page is text.
        page.into_string().split('\n').map(text::printable).collect::<Vec<_>>().join("\n")
    }

    fn summary(&self) -> Markup {
        let columns = ["Run", "Rules", "Network", "Time", "Games", "Samples", "Latest score"];
        html! {
            div.scrolls { table #summary {
                thead { tr { @for column in columns { th scope="col" { (column) } } } }
                tbody { @for (name, run) in &self.runs { tr { th scope="row" { (name) } (summarise(run)) } } }
            } }
            @for (name, run) in self.runs.iter().filter(|(_, run)| run.damaged_lines() > 0) {
                p.warning { (name) ": " (run.damaged_lines()) " of the lines in " (METRICS) " can't be read, and are left out." }
            }
        }
    }
}

fn summarise(run: &Run) -> Markup {
    let setting = |key: &str| run.settings().get(key).cloned().unwrap_or_default();
    let strength = run.metrics().iter().rev().find_map(|entry| entry.strength.as_ref());
    let percent = |share: f64| format!("{:.0}%", 100.0 * share);
    html! {
        td { (setting("rules")) }
        td {
            (setting("network.hidden"))
            @if let Some(blocks) = run.settings().get("network.blocks").filter(|&blocks| blocks != "0") {
                small { "residual blocks: " (blocks) }
            }
        }
        @if let Some(last) = run.metrics().last() {
            td {
                (text::format_duration(Duration::from_secs((last.seconds.round() as u64).max(1))))
                @if last.progress < 1.0 { small { (percent(last.progress.min(0.99))) " done" } }
            }
            td { (grouped(last.games)) }
            td { (grouped(last.samples)) }
            td { @if let Some(found) = strength {
                (percent(found.score)) " (" (percent(found.score_interval[0])) " to " (percent(found.score_interval[1])) ")"
                small { (found.games) " games against " (found.opponent) }
            } }
        } @else {
            td colspan="4" { "Nothing has been logged yet." }
        }
    }
}

fn show(figure: &Figure) -> Markup {
    let url =
        format!("data:image/svg+xml,{}", utf8_percent_encode(&figure.svg, UNSAFE_IN_DATA_URL));
    html! {
        figure id=(figure.name) {
            img src=(url) alt={ "Chart: " (figure.name.replace('-', " ")) };
            figcaption { (figure.caption) " " a href=(url) download={ (figure.name) ".svg" } { "SVG" } }
        }
    }
}

fn differences(keys: &[&String], runs: &[(String, Run)]) -> Markup {
    html! {
        div.scrolls { table #differences {
            thead { tr { td {} @for (name, _) in runs { th scope="col" { (name) } } } }
            tbody { @for key in keys { tr {
                th scope="row" { (key) }
                @for (_, run) in runs { td { (run.settings().get(*key).map_or("–", String::as_str)) } }
            } } }
        } }
    }
}

/// A count with commas between its thousands.
fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
