//! A run folder after a crash, a pause or a passing failure, and the advice that comes with a refusal.

use std::{
    fs,
    os::unix::fs::symlink,
    process::Command,
    thread::sleep,
    time::{Duration, Instant},
};

use oware_net::Network;

use crate::harness::{Sandbox, TINY, signal, stderr, wait_until};
use crate::resume::remarks;

fn train(options: &str) -> String {
    format!("train --out run --resume {TINY} {options}")
}

fn names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = sandbox.path(folder).read_dir().unwrap();
    let mut names =
        Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_first_save_that_fails_leaves_a_folder_that_starts_afresh() {
    let sandbox = Sandbox::new();
    let limited =
        format!("ulimit -f 40; exec '{}' {}", env!("CARGO_BIN_EXE_oware"), train("--iterations 2"));
    let failed =
        Command::new("sh").args(["-c", &limited]).current_dir(sandbox.path("")).output().unwrap();
    assert!(stderr(&failed).contains("can't write") && sandbox.latest("run").is_none());
    assert!(!remarks(&sandbox, &train("--iterations 2")).contains("warning"));
    assert_eq!(sandbox.logged_iterations("run"), [1, 2]);
}

#[test]
fn a_checkpoint_that_a_kill_cut_off_appears_on_resume() {
    for budget in ["--iterations 4", "--time 200ms"] {
        let sandbox = Sandbox::new();
        sandbox.ok(&train(budget));
        let unbroken = (names(&sandbox, "run"), names(&sandbox, "run/state"));
        let (_, last) =
            oware_run::folder::numbered_checkpoints(&sandbox.path("run")).pop().unwrap();
        fs::rename(&last, last.with_added_extension("x1Y2z3.partial")).unwrap();
        sandbox.write("run/state/state-000009.bin.partial", "");
        sandbox.ok("train --out run --resume");
        assert_eq!((names(&sandbox, "run"), names(&sandbox, "run/state")), unbroken);
    }
}

#[test]
fn a_config_that_the_user_wrote_or_edited_is_never_lost() {
    let (sandbox, mine) = (Sandbox::new(), "# My plan\nseed = 7\n");
    fs::create_dir(sandbox.path("run")).unwrap();
    sandbox.write("run/config.toml", mine);
    assert!(remarks(&sandbox, &train("--iterations 1")).contains("run/config.yours-1.toml"));
    assert!(sandbox.read("run/config.toml").contains("seed = 7"));

    sandbox.ok(&train("--iterations 2"));
    let edited = sandbox.read("run/config.toml") + "# My remark\n";
    sandbox.write("run/config.toml", &edited);
    sandbox.ok(&train("--iterations 3"));
    assert_eq!(
        [1, 2].map(|n| sandbox.read(&format!("run/config.yours-{n}.toml"))),
        [mine, &edited]
    );
}

#[test]
fn no_other_file_of_the_users_is_lost_either() {
    let (sandbox, rated) = (Sandbox::new(), "--set evaluation.final_games=2");
    let mine = ["rating.json", "report.html", "state/lock", "state/samples-old.csv"];
    fs::create_dir_all(sandbox.path("run/state")).unwrap();
    mine.iter().for_each(|name| sandbox.write(&format!("run/{name}"), "mine"));
    assert!(
        remarks(&sandbox, &train(&format!("--iterations 1 {rated}")))
            .contains("rating.yours-1.json")
    );
    assert!(
        !remarks(&sandbox, &train(&format!("--iterations 2 {rated}"))).contains("rating.yours")
    );
    for name in ["rating.yours-1.json"].iter().chain(&mine[1..]) {
        assert_eq!(sandbox.read(&format!("run/{name}")), "mine");
    }
    assert!(sandbox.read("run/rating.json").contains("reuse=false"));

    sandbox.write("events.out.tfevents.oware", [0; 100]);
    sandbox.refuses(&format!("train --out . {TINY} --iterations 1"), "already holds a run");
}

#[test]
fn a_pause_is_not_counted_as_training() {
    const PAUSE: Duration = Duration::from_secs(1);
    let (sandbox, started) = (Sandbox::new(), Instant::now());
    let saved = || sandbox.latest("run").map_or(0, |(_, iteration)| iteration);
    let saving_each =
        "--iterations 10000 --set output.keep_checkpoints=10000 --set evaluation.share=0";
    let mut child = sandbox.command(&train(saving_each)).spawn().unwrap();
    wait_until(|| saved() > 0);
    signal(&child, "STOP");
    sleep(PAUSE);
    let paused_at = saved();
    signal(&child, "CONT");
    // Past the save and the iteration that were in hand.
    wait_until(|| saved() > paused_at + 3);
    let counted = Network::load(&sandbox.path("run")).unwrap().checkpoint().provenance.seconds;
    let passed = started.elapsed();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(counted < (passed - PAUSE / 2).as_secs_f64(), "{counted:?} of {passed:?}");
}

#[test]
fn a_dead_network_is_warned_of_with_its_likely_cause() {
    let deep = format!("network.hidden={}", ["64"; 16].join(","));
    for (setting, cause) in [
        ("learner.learning_rate=0.1", Some("lower learner.learning_rate")),
        ("learner.weight_decay=100", Some("lower learner.weight_decay")),
        (&deep, Some("fewer layers")),
        ("seed=1", None),
    ] {
        let quiet = "--threads 1 --set selfplay.games=16 --set learner.batch_size=512 \
            --set evaluation.share=0 --set evaluation.final_games=0";
        let said =
            remarks(&Sandbox::new(), &format!("train --iterations 80 {quiet} --set {setting}"));
        assert_eq!(
            said.matches("the network is dead").count(),
            usize::from(cause.is_some()),
            "{setting}"
        );
        assert!(said.contains(cause.unwrap_or_default()), "{said}");
    }
}

#[test]
fn a_file_that_cannot_be_read_just_now_stops_the_run_and_costs_nothing() {
    for prefix in ["samples-", "state-"] {
        let sandbox = Sandbox::new();
        sandbox.ok(&train("--iterations 4"));
        let (before, file) =
            (names(&sandbox, "run/state"), sandbox.state_files("run", prefix).pop().unwrap());
        // A link to itself fails even for root, as a bad disk would.
        fs::rename(&file, sandbox.path("aside")).unwrap();
        symlink(&file, &file).unwrap();
        sandbox.refuses("train --out run --resume --iterations 9", "Nothing was changed");
        assert_eq!(names(&sandbox, "run/state"), before);

        fs::rename(sandbox.path("aside"), &file).unwrap();
        assert!(!remarks(&sandbox, "train --out run --resume --iterations 9").contains("warning"));
    }
}

#[test]
fn the_advice_of_a_refusal_works_when_followed() {
    let sandbox = Sandbox::new();
    sandbox.ok(&train("--iterations 2"));
    sandbox
        .refuses(&train("--set network.hidden=64,16 --seed 1"), "from scratch, with another --out");
    assert!(
        !stderr(&sandbox.command(&train("--set network.hidden=9 --seed 1")).output().unwrap())
            .contains("--init")
    );

    sandbox.refuses(&train("--seed 1"), "with `--init run` and another --out");
    sandbox.ok(&format!("train --out other --resume {TINY} --iterations 1 --seed 1 --init run"));

    fs::remove_dir_all(sandbox.path("run/state")).unwrap();
    fs::remove_file(sandbox.path("run/latest.safetensors")).unwrap();
    sandbox.refuses(&train(""), "`--init run/checkpoint-000002.safetensors`");
}
