//! Training, evaluating, perft and the benchmark.

use crate::harness::{Sandbox, TINY};
use crate::serve::Server;

#[test]
fn a_run_ends_with_its_checkpoint_its_rating_and_commands_that_work() {
    let sandbox = Sandbox::new();
    let printed = sandbox.ok(&format!(
        "train --rules bantumi --out 'my run' --iterations 12 {TINY} --set evaluation.final_games=4"
    ));
    assert!(
        printed.contains("Checkpoint: my run/latest.safetensors")
            && printed.contains("4 games), about depth")
    );

    let metrics = sandbox.metrics("my run");
    assert_eq!(metrics.len(), 12);
    for key in [
        "policy_loss",
        "value_loss",
        "margin_loss",
        "entropy",
        "game_length",
        "draw_rate",
        "samples_per_second",
    ] {
        assert!(metrics[11][key].is_number(), "{key}");
    }
    assert!(metrics[11]["strength"]["score"].is_number() && metrics[11]["rating"].is_number());
    assert!(sandbox.read("my run/config.toml").contains("rules = \"bantumi\""));
    assert_eq!(oware_run::folder::numbered_checkpoints(&sandbox.path("my run")).len(), 1 + 10);

    let advice = printed.split("What to try next:").nth(1).unwrap();
    let commands: Vec<_> =
        advice.lines().filter_map(|line| Some(line.split_once(" oware ")?.1)).collect();
    assert!(commands.len() >= 2);
    for command in commands {
        if let Some(player) = command.strip_prefix("serve ") {
            Server::start(&sandbox, player);
            continue;
        }
        let shorter = match command.split(' ').next() {
            Some("rate") => "--games 2",
            Some("exploit") => "--time 1ms",
            _ => "",
        };
        sandbox.ok(&format!("{command} {shorter}"));
    }
}

#[test]
fn a_result_names_all_that_is_needed_to_rerun_it() {
    let report = Sandbox::new().json(
        "eval net:sims=20 --vs greedy --vs minimax:depth=2 --games 19 --rules abapa --seed 5",
    );
    assert_eq!(
        (&report["player"], &report["rules"], &report["seed"]),
        (&"net:sims=20,reuse=false".into(), &"abapa".into(), &5.into())
    );
    assert_eq!(
        (report["weights_sha256"].as_str().unwrap().len(), &report["openings"]["plies"]),
        (64, &4.into())
    );
    assert_eq!(report["version"], env!("CARGO_PKG_VERSION"));
    let second = &report["matches"][1];
    let count = |key: &str| second[key].as_f64().unwrap();
    assert_eq!((&second["opponent"], count("games")), (&"minimax:depth=2".into(), 20.0));
    assert_eq!(count("score"), (count("wins") + count("draws") / 2.0) / 20.0);
    assert!(count("elo") > 0.0);
}

#[test]
fn a_checkpoint_plays_other_rules_only_when_asked_to() {
    let sandbox = Sandbox::new();
    for rules in ["abapa", "bantumi"] {
        sandbox.ok(&format!("train --rules {rules} --out {rules} --iterations 1 {TINY}"));
    }
    assert_eq!(sandbox.json("eval abapa --vs random --games 2")["rules"], "abapa");
    sandbox.refuses("uci bantumi", "a GUI is for abapa");
    sandbox.refuses("eval abapa --vs bantumi/latest.safetensors", "--rules");
    assert_eq!(sandbox.json("eval abapa --vs bantumi --games 2 --rules oware")["rules"], "oware");
}

#[test]
fn perft_prints_the_count_alone() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ok("perft --depth 6 --rules bantumi"), "23233\n");
    assert_eq!(sandbox.ok("perft --depth 4 --position 1-0-0-0-1-3-1-1-0-0-2-1-19-19-S"), "102\n");
    assert_eq!(sandbox.ok("perft --depth 0"), "1\n");
    sandbox.refuses("perft --depth 1 --rules awari", "awari-oracle");
}

#[test]
fn the_benchmark_covers_every_part() {
    let report = Sandbox::new().json("bench --time 1ms");
    let results = report["benchmarks"].as_array().unwrap();
    for part in ["step/", "perft", "inference/", "search/", "train/"] {
        assert!(results.iter().any(|result| result["name"].as_str().unwrap().starts_with(part)));
    }
    assert!(results.iter().all(|result| result["per_second"].as_f64().unwrap() > 0.0));
}
