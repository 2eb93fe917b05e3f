//! The player `perfect`, and accuracy on solved positions.

use oware_arena::accuracy::shipped;
use oware_core::{Rules, SeedsPerPit, Variant};
use serde_json::Value;

use crate::harness::{Sandbox, TINY, stderr, stdout};

fn margins(analysis: &Value) -> Vec<Option<i8>> {
    let margin = |one: &Value| Some(one["margin"].as_f64()? as i8);
    analysis["moves"].as_array().unwrap().iter().map(margin).collect()
}

#[test]
#[ignore = "slow"]
fn it_builds_its_table_once_and_then_plays_all_of_bantumi() {
    let sandbox = Sandbox::new();
    let analyse = || sandbox.command("analyze perfect --rules bantumi --json").output().unwrap();
    let (first, second) = (analyse(), analyse());
    assert!(stderr(&first).contains("building its 22-seed table") && second.stderr.is_empty());
    let start: Value = serde_json::from_str(&stdout(&second)).unwrap();
    assert_eq!((&start["margin"], &start["best"]), (&8.0.into(), &"C".into()));
    assert_eq!(margins(&start).into_iter().max(), Some(Some(8)));

    let best =
        sandbox.json("analyze perfect:threads=2,book=false --rules bantumi --moves Dd --best");
    assert_eq!((&best["margin"], margins(&best).iter().flatten().count()), (&6.0.into(), 1));
    // A pair of games gives each side both seats, so perfect play can't score below half in any.
    let played = &sandbox.json("eval perfect --vs net --rules bantumi --games 6")["matches"][0];
    assert_eq!((&played["pentanomial"][0], &played["pentanomial"][1]), (&0.into(), &0.into()));
    let measured = sandbox.json("accuracy perfect --rules bantumi --positions 12");
    assert_eq!((&measured["accuracy"], &measured["mean_seeds_lost"]), (&1.0.into(), &0.0.into()));
}

#[test]
fn the_shipped_positions_are_balanced_and_their_margins_are_the_solvers() {
    let three = Variant { rules: Rules::AwariOracle, seeds_per_pit: SeedsPerPit::ALL[2] };
    for (variant, skipped) in
        [(Rules::Bantumi.into(), 0), (Rules::AwariOracle.into(), 1), (three, 0)]
    {
        let (all, phases) =
            (shipped::positions(variant).unwrap(), shipped::phases(variant.seeds_per_pit));
        assert_eq!((all.len(), all[2999].source + 1), (3000, 3000 / (3 - skipped)));
        for (one, (_, seeds)) in all.iter().zip(phases[skipped..].iter().cycle()) {
            let (board, label) = (one.position.board(), one.label);
            let legal = board.legal_actions(variant.rules);
            assert!(
                seeds.contains(&board.seeds_in_play())
                    && label.moves.map(|m| m.is_some()) == legal.mask()
            );
            assert!(label.is_decided() && label.best_moves() != legal);
            assert!(board.is_held_out() || variant.rules == Rules::Bantumi);
        }
    }
    let (sandbox, all) = (Sandbox::new(), shipped::positions(Rules::Bantumi.into()).unwrap());
    sandbox.ok("solve --rules bantumi --seeds 12 --out t.bin");
    for one in all.iter().filter(|one| one.position.board().seeds_in_play() < 29).take(30) {
        let found =
            sandbox.json(&format!("analyze perfect:table=t.bin --position {}", one.position));
        assert_eq!(margins(&found), one.label.moves.map(|bounds| bounds?.exact()));
    }
}

#[test]
fn accuracy_without_a_table_is_by_phase() {
    let sandbox = Sandbox::new();
    let [random, net] = ["random", "net:sims=50"].map(|player| {
        sandbox.json(&format!("accuracy {player} --rules bantumi --positions 600 --mistakes"))
    });
    for (index, phase) in ["opening", "middlegame", "endgame"].into_iter().enumerate() {
        let [random, net] = [&random, &net].map(|report| &report["by_phase"][index]);
        assert_eq!((&net["phase"], &net["positions"]), (&phase.into(), &200.into()));
        assert!(random["accuracy"].as_f64() < Some(0.55) && net["accuracy"].as_f64() > Some(0.65));
        assert!(random["mean_seeds_lost"].as_f64() > net["mean_seeds_lost"].as_f64());
    }
    let lost =
        net["mistakes"].as_array().unwrap().iter().map(|one| one["seeds_lost"].as_f64().unwrap());
    assert_eq!(lost.sum::<f64>() / 600.0, net["mean_seeds_lost"]);
    assert!(sandbox.ok("accuracy greedy --rules bantumi --mistakes 1").contains("middlegame"));
    sandbox.refuses("accuracy net", "only for bantumi");
    sandbox.refuses("accuracy net --rules bantumi --seeds-per-pit 2", "2-seed bantumi");

    let train =
        format!("train --rules bantumi --iterations 3 {TINY} --set evaluation.positions=30");
    sandbox.ok(&format!("{train} --out logged"));
    sandbox.ok(&format!("{train} --out plain --set evaluation.solved_positions=false"));
    assert!(sandbox.metrics("logged")[2]["best_moves_by_phase"]["opening"].is_number());
    assert!(sandbox.metrics("plain")[2]["best_moves"].is_null());
    assert_eq!(sandbox.latest("plain"), sandbox.latest("logged"));
    sandbox
        .ok(&format!("{} --seeds-per-pit 3 --out awari", train.replace("bantumi", "awari-oracle")));
    assert!(sandbox.metrics("awari")[2]["result_kept"].is_number());
}

#[test]
fn it_is_exact_or_is_refused_before_the_first_game() {
    let sandbox = Sandbox::new();
    for rules in ["oware", "abapa", "awari-antilles"] {
        let small = format!("--rules {rules} --seeds-per-pit 1");
        sandbox.refuses(
            &format!("eval random --vs greedy --vs perfect {small} --save g.ogn"),
            "can't be exact",
        );
        sandbox.refuses(&format!("play perfect {small}"), "--rules awari-oracle --seeds-per-pit 1");
    }
    assert!(!sandbox.path("g.ogn").exists() && !sandbox.path("cache").exists());
    // A pair of games gives each side both seats, so perfect play can't score below half in any.
    let played = sandbox
        .json("eval perfect --vs net:sims=50 --rules awari-oracle --seeds-per-pit 1 --games 100");
    assert_eq!(played["matches"][0]["pentanomial"].as_array().unwrap()[..2], [0, 0]);

    sandbox.refuses(
        "play perfect --rules awari-oracle --seeds-per-pit 2",
        "oware solve --rules awari-oracle --seeds 24",
    );
    sandbox.ok("solve --rules awari-oracle --seeds 4 --out t.bin");
    sandbox.refuses("eval perfect:table=t.bin --seeds-per-pit 1", "its table reaches 4");
    sandbox.refuses("analyze perfect:hash=1e6 --rules bantumi", "this machine has");
}

#[test]
fn its_analysis_never_calls_a_bound_exact() {
    let sandbox = Sandbox::new();
    sandbox.refuses("analyze perfect --rules abapa", "48 seeds in play");
    sandbox.ok("solve --rules abapa --seeds 8 --out t.bin");
    let open =
        sandbox.json("analyze perfect:table=t.bin --position 1-1-1-1-0-0-1-1-1-1-0-0-20-20-S");
    assert!(open["margin"].is_null() && open["exact"]["lower"] != open["exact"]["upper"]);
}
