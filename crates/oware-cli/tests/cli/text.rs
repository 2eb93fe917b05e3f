//! Names and files that are odd, long or large.

use crate::harness::{Sandbox, TINY, stderr, stdout};

#[cfg(unix)]
#[test]
fn a_run_name_stays_text_in_the_terminal_and_the_report() {
    let (sandbox, name) = (Sandbox::new(), "a\u{1b}[31m\u{fffe}b");
    sandbox.ok(&format!("train --out plain --iterations 1 {TINY}"));
    for line in [
        format!("train --out '{name}' --iterations 1 {TINY}"),
        format!("train --out '{name}'"),
        format!("report plain '{name}' --svg charts"),
        format!("eval '{name}' --vs random --games 2 --csv"),
        format!("eval net --games '{name}'"),
    ] {
        let output = sandbox.command(&line).output().unwrap();
        let printed = stdout(&output) + &stderr(&output);
        assert!(!printed.is_empty() && !printed.contains(['\u{1b}', '\u{fffe}']), "{printed}");
    }
    for file in ["report.html", "charts/samples.svg"] {
        let text = sandbox.read(file);
        assert!(text.contains(r"a\u{1b}[31m\u{fffe}b") && !text.contains(['\u{1b}', '\u{fffe}']));
    }
}

#[test]
fn the_closing_advice_names_the_run_and_no_other_player() {
    let sandbox = Sandbox::new();
    for (name, typed) in [("net", "./net"), ("-x", "./-x"), ("mine", "mine")] {
        let advice = sandbox.ok(&format!("train --out={name} --iterations 1 {TINY}"));
        assert!(advice.contains(&format!("oware exploit {typed}\n")), "{advice}");
        let measured = sandbox.json(&format!("eval {typed} --vs random --games 2"));
        assert_eq!(measured["weights_sha256"], sandbox.latest(name).unwrap().0);
    }
}

#[test]
fn a_match_in_which_nobody_would_move_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("eval net --vs random --ply-limit 3 --sprt", "no player would move");
    sandbox.refuses("tournament net random --ply-limit 4 --save games.ogn", "no player would move");
    assert!(!sandbox.path("games.ogn").exists());
}

#[test]
fn a_mistyped_path_is_no_unknown_player() {
    Sandbox::new().refuses(r"eval 'C:\runs\a'", "no such checkpoint");
}

#[test]
fn a_declared_result_and_the_notes_of_a_file_reach_the_user() {
    let sandbox = Sandbox::new();
    sandbox.write("resigned.ogn", "[Result \"1-0\"]\n1. F f 2. B c 1-0");
    assert_eq!(sandbox.json("replay resigned.ogn")["games"][0]["result"], "1-0");
    assert!(sandbox.ok("replay resigned.ogn --ogn").contains("[Result \"1-0\"]"));

    sandbox.write("book.csv", "name,moves\nKofi,FfBe\nTotal,\n");
    for line in ["eval greedy --vs random --openings book.csv", "play random --record book.csv"] {
        assert!(stderr(&sandbox.command(line).output().unwrap()).contains("line 3 has no moves"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_file_is_replayed_in_little_memory() {
    let sandbox = Sandbox::new();
    sandbox.write("many.csv", format!("{},moves\n{}", "h".repeat(200), "x,FfBe\n".repeat(300_000)));
    let limited =
        format!("ulimit -d 50000; exec '{}' replay many.csv --json", env!("CARGO_BIN_EXE_oware"));
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", &limited]).current_dir(sandbox.path("")).output().unwrap();
    assert_eq!(stdout(&output).matches("FfBe").count(), 300_000, "{}", stderr(&output));
}
