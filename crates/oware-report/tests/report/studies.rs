//! A run's start, its compute, and sweeps.

use oware_report::{Report, XAxis};
use oware_run::Run;
use serde_json::{Value, json};

use crate::runs::*;

fn from_1400(mut first: Value) -> Value {
    first["start"] = rated(0, 1400.0);
    first
}

fn x_ticks(svg: &str) -> Vec<String> {
    between(between(svg, "x-ticks", "</g>")[0], "<text", "</text>")
        .into_iter()
        .map(|tick| words(&format!("<{tick}")))
        .collect()
}

#[test]
fn a_page_says_when_the_rating_shows_no_learning() {
    let runs = Runs::new();
    runs.add("dead", "", [from_1400(line(1)), rated(2, 1650.0)]);
    runs.add("alive", "", [from_1400(line(1)), rated(2, 1700.0)]);
    let remark = "no learning shows in the rating: it is 1650 Elo, and was 1400";
    assert!(runs.report(&["dead"]).html().contains(remark));
    assert!(!runs.report(&["alive"]).html().contains("no learning"));
}

#[test]
fn seeds_that_were_measured_at_other_times_have_a_mean_from_their_start() {
    let runs = Runs::new();
    runs.add("a", "seed = 0", [from_1400(line(1)), rated(3, 2000.0)]);
    runs.add("b", "seed = 1", [from_1400(line(1)), rated(4, 2200.0)]);
    assert!(svg(&runs.report(&["a", "b"]), "rating").contains("<polygon"));
}

#[test]
fn compute_runs_along_powers_of_ten() {
    let (runs, mut lines) = (Runs::new(), [line(1), line(2)]);
    (lines[0]["flops"], lines[1]["flops"]) = (json!(2e15), json!(3e17));
    runs.add("new", "", lines);
    runs.add("old", "", [line(1)]);
    let both = ["new", "old"].map(|name| Run::read(&runs.path(name)).unwrap());
    let report = Report::new(both.into(), Some(XAxis::Flops));
    assert_eq!(x_ticks(svg(&report, "draws")), ["1e15", "1e16", "1e17", "1e18"]);
    assert!(report.html().contains("old has no count of FLOPs"));
}

#[test]
fn runs_that_differ_in_one_setting_get_a_chart_of_it() {
    let runs = Runs::new();
    for (name, width, seed, last) in
        [("a", 128, 0, 2), ("b", 128, 1, 2), ("c", 16, 0, 2), ("unfinished", 4, 0, 1)]
    {
        let config = format!("iterations = 2\nseed = {seed}\nnetwork.hidden = [{width}, 8]");
        runs.add(name, &config, [rated(last, 1000.0)]);
    }
    let report = runs.report(&["a", "b", "c", "unfinished"]);
    assert_eq!(x_ticks(svg(&report, "rating-by-network-hidden")), ["16-8", "128-8"]);
    assert!(
        runs.report(&["a", "b"]).figures().iter().all(|one| !one.name.starts_with("rating-by"))
    );
}
