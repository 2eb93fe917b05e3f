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

/// Interrupts runs until `wanted` interruptions have come before a run's end.
fn interrupt_and_resume(iterations: u64, wanted: u64) {
    let (reference, budget) = (Sandbox::new(), format!("--iterations {iterations}"));
    reference.ok(&format!("train --out run {TINY} {budget}"));
    let (mut rounds, mut interruptions) = (0.., 0);
    while interruptions < wanted {
        let (sandbox, mut reached) = (Sandbox::new(), 0);
        while reached < iterations && interruptions < wanted {
            let round = rounds.next().unwrap();
            // A save after every iteration makes many of the kills land inside one.
            let options =
                format!("--threads {} --set output.keep_checkpoints={iterations}", 1 + round % 3);
            let mut child = start(&sandbox, &format!("{budget} {options}"));
            if round % 2 == 0 {
                wait_until(|| saved_iteration(&sandbox) > reached);
            }
            std::thread::sleep(Duration::from_micros(derive_seed(0, &[round]) % 20_000));
            match round % 22 {
                0 => signal(&child, "INT"),
                2 => signal(&child, "TERM"),
                _ => child.kill().unwrap(),
            }
            let printed = stderr(&child.wait_with_output().unwrap());
            assert!(
                !["error", "warning", "panic"].iter().any(|word| printed.contains(word)),
                "{printed}"
            );
            assert!(saved_iteration(&sandbox) >= reached);
            reached = saved_iteration(&sandbox);
            interruptions += u64::from(reached < iterations);
        }
        sandbox.ok(&format!(
            "train --out run --resume {TINY} {budget} --set output.keep_checkpoints=3"
        ));
        assert_eq!(sandbox.latest("run"), reference.latest("run"));
        assert_eq!(sandbox.logged_iterations("run"), Vec::from_iter(1..=iterations));
    }
}

#[test]
fn some_kills_and_signals_change_nothing() {
    interrupt_and_resume(200, 12);
}

#[test]
#[ignore = "slow"]
fn a_hundred_kills_and_signals_change_nothing() {
    interrupt_and_resume(1500, 110);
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
        output.status.code() == Some(1) && stderr(&output).contains("run/state/"),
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
#[ignore = "slow"]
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
