//! Resuming, extending and forking runs, and reading stored ones.

use std::{fs, path::Path};

use crate::harness::{Sandbox, TINY, stderr};

fn train(options: &str) -> String {
    format!("train --out run {TINY} {options}")
}

/// What a command that must succeed says on standard error.
pub fn remarks(sandbox: &Sandbox, line: &str) -> String {
    let output = sandbox.command(line).output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    stderr(&output)
}

fn flip_a_bit(path: &Path) {
    let mut bytes = fs::read(path).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 4;
    fs::write(path, bytes).unwrap();
}

#[test]
fn resume_starts_afresh_repeats_harmlessly_and_extends() {
    let sandbox = Sandbox::new();
    sandbox.ok(&train("--resume --iterations 5"));
    let finished = sandbox.latest("run");
    sandbox.ok(&train("--resume --iterations 5 --threads 3"));
    assert_eq!(sandbox.latest("run"), finished);
    sandbox.ok("train --out run --resume --iterations 9");
    assert_eq!(sandbox.logged_iterations("run"), Vec::from_iter(1..=9));
    assert!(sandbox.read("run/config.toml").contains("iterations = 9"));
    assert_eq!(oware_run::folder::numbered_checkpoints(&sandbox.path("run")).last().unwrap().0, 9);
}

#[test]
fn a_run_is_never_overwritten_or_silently_changed() {
    let sandbox = Sandbox::new();
    sandbox.ok(&train("--iterations 2"));
    let before = (sandbox.latest("run"), sandbox.read("run/config.toml"));
    sandbox.refuses(&train("--iterations 2"), "--resume");
    sandbox
        .refuses("train --out run --resume --seed 1", "seed can't change on resume, from 0 to 1");
    sandbox.refuses(
        "train --out run --resume --set learner.batch_size=64",
        "learner.batch_size can't change",
    );
    sandbox.write("run/config.toml", before.1.replace("\"oware\"", "\"abapa\""));
    sandbox.refuses("train --out run --resume", "rules can't change");
    sandbox.write("run/config.toml", &before.1);
    fs::remove_dir_all(sandbox.path("run/state")).unwrap();
    sandbox.refuses("train --out run --resume", "--init");
    assert_eq!((sandbox.latest("run"), sandbox.read("run/config.toml")), before);
}

#[test]
fn bad_settings_leave_nothing_behind() {
    let sandbox = Sandbox::new();
    for resume in ["", "--resume"] {
        sandbox.refuses(
            &train(&format!("--time 1m --iterations 3 {resume}")),
            "either time or iterations",
        );
        sandbox.refuses(&train(&format!("--init none {resume}")), "can't read the checkpoint");
    }
    sandbox.refuses("train --resume", "--out");
    sandbox
        .refuses(&train("--set evaluation.opponent=gredy"), "evaluation.opponent is not a player");
    if !cfg!(feature = "cuda") {
        sandbox.refuses(&train("--device cuda"), "--features cuda");
    }
    assert!(!sandbox.path("run").exists());
}

#[test]
fn init_takes_a_checkpoints_weights_shape_and_rules() {
    let sandbox = Sandbox::new();
    sandbox.ok(&train("--iterations 3 --rules bantumi"));
    let frozen = "--set learner.learning_rate=0 --set learner.final_learning_rate=0 --set evaluation.final_games=0 --set evaluation.share=0 --set selfplay.games=4";
    sandbox.ok(&format!("train --out next --init run --iterations 1 {frozen}"));
    assert_eq!(sandbox.latest("next").unwrap().0, sandbox.latest("run").unwrap().0);
    assert!(sandbox.read("next/config.toml").contains("bantumi"));
    let printed = sandbox.ok("train --init run --print-config");
    assert!(printed.contains("rules = \"bantumi\"") && printed.contains("hidden = [16, 8]"));
    sandbox.refuses("train --out other --init run --set network.hidden=8", "must be [16, 8]");
}

#[test]
fn a_run_finds_its_tables_from_another_folder() {
    let sandbox = Sandbox::new();
    sandbox.ok("solve --rules awari-oracle --seeds 4 --out t.table");
    let tables =
        "--set replay.table=t.table --set evaluation.table=t.table --set evaluation.share=0";
    sandbox.ok(&train(&format!("--iterations 1 --rules awari-oracle {tables}")));
    let mut elsewhere = sandbox.command("train --out . --resume --iterations 2");
    let output = elsewhere.current_dir(sandbox.path("run")).output().unwrap();
    assert!(output.status.success() && !stderr(&output).contains("warning"), "{}", stderr(&output));
}

#[test]
fn a_damaged_save_falls_back_and_reaches_the_same_weights() {
    for prefix in ["state-", "samples-"] {
        let sandbox = Sandbox::new();
        sandbox
            .ok(&train("--iterations 4 --set output.keep_checkpoints=2 --set evaluation.share=0"));
        let unbroken = sandbox.latest("run");
        flip_a_bit(sandbox.state_files("run", prefix).last().unwrap());
        fs::remove_file(sandbox.path("run/latest.safetensors")).unwrap();
        let warnings = remarks(&sandbox, "train --out run --resume");
        assert!(
            warnings.contains("is damaged") && warnings.contains("previous state, at iteration 2"),
            "{warnings}"
        );
        assert_eq!(
            (sandbox.latest("run"), sandbox.logged_iterations("run")),
            (unbroken, vec![1, 2, 3, 4])
        );
    }
}

#[test]
fn wider_damage_costs_only_what_it_must() {
    let sandbox = Sandbox::new();
    sandbox.ok(&train("--iterations 4 --set replay.window=1"));
    flip_a_bit(&sandbox.state_files("run", "samples-")[0]);
    assert!(
        remarks(&sandbox, "train --out run --resume")
            .contains("without the lost samples, at iteration 4")
    );
    sandbox.state_files("run", "state-").iter().for_each(|path| flip_a_bit(path));
    sandbox.refuses("train --out run --resume", "--init run");
    assert_eq!(sandbox.latest("run").unwrap().1, 4);
}

#[test]
fn a_version_1_run_resumes_and_a_newer_one_is_refused() {
    let (sandbox, stored) =
        (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/run-v1"));
    sandbox.copy(&stored, "run");
    let before = sandbox.latest("run");
    assert!(!remarks(&sandbox, "train --out run --resume").contains("warning"));
    assert_eq!(sandbox.latest("run"), before);
    sandbox.ok("train --out run --resume --iterations 6");
    assert_eq!(sandbox.logged_iterations("run"), Vec::from_iter(1..=6));

    let newest = sandbox.state_files("run", "state-").pop().unwrap();
    let mut bytes = fs::read(&newest).unwrap();
    bytes.truncate(bytes.len() - 4);
    bytes[8] = 3;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    fs::write(newest, bytes).unwrap();
    sandbox.refuses("train --out run --resume", "newer oware");
}

#[test]
fn the_disk_holds_a_bounded_number_of_files() {
    let sandbox = Sandbox::new();
    for iterations in [20, 40, 60] {
        sandbox.ok(&train(&format!("--resume --iterations {iterations} --set output.keep_checkpoints=4 --set replay.capacity=500 --set evaluation.share=0")));
    }
    assert_eq!(oware_run::folder::numbered_checkpoints(&sandbox.path("run")).len(), 4);
    assert_eq!(
        (sandbox.state_files("run", "state-").len(), sandbox.state_files("run", "samples-").len()),
        (2, 2)
    );
}
