//! What the page says of each run.

use std::time::{Duration, SystemTime};

use oware_run::{Run, store::Store};

use crate::runs::*;

fn summary(runs: &Runs) -> String {
    words(between(&runs.report(&["run"]).html(), "</h1>", "class=\"figures\"")[0])
}

#[test]
fn progress_follows_the_budget_that_the_run_has_now() {
    let runs = Runs::new();
    for (budget, state) in [
        ("time = '1h'", "Stopped, 1% done"),
        ("time = '10s'", "Finished"),
        ("iterations = 72", "Stopped, 50% done"),
        ("samples = 144000", "Stopped, 25% done"),
        ("samples = 36000", "Finished"),
    ] {
        runs.add("run", budget, [line(36)]);
        assert!(summary(&runs).contains(state), "{budget}: {}", summary(&runs));
    }
    let log = std::fs::File::options().write(true).open(runs.path("run/metrics.jsonl")).unwrap();
    log.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1_718_452_800)).unwrap();
    assert!(summary(&runs).contains("last logged 2024-06-1"));
}

#[test]
fn a_run_is_live_while_another_holds_its_folder() {
    let runs = Runs::new();
    let store = Store::create(&runs.path("run")).unwrap();
    runs.add("run", "time = '4s'", [line(1)]);
    assert!(summary(&runs).contains("Training, 25% done"));
    oware_report::write_after_training(store.folder()).unwrap();
    assert!(runs.read("run/report.html").contains("Stopped, 25% done"));
    drop(store);
    assert!(summary(&runs).contains("Stopped, 25% done"));
}

#[test]
fn a_figure_says_when_it_was_measured_or_that_it_was_not() {
    let runs = Runs::new();
    runs.add("run", "", [scored(1, "greedy"), line(16)]);
    assert!(summary(&runs).contains("against greedymeasured at 1.0 s of 16 s"));
    runs.add("run", "", [line(16)]);
    assert!(summary(&runs).contains("Not measured"));
}

#[test]
fn the_closing_rating_is_shown_until_the_run_goes_on() {
    let runs = Runs::new();
    let closing = r#"{"ladder": 1, "ratings": [{"player": "net:path=run,sims=100,reuse=true", "elo": 3456.2,
        "elo_interval": [3400, 3500], "games": 600, "minimax_depth": 19.5, "iteration": 2}]}"#;
    runs.write("run/rating.json", closing);
    runs.add("run", "", [rated(1, 900.0), line(2)]);
    assert!(
        summary(&runs).contains(
            "3456 (3400 to 3500)closing rating, 600 games at 100 simulations, reuse=true"
        )
    );
    assert!(summary(&runs).contains("beyond depth 14 of minimax"));
    runs.add("run", "", [rated(1, 900.0), line(2), line(3)]);
    assert!(summary(&runs).contains("900 (850 to 950)") && !summary(&runs).contains("3456"));
    runs.write("run/rating.json", &closing[..30]);
    assert!(summary(&runs).contains("rating.json can't be read"));
}

#[test]
fn a_config_from_a_newer_release_is_refused() {
    let runs = Runs::new();
    runs.add("run", "format_version = 99", [line(1)]);
    assert!(
        Run::read(&runs.path("run")).is_err_and(|error| error.to_string().contains("newer oware"))
    );
}
