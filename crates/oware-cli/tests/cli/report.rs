//! `oware report`, and the report that `train` writes.

use std::fs;

use crate::harness::{Sandbox, TINY};

#[test]
fn runs_are_overlaid_with_the_settings_that_differ() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok(&format!("train --out a --iterations 5 {TINY}")).contains("report.html"));
    assert!(sandbox.read("a/report.html").contains("id=\"strength\""));
    sandbox.ok(&format!("train --out '<b>&' --iterations 5 --set replay.reuse=7 {TINY}"));
    assert_eq!(sandbox.ok("report a '<b>&' --svg charts").lines().next(), Some("report.html"));

    let page = sandbox.read("report.html");
    let differences =
        page.split("id=\"differences\"").nth(1).unwrap().split("</table>").next().unwrap();
    assert!(differences.contains("replay.reuse") && !differences.contains("replay.window"));
    for text in [page, sandbox.read("charts/strength.svg"), sandbox.read("charts/value-loss.svg")] {
        assert!(text.contains("&lt;b&gt;&amp;") && !text.contains("<b>"));
    }
}

#[test]
fn a_live_or_damaged_log_is_reported_as_far_as_it_goes() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("train --out run --iterations 4 {TINY}"));
    let log = sandbox.read("run/metrics.jsonl");
    let lines: Vec<&str> = log.lines().collect();
    let page_for = |log: &str| {
        sandbox.write("run/metrics.jsonl", log);
        sandbox.ok("report run");
        sandbox.read("run/report.html")
    };
    let live = page_for(&format!("{}\n{}\n{}", lines[0], lines[1], &lines[2][..40]));
    assert!(live.contains("50% done") && !live.contains("can't be read"));
    assert!(page_for(&format!("{}\nnonsense\n", lines[0])).contains("1 of the lines"));
    assert!(
        page_for(&log.replace("\"game_length\":", "\"game_length\":1e308,\"x\":"))
            .contains("draws")
    );
    assert!(page_for("").contains("Nothing has been logged yet"));

    sandbox.write("run/metrics.jsonl", "{\"format_version\":3}\n");
    sandbox.refuses("report run", "newer oware");
    fs::remove_file(sandbox.path("run/metrics.jsonl")).unwrap();
    sandbox.refuses("report run --out run/config.toml", "not from an earlier report");
    sandbox.refuses("report run/state", "not a run folder");
}

#[test]
fn the_axis_is_chosen_by_name_and_seeds_become_one_line() {
    let sandbox = Sandbox::new();
    for seed in [1, 2] {
        sandbox.ok(&format!("train --out s{seed} --seed {seed} --iterations 3 {TINY}"));
    }
    sandbox.ok("report s1 s2 --x samples --out new/ --svg charts");
    let chart = sandbox.read("charts/value-loss.svg");
    assert!(chart.contains("self-play samples") && chart.contains("s1, s2 (2 seeds)"));
    assert!(sandbox.read("new/report.html").contains("Finished"));
    sandbox.refuses("report s1 --x steps", "seconds, samples, games");
    sandbox.refuses("report s1 --out x.pdf", "--svg");
}
