//! Solving, and everything that uses a table.

use crate::harness::{Sandbox, TINY};

fn with_table(rules: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    assert!(
        sandbox
            .ok(&format!("solve --rules {rules} --seeds 11 --out t.bin"))
            .contains("up to 11 seeds")
    );
    sandbox
}

#[test]
fn accuracy_ranks_players_on_one_sample_and_the_table_is_perfect() {
    for rules in ["awari-oracle", "abapa", "bantumi"] {
        let sandbox = with_table(rules);
        let [random, net, perfect] =
            ["random", "net:sims=200", "random:table=t.bin"].map(|player| {
                sandbox.json(&format!("accuracy {player} --table t.bin --positions 150 --mistakes"))
            });
        for sample in ["games", "uniform"] {
            let share = |report: &serde_json::Value| report[sample]["accuracy"].as_f64().unwrap();
            assert!(
                share(&random) < 0.7 && share(&net) > 0.75 && share(&perfect) == 1.0,
                "{rules} {sample}"
            );
            assert_eq!(
                (&perfect[sample]["mean_seeds_lost"], &random[sample]["value_error"]),
                (&0.0.into(), &().into())
            );
            assert_eq!(
                random[sample]["by_seeds"][0]["positions"],
                net[sample]["by_seeds"][0]["positions"]
            );
            let wrong = (1.0 - share(&random)) * random[sample]["positions"].as_f64().unwrap();
            assert_eq!(
                random[sample]["mistakes"].as_array().unwrap().len(),
                wrong.round() as usize
            );
        }
        assert_eq!((&net["accuracy"], &net["rules"]), (&net["games"]["accuracy"], &rules.into()));
        assert!(net["games"]["value_error"].as_f64().unwrap() < 1.0);
    }
}

#[test]
fn a_table_sets_the_rules_and_refuses_others() {
    let sandbox = with_table("awari-oracle");
    assert_eq!(
        sandbox.json("eval greedy:table=t.bin --vs random --games 2")["rules"],
        "awari-oracle"
    );
    sandbox.refuses("eval greedy:table=t.bin --rules abapa", "is a table for awari-oracle");
    sandbox.refuses("accuracy net --table t.bin --rules oware", "is a table for awari-oracle");
    sandbox.refuses("solve --rules abapa --seeds 3 --out t.bin", "is a table for awari-oracle");
    sandbox.refuses("train --set evaluation.table=t.bin", "is a table for awari-oracle");
    sandbox.refuses("solve --seeds 40 --out big.bin", "from 0 to 36");
}

#[test]
fn analysis_shows_exact_values_in_which_the_history_counts() {
    let sandbox = with_table("awari-oracle");
    let won = sandbox.json("analyze --table t.bin --position 1-0-0-0-0-1-1-0-0-0-0-4-23-18-S");
    assert_eq!(
        (&won["exact"]["result"], &won["moves"][5]["exact"]["result"]),
        (&"win".into(), &"win".into())
    );
    let looped = "analyze minimax:table=t.bin --position 1-0-0-0-0-0-1-0-1-1-0-0-22-22-S --moves AdBaCcDbEeF";
    let found = sandbox.json(looped);
    assert_eq!((&found["exact"]["lower"], &found["exact"]["result"]), (&0.into(), &"draw".into()));
    assert_eq!(found["proven"], "draw");
    for player in ["perfect:table=t.bin", "net:table=t.bin"] {
        let spoiled = "--position 0-1-0-0-0-1-0-1-0-0-1-0-24-20-S --moves FbBeCcD";
        let found = sandbox.json(&format!("analyze {player} --rules awari-oracle {spoiled}"));
        assert!(found["best"] != "d" && found["proven"] == "draw", "{found}");
    }
}

#[test]
fn training_logs_accuracy_without_learning_from_the_table() {
    let sandbox = with_table("oware");
    sandbox.ok(&format!("train --out plain --iterations 3 {TINY}"));
    sandbox.ok(&format!("train --out logged --iterations 3 {TINY} --set evaluation.table=t.bin --set evaluation.positions=50"));
    assert!(
        sandbox.metrics("logged")[2]["accuracy"].is_number()
            && sandbox.metrics("plain")[2]["accuracy"].is_null()
    );
    assert_eq!(sandbox.latest("plain"), sandbox.latest("logged"));
}

#[test]
fn solve_counts_the_values_of_kept_and_new_layers() {
    let sandbox = with_table("awari-oracle");
    let layers = &sandbox.json("solve --rules awari-oracle --seeds 12 --out t.bin")["layers"];
    assert_eq!(layers[1]["values"], serde_json::json!({"-1": 7, "1": 5}));
    assert_eq!((&layers[12]["seeds"], &layers[12]["values"]["0"]), (&12.into(), &197_894.into()));
    let mut permissions = std::fs::metadata(sandbox.path("t.bin")).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("t.bin"), permissions).unwrap();
    assert_eq!(
        &sandbox.json("solve --rules awari-oracle --seeds 12 --out t.bin")["layers"],
        layers
    );
    let bounded = &sandbox.json("solve --rules abapa --seeds 2 --out bounds.bin")["layers"][2];
    assert!(bounded["inexact"].as_u64().unwrap() > 0);
}

#[test]
fn every_command_that_meets_a_damaged_block_fails() {
    let sandbox = with_table("awari-oracle");
    let mut bytes = std::fs::read(sandbox.path("t.bin")).unwrap();
    bytes[300..].iter_mut().step_by(500).for_each(|byte| *byte ^= 1);
    sandbox.write("t.bin", bytes);
    let position = "--position 1-0-0-0-0-1-1-0-0-0-0-4-23-18-S";
    for line in [
        &format!("analyze --table t.bin {position}"),
        &format!("analyze perfect:table=t.bin {position}"),
        &format!("analyze greedy:table=t.bin {position} --best"),
        "accuracy random --table t.bin --positions 50",
        "eval random:table=t.bin --vs random --games 100",
    ] {
        sandbox.refuses(line, "is damaged at");
    }
    sandbox.ok("solve --rules awari-oracle --seeds 11 --out t.bin");
    sandbox.ok(&format!("analyze --table t.bin {position}"));
}
