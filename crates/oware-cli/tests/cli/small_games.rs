//! `--seeds-per-pit`.

use crate::harness::{Sandbox, TINY};

const START: &str = "1-1-1-1-1-1-1-1-1-1-1-1-18-18-S";

#[test]
fn a_checkpoint_remembers_its_game() {
    let sandbox = Sandbox::new();
    let train =
        format!("train --rules awari-oracle --iterations 3 {TINY} --set evaluation.final_games=2");
    let advice = sandbox.ok(&format!("{train} --out small --seeds-per-pit 1"));
    assert!(advice.contains("--vs perfect") && !advice.contains("Rating"));
    assert!(sandbox.metrics("small")[2]["rating"].is_null());
    assert!(sandbox.read("small/report.html").contains("1-seed awari-oracle"));
    sandbox.ok(&format!("{train} --out full"));
    sandbox.ok(&format!("{train} --out heir --init small"));

    assert_eq!(sandbox.json("analyze heir")["position"], START);
    assert_eq!(sandbox.json("exploit small --width 1")["seeds_per_pit"], 1);
    assert!(sandbox.typed("play small --save game.ogn", "quit\n").contains("18"));
    assert!(sandbox.read("game.ogn").contains(START));
    let played = sandbox.json("eval small --vs perfect --games 40 --save games.ogn");
    assert!(played["seeds_per_pit"] == 1 && played["matches"][0]["score"].as_f64() <= Some(0.5));
    assert_eq!(sandbox.read("games.ogn").matches(START).count(), 40);

    sandbox.refuses("rate small", "1-seed awari-oracle");
    sandbox.refuses("eval small --vs full", "--seeds-per-pit 1");
    assert_eq!(
        sandbox.json("tournament small full --games 2 --seeds-per-pit 3")["seeds_per_pit"],
        3
    );
    sandbox.refuses("train --out small --resume --seeds-per-pit 2", "can't change on resume");
}

#[test]
fn every_size_plays_under_every_rule_set_even_if_it_runs_out_of_openings() {
    let sandbox = Sandbox::new();
    for rules in oware_core::Rules::ALL {
        for size in 1..=3 {
            let line = format!("eval greedy --vs random --rules {rules} --seeds-per-pit {size}");
            assert!(sandbox.json(&line)["matches"][0]["games"].as_u64() > Some(100));
        }
    }
    let many =
        "eval greedy --vs random --rules bantumi --seeds-per-pit 1 --games 2e4 --opening-plies 40";
    assert!(sandbox.json(many)["matches"][0]["games"].as_u64() < Some(20_000));
    assert_eq!(
        sandbox.ok("perft --depth 3 --seeds-per-pit 1"),
        sandbox.ok(&format!("perft --depth 3 --position {START}"))
    );
    for line in ["eval net", "play net", "train", "analyze"] {
        sandbox.refuses(&format!("{line} --seeds-per-pit 5"), "from 1 to 4");
    }
    sandbox.write("openings.txt", "Aa\nBb\n");
    sandbox.refuses(
        "eval net --openings openings.txt --seeds-per-pit 1",
        "more seeds in play than 1-seed oware",
    );
}
