//! `rate`, `exploit`, and the strength that a run logs.

use serde_json::{Value, json};

use crate::harness::{Sandbox, TINY};

fn column(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
}

#[test]
fn random_is_zero_and_a_rating_is_the_same_at_any_thread_count() {
    let rate =
        |threads| Sandbox::new().json(&format!("rate random minimax:depth=4 --threads {threads}"));
    let report = rate(1);
    assert_eq!(report, rate(3));
    assert_eq!((&report["ladder"], &report["ratings"][0]["elo"]), (&json!(1), &json!(0.0)));
    let found = &report["ratings"][1];
    let [low, high] = [0, 1].map(|end| found["elo_interval"][end].as_f64().unwrap());
    assert!((50.0..=60.1).contains(&(high - low)), "{found}");
    assert_eq!(found["minimax_depth"].as_f64().unwrap().round(), 4.0);
}

#[test]
fn a_run_in_samples_is_measured_at_fixed_counts_and_by_checkpoint() {
    let sandbox = Sandbox::new();
    let settings = "--set evaluation.every_samples=1500 --set output.keep_checkpoints=3 --set evaluation.final_games=20";
    let printed = sandbox.ok(&format!("train --out r --samples 4.5e3 {TINY} {settings}"));
    assert!(
        printed.contains("Elo")
            && printed.contains("of minimax")
            && printed.contains("--samples 22500")
    );
    let log = sandbox.metrics("r");
    let samples = |line: &Value| line["samples"].as_u64().unwrap();
    for pair in log.windows(2) {
        let is_due = samples(&pair[1]) / 1500 > samples(&pair[0]) / 1500;
        assert_eq!(
            (pair[1]["rating"].is_number(), pair[1]["strength"].is_object()),
            (is_due, is_due)
        );
    }
    let rated = Vec::from_iter(
        log.iter().filter(|line| line["rating"].is_number()).map(|line| line["samples"].clone()),
    );
    assert_eq!(rated.len(), 3);
    let rated = [vec![0.into()], rated].concat();
    let table = sandbox.ok("rate r --checkpoints all --games 2");
    assert!(table.lines().take(5).all(|line| line.len() <= 80), "{table}");
    assert_eq!(
        column(&sandbox.json("rate r --checkpoints all --games 2")["ratings"], "samples"),
        rated
    );
    let matches = sandbox.json("eval net:path=r,sims=2 --vs greedy --games 2 --checkpoints all");
    assert_eq!(column(&matches["checkpoints"], "samples"), rated);
    let closing: Value = serde_json::from_str(&sandbox.read("r/rating.json")).unwrap();
    assert_eq!(
        column(&closing["ratings"], "elo"),
        column(&sandbox.json("rate r --games 20")["ratings"], "elo")
    );

    sandbox.ok(&format!("train --out s --samples 4500 --threads 1 {TINY}"));
    assert_eq!(sandbox.latest("r"), sandbox.latest("s"));
    sandbox.ok("train --out s --resume --samples 6000");
    assert!(samples(sandbox.metrics("s").last().unwrap()) >= 6000);
    sandbox.refuses("train --samples 5 --time 1s", "not both");
}

#[test]
fn a_bare_checkpoint_is_one_player_in_every_command_and_simulations_apply_or_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "b.st",
        oware_net::Network::shipped(oware_core::Rules::Bantumi).checkpoint().to_bytes(),
    );
    for (command, player) in [
        ("rate --games 2", "/ratings/0/player"),
        ("eval --vs random --games 2", "/player"),
        ("tournament random --games 2", "/matches/0/opponent"),
        ("accuracy --positions 3", "/player"),
        ("exploit --time 1ms", "/player"),
    ] {
        let spec = |rest: &str| {
            sandbox.json(&format!("{command} {rest}")).pointer(player).cloned().unwrap()
        };
        assert_eq!(spec("b.st"), "net:path=b.st,sims=100,reuse=false");
        assert_eq!(spec("b.st --simulations 5"), "net:path=b.st,sims=5,reuse=false");
        assert_eq!(spec("net --rules bantumi --simulations 5"), "net:sims=5,reuse=false");
        sandbox
            .refuses(&format!("{command} net:sims=9 --simulations 5"), "Leave out --simulations");
    }
}

#[test]
fn an_exploit_is_a_record_of_a_lost_game_in_each_seat() {
    let (sandbox, line) = (Sandbox::new(), "exploit minimax:depth=4 --rules abapa --width 2");
    let seats = &sandbox.json(line)["seats"];
    sandbox.write("found.ogn", sandbox.ok(line));
    let games = &sandbox.json("replay found.ogn")["games"];
    assert_eq!(column(seats, "seat"), ["south", "north"]);
    assert_eq!(column(seats, "moves"), column(games, "moves"));
    let margin = |list: &Value, seat: usize| list[seat]["margin"].as_i64().unwrap();
    assert_eq!([margin(seats, 0), -margin(seats, 1)], [margin(games, 0), margin(games, 1)]);
    assert!(margin(seats, 0) < 0 && margin(seats, 1) < 0);
    assert_eq!(column(&sandbox.json("exploit greedy --time 1ms")["seats"], "seat").len(), 2);
}

#[test]
fn a_rout_points_to_rate_which_names_no_depth_that_it_has_not_met() {
    let sandbox = Sandbox::new();
    let eval = |opponent| sandbox.ok(&format!("eval net:sims=20 --vs {opponent} --games 10"));
    assert!(eval("random").contains("oware rate ") && !eval("net:sims=20").contains("oware rate "));
    assert!(sandbox.ok("rate net:sims=50 --games 30").contains("beyond depth 14"));
}
