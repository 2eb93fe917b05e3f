//! The files, programs and scripts of earlier releases keep working. See `tests/releases`.

use std::{collections::BTreeMap, path::Path};

use oware_endgame::{Table, index};
use oware_env::VecEnv;
use oware_net::Network;
use serde_json::Value;

use crate::harness::{Sandbox, stderr};

fn first_release() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/releases/0.1.0"), ".");
    sandbox
}

fn stored<T: serde::de::DeserializeOwned>(sandbox: &Sandbox, name: &str) -> T {
    serde_json::from_str(&sandbox.read(name)).unwrap()
}

/// Every documented Rust item, with its signature and its traits. The test is that this compiles.
#[allow(warnings, clippy::all, reason = "it is generated")]
fn rust_program() {
    include!("../../../../tests/releases/0.1.0/api.rs")
}

/// Checks that `new` has all that `old` has, with values that are `alike`.
fn assert_holds(new: &Value, old: &Value, alike: &dyn Fn(&Value, &Value) -> bool, at: &str) {
    match old {
        Value::Object(fields) => {
            fields.iter().filter(|(name, _)| *name != "version").for_each(|(name, old)| {
                let new = new.get(name).unwrap_or_else(|| panic!("{at}.{name} is gone"));
                assert_holds(new, old, alike, &format!("{at}.{name}"));
            })
        }
        Value::Array(items) => items.iter().enumerate().for_each(|(index, old)| {
            assert_holds(&new[index], old, alike, &format!("{at}[{index}]"))
        }),
        _ => assert!(alike(new, old), "{at} was {old}, and is {new}"),
    }
}

#[test]
fn plain_mcts_plays_the_games_that_it_played() {
    for (rules, wins, mean_plies) in [("abapa", 17, 123.1), ("bantumi", 17, 37.975)] {
        let options = format!("--rules {rules} --games 40 --seed 3 --json");
        let printed =
            Sandbox::new().ok(&format!("eval mcts:sims=200 --vs minimax:depth=3 {options}"));
        let found = &serde_json::from_str::<Value>(&printed).unwrap()["matches"][0];
        assert_eq!((&found["wins"], &found["mean_plies"]), (&wins.into(), &mean_plies.into()));
    }
}

#[test]
fn every_flag_is_still_there() {
    let sandbox = first_release();
    let commands: BTreeMap<String, Vec<String>> = stored(&sandbox, "flags.json");
    assert_eq!(commands.len(), 13);
    for (command, flags) in commands {
        let help = sandbox.ok(&format!("{command} -h"));
        for flag in flags {
            assert!(
                help.split_whitespace().any(|word| word.split('[').next() == Some(&flag)),
                "{command} {flag}"
            );
        }
    }
}

#[test]
fn every_field_and_column_of_a_result_is_still_there() {
    let sandbox = first_release();
    let same_type =
        |new: &Value, old: &Value| std::mem::discriminant(new) == std::mem::discriminant(old);
    for (name, line) in stored::<BTreeMap<String, String>>(&sandbox, "commands.json") {
        if name.ends_with(".json") {
            let new = serde_json::from_str(&sandbox.ok(&line)).unwrap();
            assert_holds(&new, &stored(&sandbox, &name), &same_type, &name);
        } else if name.ends_with(".csv") {
            assert!(sandbox.ok(&line).starts_with(sandbox.read(&name).lines().next().unwrap()));
        }
    }
}

#[test]
fn an_unfinished_run_resumes_to_the_releases_own_result() {
    let sandbox = first_release();
    let log = sandbox.read("run/metrics.jsonl");
    let output = sandbox.command("train --out run --resume").output().unwrap();
    assert!(output.status.success() && !stderr(&output).contains("warning"), "{}", stderr(&output));
    assert!(sandbox.read("run/metrics.jsonl").starts_with(&log));
    assert_eq!(sandbox.logged_iterations("run"), Vec::from_iter(1..=6));

    // Rounding differs between processors.
    let [found, expected] = ["run", "finished.safetensors"].map(|name| {
        let network = Network::load(&sandbox.path(name)).unwrap();
        let layers = network.checkpoint().weights.layers().iter();
        Vec::from_iter(layers.flat_map(|layer| [layer.weight.clone(), layer.bias.clone()].concat()))
    });
    assert!(
        found.len() == expected.len()
            && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4)
    );

    let old: Value =
        serde_json::from_str(sandbox.read("finished.jsonl").lines().last().unwrap()).unwrap();
    let same_kind = |new: &Value, old: &Value| new.is_number() == old.is_number();
    assert_holds(&sandbox.metrics("run")[5], &old, &same_kind, "metrics");
    assert!(!sandbox.read("run/report.html").contains("can't be read"));
}

#[test]
fn configs_keep_every_value() {
    let sandbox = first_release();
    for name in ["sprint.toml", "quick.toml", "long.toml", "run/config.toml"] {
        let resolved = sandbox.ok(&format!("train --config {name} --print-config"));
        let mut lines = resolved.lines();
        assert!(sandbox.read(name).lines().all(|old| lines.any(|new| new == old)), "{name}");
    }
}

#[test]
fn checkpoints_tables_records_and_environments_open_whole() {
    let sandbox = first_release();
    let cited = &stored::<Value>(&sandbox, "eval.json")["weights_sha256"];
    assert_eq!(sandbox.latest("run"), Some((cited.as_str().unwrap().into(), 4)));

    sandbox.ok("solve --rules abapa --seeds 5 --out new.table");
    let [old, new] =
        ["abapa.table", "new.table"].map(|name| Table::open(&sandbox.path(name)).unwrap());
    for board in
        (0..index::first(6)).map(|number| index::board(&index::unrank(number), 22).unwrap())
    {
        assert_eq!(old.probe(board).unwrap().margin, new.probe(board).unwrap().margin);
    }

    assert_holds(
        &sandbox.json("replay games.ogn"),
        &stored(&sandbox, "replay.json"),
        &Value::eq,
        "replay",
    );
    assert_eq!(sandbox.ok("replay games.ogn --ogn"), sandbox.read("games.ogn"));

    let restored = VecEnv::restore(&stored(&sandbox, "snapshot.json")).unwrap();
    let saved_again = serde_json::to_value(restored.snapshot()).unwrap();
    assert_holds(&saved_again, &stored(&sandbox, "snapshot.json"), &Value::eq, "snapshot");
}
