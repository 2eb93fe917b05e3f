//! Real signals, full disks and closed pipes.

use std::{
    process::{Child, Command, Stdio},
    time::Duration,
};

use oware_core::random::derive_seed;

use crate::harness::{Sandbox, TINY, signal, stderr, wait_until};

fn start(sandbox: &Sandbox, options: &str) -> Child {
    sandbox.command(&format!("train --out run --resume {TINY} {options}")).spawn().unwrap()
}

fn saved_iteration(sandbox: &Sandbox) -> u64 {
    sandbox.latest("run").map_or(0, |(_, iteration)| iteration)
}

#[test]
fn a_hundred_kills_and_some_signals_change_nothing() {
    // A save after every iteration makes many of the kills land inside one.
    const ITERATIONS: u64 = 1500;
    let (sandbox, budget) = (Sandbox::new(), format!("--iterations {ITERATIONS}"));
    sandbox.ok(&format!("train --out unbroken {TINY} {budget}"));
    let (mut reached, mut unfinished) = (0, 0);
    for round in 0..110 {
        let options = format!(
            "{budget} --threads {} --set output.keep_checkpoints={ITERATIONS}",
            1 + round % 3
        );
        let mut child = start(&sandbox, &options);
        if round % 2 == 0 && reached < ITERATIONS {
            wait_until(|| saved_iteration(&sandbox) > reached);
        }
        std::thread::sleep(Duration::from_micros(derive_seed(0, &[round]) % 20_000));
        match round % 22 {
            0 => signal(&child, "INT"),
            2 => signal(&child, "TERM"),
            _ => child.kill().unwrap(),
        }
        let output = child.wait_with_output().unwrap();
        assert!(
            !["error", "warning", "panic"].iter().any(|word| stderr(&output).contains(word)),
            "{}",
            stderr(&output)
        );
        assert!(saved_iteration(&sandbox) >= reached);
        reached = saved_iteration(&sandbox);
        unfinished += u32::from(reached < ITERATIONS);
    }
    assert!(unfinished >= 50, "the run finished after {unfinished} interruptions");
    assert!(
        start(&sandbox, &format!("{budget} --set output.keep_checkpoints=3"))
            .wait()
            .unwrap()
            .success()
    );
    assert_eq!(sandbox.latest("run"), sandbox.latest("unbroken"));
    assert_eq!(sandbox.logged_iterations("run"), Vec::from_iter(1..=ITERATIONS));
}

#[test]
fn a_signal_cuts_even_an_endless_iteration_short() {
    for (name, status) in [("INT", 130), ("TERM", 143)] {
        let sandbox = Sandbox::new();
        let mut child =
            start(&sandbox, "--set selfplay.simulations=1e6 --set selfplay.games=1000 --threads 2");
        wait_until(|| sandbox.latest("run").is_some());
        signal(&child, name);
        wait_until(|| child.try_wait().unwrap().is_some());
        assert_eq!(child.wait().unwrap().code(), Some(status));
    }
}

#[test]
fn two_trainers_cannot_share_a_folder() {
    let sandbox = Sandbox::new();
    let mut first = start(&sandbox, "");
    wait_until(|| sandbox.latest("run").is_some());
    sandbox.refuses("train --out run --resume", "another trainer");
    first.kill().unwrap();
    first.wait().unwrap();
}

#[test]
fn a_full_disk_stops_the_run_and_leaves_it_resumable() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("train --out run --iterations 2 {TINY}"));
    let before = sandbox.latest("run");
    let limited = format!(
        "ulimit -f 40; exec '{}' train --out run --resume --iterations 4",
        env!("CARGO_BIN_EXE_oware")
    );
    let output =
        Command::new("sh").args(["-c", &limited]).current_dir(sandbox.path("")).output().unwrap();
    assert!(
        output.status.code() == Some(1) && stderr(&output).contains("can't write run/state/"),
        "{}",
        stderr(&output)
    );
    assert_eq!(sandbox.latest("run"), before);
    sandbox.ok("train --out run --resume");
    assert_eq!(sandbox.logged_iterations("run"), [1, 2, 3, 4]);

    sandbox.write("file", "");
    sandbox.refuses("train --out file/run", "can't write file/run");
}

#[test]
fn a_failing_log_only_warns() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("run/events.out.tfevents.oware")).unwrap();
    let output = start(&sandbox, "--iterations 3").wait_with_output().unwrap();
    assert_eq!(
        (output.status.success(), stderr(&output).matches("warning: can't write").count()),
        (true, 1)
    );
    assert_eq!(sandbox.logged_iterations("run"), [1, 2, 3]);
}

#[test]
fn divergence_stops_the_run_and_keeps_the_good_weights() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("train --out good --iterations 3 {TINY}"));
    sandbox.refuses(
        &format!("train --out run --init good {TINY} --set learner.learning_rate=1e9"),
        "diverged",
    );
    assert_eq!(sandbox.latest("run").unwrap().0, sandbox.latest("good").unwrap().0);
}

#[test]
fn a_closed_pipe_is_no_panic_and_loses_no_training() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "FfBe");
    let train = format!("train --out run --iterations 5 {TINY}");
    for line in [
        &train,
        "eval greedy --games 2",
        "tournament greedy random --csv",
        "replay game.txt",
        "analyze",
        "play",
        "uci",
        "perft --depth 2",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = sandbox
            .command(line)
            .stdout(Stdio::from(writer.try_clone().unwrap()))
            .stderr(writer)
            .status()
            .unwrap();
        assert!(status.success(), "{line}: {status}");
    }
    assert_eq!(saved_iteration(&sandbox), 5);
}

#[cfg(target_os = "linux")]
#[test]
fn memory_is_flat_once_the_buffer_is_full() {
    let sandbox = Sandbox::new();
    let mut child = start(
        &sandbox,
        "--iterations 6000 --threads 2 --set replay.capacity=2000 --set evaluation.share=0 --set output.keep_checkpoints=30",
    );
    let [early, late] = [1000, 4000].map(|iteration| {
        wait_until(|| saved_iteration(&sandbox) >= iteration);
        let pages = std::fs::read_to_string(format!("/proc/{}/statm", child.id())).unwrap();
        pages.split(' ').nth(1).unwrap().parse::<f64>().unwrap()
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(late > 0.0 && late < 1.1 * early, "from {early} pages to {late}");
}
