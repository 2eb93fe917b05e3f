//! The files that earlier releases stored still open, and their results keep their fields. See `tests/releases`.

use std::{collections::BTreeMap, path::Path};

use oware_endgame::{Table, index};
use oware_env::VecEnv;
use oware_net::Network;
use serde_json::Value;

use crate::harness::{Sandbox, stderr};

/// A copy of each release's files.
fn releases() -> Vec<Sandbox> {
    let all = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/releases");
    let copy = |version| {
        let sandbox = Sandbox::new();
        sandbox.copy(&all.join(version), ".");
        sandbox
    };
    ["0.1.0", "0.2.0"].map(copy).into()
}

/// Its flags and results have all that the earlier ones had.
fn newest() -> Sandbox {
    releases().pop().unwrap()
}

fn stored<T: serde::de::DeserializeOwned>(sandbox: &Sandbox, name: &str) -> T {
    serde_json::from_str(&sandbox.read(name)).unwrap()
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
fn every_flag_is_still_there() {
    let sandbox = newest();
    let commands: BTreeMap<String, Vec<String>> = stored(&sandbox, "flags.json");
    assert!(commands.len() >= 13);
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
    let sandbox = newest();
    let same_type =
        |new: &Value, old: &Value| std::mem::discriminant(new) == std::mem::discriminant(old);
    for (name, line) in stored::<BTreeMap<String, String>>(&sandbox, "commands.json") {
        if name.ends_with(".json") {
            // A sample of other positions must be larger, to hold as many mistakes.
            let line = line.replace("--positions 5", "--positions 50");
            let new = serde_json::from_str(&sandbox.ok(&line)).unwrap();
            assert_holds(&new, &stored(&sandbox, &name), &same_type, &name);
        } else if name.ends_with(".csv") {
            assert!(sandbox.ok(&line).starts_with(sandbox.read(&name).lines().next().unwrap()));
        }
    }
}

#[test]
fn an_unfinished_run_resumes_to_the_releases_own_result() {
    for sandbox in releases() {
        let log = sandbox.read("run/metrics.jsonl");
        let output = sandbox.command("train --out run --resume").output().unwrap();
        assert!(
            output.status.success() && !stderr(&output).contains("warning"),
            "{}",
            stderr(&output)
        );
        assert!(sandbox.read("run/metrics.jsonl").starts_with(&log));
        assert_eq!(sandbox.logged_iterations("run"), Vec::from_iter(1..=6));

        // Rounding differs between processors.
        let [found, expected] = ["run", "finished.safetensors"].map(|name| {
            let network = Network::load(&sandbox.path(name)).unwrap();
            let layers = network.checkpoint().weights.layers().iter();
            Vec::from_iter(
                layers.flat_map(|layer| [layer.weight.clone(), layer.bias.clone()].concat()),
            )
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
}

#[test]
fn configs_keep_every_value() {
    for sandbox in releases() {
        for name in ["sprint.toml", "quick.toml", "long.toml", "run/config.toml"] {
            let resolved = sandbox.ok(&format!("train --config {name} --print-config"));
            let mut lines = resolved.lines();
            assert!(sandbox.read(name).lines().all(|old| lines.any(|new| new == old)), "{name}");
        }
    }
}

#[test]
fn checkpoints_tables_records_and_environments_open_whole() {
    for sandbox in releases() {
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
}
