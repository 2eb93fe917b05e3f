//! What is written, replaced and kept.

use std::{collections::BTreeMap, fs};

use oware_report::Options;

use crate::runs::*;

fn two_runs() -> Runs {
    let runs = Runs::new();
    runs.add("a", "", (1..=3).map(line));
    runs.add("b", "", (1..=5).map(line));
    runs
}

fn export(runs: &Runs, names: &[&str], out: &str) -> Result<(), String> {
    let options = Options { out: Some(runs.path(out)), svg: Some(runs.path("charts")), x: None };
    let folders = Vec::from_iter(names.iter().map(|name| runs.path(name)));
    oware_report::write(&folders, &options).map(drop).map_err(|error| error.to_string())
}

fn charts(runs: &Runs) -> BTreeMap<String, String> {
    let entries = fs::read_dir(runs.path("charts")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.map(|name| (name.clone(), runs.read(&format!("charts/{name}")))).collect()
}

#[test]
fn an_export_deletes_its_own_stale_charts_and_none_of_the_users() {
    let runs = two_runs();
    export(&runs, &["a", "b"], "page.html").unwrap();
    runs.write("charts/opening-2.svg", &runs.read("charts/opening-2.svg").replace("move", "play"));
    runs.write("charts/figure-3.svg", &runs.read("charts/draws.svg"));
    runs.write("charts/empty.svg", "");
    export(&runs, &["a"], "page.html").unwrap();
    let kept = ["opening.svg", "opening-1.svg", "opening-2.svg", "figure-3.svg", "empty.svg"];
    assert_eq!(kept.map(|name| charts(&runs).contains_key(name)), [true, false, true, true, true]);
}

#[test]
fn a_refusal_changes_nothing() {
    let runs = two_runs();
    export(&runs, &["a"], "page.html").unwrap();
    let (before, page) = (charts(&runs), runs.read("page.html"));
    runs.write("edited.html", &page.replace("Training run", "My run"));
    for (out, cause) in [
        ("x.PDF", "would hold HTML"),
        ("edited.html", "edited"),
        ("page.html/x.html", "not a folder"),
    ] {
        assert!(export(&runs, &["b"], out).unwrap_err().contains(cause), "{out}");
        assert_eq!(charts(&runs), before);
    }
    runs.write("charts/opening.svg", &before["opening.svg"].replace("move", "play"));
    let before = charts(&runs);
    assert!(
        export(&runs, &["b"], "page.html").unwrap_err().contains("opening.svg has been edited")
    );
    assert_eq!((charts(&runs), runs.read("page.html")), (before, page));
}

#[test]
fn the_first_releases_files_give_way_and_its_charts_are_kept() {
    let runs = two_runs();
    let chart = "<!-- oware report -->\n<svg>perhaps edited</svg>";
    runs.write("charts/draws.svg", chart);
    runs.write("page.html", "<!DOCTYPE html><!-- oware report --><html></html>");
    export(&runs, &["a"], "page.html").unwrap();
    assert_eq!(runs.read("charts/draws.svg.old-1"), chart);
    assert!(runs.read("charts/draws.svg").contains("Games drawn"));
}

#[test]
fn a_path_that_ends_in_a_slash_is_a_folder() {
    let runs = two_runs();
    export(&runs, &["a"], "new/").unwrap();
    assert!(runs.read("new/report.html").contains("Training run a"));
    assert!(export(&runs, &[], "new/").unwrap_err().contains("needs a run"));
}
