//! Which runs become one line, and what it is called.

use crate::runs::*;

/// The legend for runs `r0`, `r1` and so on, with these configs.
fn names(configs: &[&str]) -> Vec<String> {
    let runs = Runs::new();
    let names = Vec::from_iter((0..configs.len()).map(|index| format!("r{index}")));
    for (name, config) in names.iter().zip(configs) {
        runs.add(name, &config.replace(' ', "\n"), (1..=3).map(line));
    }
    legend(svg(&runs.report(&Vec::from_iter(names.iter().map(String::as_str))), "draws"))
}

#[test]
fn seeds_are_one_line_named_by_what_sets_it_apart() {
    let configs = [
        "seed=0 threads=1 learner.batch_size=256",
        "seed=0 threads=1 learner.batch_size=512",
        "seed=1 threads=1 learner.batch_size=256",
        "seed=2 threads=1 learner.batch_size=256 evaluation.games=8",
    ];
    assert_eq!(names(&configs), ["learner.batch_size=256 (3 seeds)", "learner.batch_size=512"]);
    assert_eq!(names(&["seed=0", "seed=1"]), ["r0, r1 (2 seeds)"]);
}

#[test]
fn threads_tell_runs_apart_where_time_counts() {
    assert_eq!(names(&["seed=0 threads=1", "seed=1 threads=2"]), ["r0", "r1"]);
    let by_samples = ["samples=3e3 seed=0 threads=1", "samples=3e3 seed=1 threads=2"];
    assert_eq!(names(&by_samples), ["r0, r1 (2 seeds)"]);
}

#[test]
fn one_seed_never_counts_twice() {
    assert_eq!(names(&["seed=0", "seed=0"]), ["r0", "r1"]);
    let configs = ["seed=0 threads=1", "seed=0 threads=2", "seed=1 threads=2", "seed=1 threads=1"];
    assert_eq!(names(&configs), ["threads=1 (2 seeds)", "threads=2 (2 seeds)"]);
}

#[test]
fn many_differences_are_cut_to_those_that_tell_groups_apart() {
    let short = "time='10s' replay.reuse=1 replay.window=1 selfplay.games=1";
    let configs = [&format!("seed=0 {short}"), &format!("seed=1 {short}"), "time='2m'"];
    assert_eq!(names(&configs), ["time=10s, … (2 seeds)", "time=2m, …"]);
}

#[test]
fn a_chart_says_what_its_band_is_and_which_seeds_it_lacks() {
    let runs = Runs::new();
    runs.add("a", "seed = 0", (1..=9).map(|step| rated(step, 1000.0)));
    runs.add("b", "seed = 1", (1..=4).map(|step| rated(step, 2000.0)));
    runs.add("c", "seed = 2", [line(1)]);
    let report = runs.report(&["a", "b", "c"]);
    assert_eq!(legend(svg(&report, "rating")), ["a, b, c (2 of 3 seeds)"]);
    let text = words(svg(&report, "rating"));
    assert!(text.contains("mean of 2 seeds. Band: lowest to highest seed. Thin lines"), "{text}");
}

#[test]
fn a_name_is_the_shortest_end_of_its_path_that_is_its_own() {
    let runs = Runs::new();
    for name in ["x/run", "y/run", "y/other"] {
        runs.add(name, "", [line(1)]);
    }
    runs.write("y/other/state/lock", "");
    let report = runs.report(&["x/run", "y/run", "y/other/state/..", "x/run/."]);
    let names = legend(svg(&report, "draws")).join(" ").replace('\\', "/");
    assert_eq!(names, "x/run y/run other");
}
