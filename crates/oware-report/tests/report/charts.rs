//! What the charts show.

use std::{collections::BTreeSet, path::Path};

use oware_core::Rules;
use oware_report::{Report, XAxis};
use oware_run::Run;

use crate::runs::*;

#[test]
fn a_run_of_the_first_release_is_charted() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/releases/0.1.0/run");
    let report = Report::new(vec![Run::read(&folder).unwrap()], None);
    assert_eq!((report.figures()[0].name.as_str(), report.figures().len()), ("strength", 11));
    assert!(report.html().contains("Stopped, 67% done"));
}

#[test]
fn every_chart_has_the_same_axis_and_names_its_run_and_rules() {
    let runs = Runs::new();
    runs.add("solo", "", [rated(1, 500.0)].into_iter().chain((2..=16).map(line)));
    let report = runs.report(&["solo"]);
    let ticks = |svg| words(between(svg, "x-ticks", "</g>")[0]);
    for figure in report.figures() {
        assert_eq!(ticks(&figure.svg), "0246810121416", "{}", figure.name);
        let text = words(&figure.svg);
        assert!(text.contains("solo") && text.contains("Rules: oware"), "{}", figure.name);
    }
    assert!(svg(&report, "strength").contains("Band: 95% interval"));
}

#[test]
fn the_axis_is_samples_only_if_every_budget_is() {
    let runs = Runs::new();
    runs.add("counted", "samples = 3000", (1..=3).map(line));
    runs.add("timed", "time = '3s'", (1..=3).map(line));
    assert!(svg(&runs.report(&["counted"]), "draws").contains("self-play samples"));
    assert!(svg(&runs.report(&["counted", "timed"]), "draws").contains("wall time, seconds"));

    let run = Run::read(&runs.path("timed")).unwrap();
    let report = Report::new(vec![run], " Games".parse().ok());
    assert!(report.figures().iter().all(|figure| figure.svg.contains("self-play games")));
    let error = "sample".parse::<XAxis>().unwrap_err().to_string();
    assert!(error.contains("did you mean `samples`"), "{error}");
}

#[test]
fn the_rating_comes_first_with_the_depths_that_are_in_range_and_apart() {
    let marks = oware_ladder::minimax_marks("oware".parse::<Rules>().unwrap());
    let ((_, middle), (deepest, highest)) = (marks[marks.len() / 2], marks[marks.len() - 1]);
    let runs = Runs::new();
    runs.add("wide", "", [rated(1, -20.0), rated(2, 3.0 * highest)]);
    runs.add("low", "", [rated(1, -20.0), rated(2, middle)]);
    let (wide, low) = (runs.report(&["wide"]), runs.report(&["low"]));
    assert_eq!(wide.figures()[0].name, "rating");
    let label = format!(">depth {deepest}<");
    assert!(svg(&wide, "rating").contains(&label) && !svg(&low, "rating").contains(&label));

    let labels = between(svg(&wide, "rating"), "marks\"", "class=")[0];
    let heights = between(labels, " y=\"", "\"").into_iter().map(|y| y.parse::<f64>().unwrap());
    let heights = Vec::from_iter(heights);
    assert!(heights.len() > 3 && heights.windows(2).all(|pair| pair[1] - pair[0] > 13.5));
}

#[test]
fn each_scale_has_a_rating_chart_of_its_own() {
    let runs = Runs::new();
    runs.add("a", "rules = 'abapa'", [rated(1, 0.0), rated(2, 3000.0)]);
    runs.add("b", "rules = 'oware'", [rated(1, 0.0), rated(2, 3000.0)]);
    let on_next_ladder = |mut line: serde_json::Value| {
        line["ladder"] = (oware_ladder::VERSION + 1).into();
        line
    };
    runs.add("c", "", [rated(1, 0.0), rated(2, 3000.0)].map(on_next_ladder));
    let report = runs.report(&["a", "b", "c"]);
    for (chart, run, is_marked) in
        [("rating-1", "a", true), ("rating-2", "b", true), ("rating-3", "c", false)]
    {
        assert_eq!(legend(svg(&report, chart)), [run]);
        assert_eq!(svg(&report, chart).contains("minimax"), is_marked);
    }
}

#[test]
fn a_run_keeps_its_colour_and_its_name_when_its_opponent_changes() {
    let runs = Runs::new();
    let names = ["x", "y"].map(|front| format!("{front}{}", "-long".repeat(20)));
    runs.add(&names[0], "", [scored(1, "greedy"), scored(2, "random")]);
    runs.add("unmeasured", "", [line(1)]);
    runs.add(&names[1], "", [scored(1, "greedy")]);
    let report = runs.report(&[&names[0], "unmeasured", &names[1]]);
    let chart = svg(&report, "strength");
    assert_eq!(
        between(between(chart, "\"legend\"", "</svg>")[0], "class=\"c", "\""),
        ["0", "0", "2"]
    );
    let [x, y] = &names;
    let expected = [(x, "greedy"), (x, "random"), (y, "greedy")];
    assert_eq!(
        legend(chart),
        expected.map(|(name, opponent)| format!("{name} against {opponent}"))
    );
}

#[test]
fn ratings_with_and_without_a_kept_tree_are_never_one_line() {
    let runs = Runs::new();
    let mut afresh = rated(2, 800.0);
    afresh["strength"]["reuse"] = false.into();
    runs.add("old", "", [rated(1, 1000.0)]);
    runs.add("resumed", "", [rated(1, 1000.0), afresh]);
    let report = runs.report(&["resumed"]);
    for chart in ["rating", "strength"] {
        let expected =
            [true, false].map(|reuse| format!("resumed at 100 simulations, reuse={reuse}"));
        assert_eq!(legend(svg(&report, chart)), expected);
        assert!(words(svg(&runs.report(&["old"]), chart)).contains("100 simulations, reuse=true"));
    }
    assert!(report.html().contains("120 games at 100 simulations, reuse=false"));
}

#[test]
fn nine_lines_differ_without_their_colours() {
    let runs = Runs::new();
    let names = ["a", "b", "c", "d", "e", "f", "g", "h", "i"];
    names.iter().for_each(|name| runs.add(name, "", (1..=3).map(line)));
    let report = runs.report(&names);
    let legend = between(svg(&report, "draws"), "\"legend\"", "</svg>")[0];
    let shapes =
        between(legend, " d=\"", "\"").into_iter().map(|path| path.split_once('m').unwrap().1);
    assert_eq!(BTreeSet::from_iter(shapes.zip(between(legend, "dasharray=\"", "\""))).len(), 9);
}

#[test]
fn a_log_of_26_hours_is_averaged_in_every_chart() {
    let runs = Runs::new();
    runs.add("long", "", (1..=6000).map(|step| rated(step * 94_354 / 6000, 3000.0)));
    let report = runs.report(&["long"]);
    assert!(report.html().contains("26 h 13 min"));
    for figure in report.figures() {
        assert!(words(&figure.svg).contains("averaged over about 50 "), "{}", figure.name);
        let lines = between(&figure.svg, "<polyline points=\"", "\"");
        assert_eq!(lines[0].split(' ').count(), 120, "{}", figure.name);
    }
}

#[test]
fn absurd_figures_never_reach_a_coordinate() {
    let runs = Runs::new();
    for (seconds, value) in
        [(0.0, 0.0), (-5.0, -1e14), (1e14, 9e14), (1e300, 1e-300), (1e-300, -3.0)]
    {
        let mut odd = rated(1, value);
        for key in ["game_length", "draw_rate", "accuracy"] {
            odd[key] = value.into();
        }
        odd["seconds"] = seconds.into();
        runs.add("a", "seed = 1", [odd.clone(), odd.clone()]);
        runs.add("b", "seed = 2", [odd, rated(0, 0.0)]);
        for names in [&["a"][..], &["a", "b"]] {
            let page = runs.report(names).html();
            assert!(!page.contains("NaN") && !page.contains("%22inf"), "{seconds} {value}");
        }
    }
}
