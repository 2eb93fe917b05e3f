//! Tournaments, sequential tests, records, analysis and play.

use crate::harness::{Sandbox, TINY};

#[test]
fn a_tournament_ranks_its_players_around_the_anchor() {
    let sandbox = Sandbox::new();
    let players = "minimax:depth=4 random net:sims=50 greedy --games 40 --anchor greedy";
    let report = sandbox.json(&format!("tournament {players}"));
    let list = report["players"].as_array().unwrap();
    let names: Vec<_> = list.iter().map(|player| player["player"].as_str().unwrap()).collect();
    assert_eq!(names, ["net:sims=50,reuse=false", "minimax:depth=4", "greedy", "random"]);
    assert_eq!(
        (list[2]["elo"].as_f64(), report["matches"].as_array().unwrap().len()),
        (Some(0.0), 6)
    );
    assert!(
        list.iter().all(|player| player["games"] == 120 && player["elo_interval"][1].is_number())
    );
    assert_eq!(
        sandbox.json(&format!("tournament {players} --gauntlet"))["matches"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
    assert_eq!(sandbox.ok(&format!("tournament {players} --csv")).lines().count(), 5);
    sandbox.refuses("tournament random greedy --anchor net", "not in the tournament");
    sandbox.refuses("tournament random", "2 to 200 players");
}

#[test]
fn a_run_folder_stands_for_a_spread_of_its_checkpoints() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("train --out run --iterations 20 {TINY}"));
    let report =
        sandbox.ok("tournament net:path=run,sims=2 --games 2 --checkpoints 2 --anchor run");
    assert!(
        report.contains("checkpoint-000010.safetensors,sims=2")
            && report.contains("relative to net:path=run/latest")
    );
}

#[test]
fn a_sequential_test_stops_when_it_knows() {
    let sandbox = Sandbox::new();
    for (opponent, decision) in [("greedy", "better"), ("minimax:depth=3", "not-better")] {
        let found =
            &sandbox.json(&format!("eval minimax:depth=3 --vs {opponent} --sprt"))["matches"][0];
        assert_eq!(found["sprt"]["decision"], decision);
        assert!(found["games"].as_u64().unwrap() < 1000);
    }
}

#[test]
fn saved_games_replay_to_the_reported_result_and_are_never_overwritten() {
    let sandbox = Sandbox::new();
    let eval = "eval mcts:sims=5 --vs greedy --games 10 --rules bantumi";
    let wins = sandbox.json(&format!("{eval} --save all.ogn"))["matches"][0]["wins"].clone();
    let games = sandbox.json("replay all.ogn")["games"].as_array().unwrap().clone();
    let won = |game: &&serde_json::Value| {
        game["margin"].as_i64().unwrap() * if game["tags"]["South"] == "greedy" { -1 } else { 1 }
            > 0
    };
    assert_eq!((games.len(), games.iter().filter(won).count().into()), (10, wins));
    sandbox.ok(&format!("{eval} --save each"));
    assert_eq!(sandbox.json("replay each/game-000010.ogn")["games"][0], games[9]);
    sandbox.refuses(&format!("{eval} --save all.ogn"), "already exists");
    sandbox.refuses(&format!("{eval} --save each"), "already holds");
}

#[test]
fn openings_come_from_a_file_or_are_filtered() {
    let sandbox = Sandbox::new();
    sandbox.write("book.txt", "FfBe\nFfBe\n4-4-4-4-0-0-4-4-4-4-0-0-16-0-S\n");
    let eval = "eval greedy --vs random --openings book.txt";
    assert_eq!(sandbox.json(&format!("{eval} --save games.ogn"))["matches"][0]["games"], 4);
    assert!(sandbox.read("games.ogn").contains("1. F f 2. B"));
    let balanced = sandbox.json("eval greedy --vs random --games 50 --balanced --save level.ogn");
    assert_eq!(
        (&balanced["openings"]["balanced"], &balanced["matches"][0]["games"]),
        (&true.into(), &50.into())
    );
    sandbox.write("lopsided.txt", "4-4-4-4-0-0-4-4-4-4-0-0-16-0-S\n");
    sandbox.refuses(
        "eval greedy --openings lopsided.txt --balanced",
        "none of the openings is balanced",
    );
}

#[test]
fn analysis_explains_each_pit_and_finds_where_a_game_turned() {
    let sandbox = Sandbox::new();
    let printed = sandbox.ok("analyze --position '1 0 0 0 0 2 1 1 0 0 0 0 21 22 S'");
    assert!(
        printed.contains("illegal: it would starve")
            && printed.contains("illegal: the pit is empty")
    );
    let found = sandbox.json("analyze net:sims=100 --moves FfBe");
    let visits: u64 =
        found["moves"].as_array().unwrap().iter().map(|one| one["visits"].as_u64().unwrap()).sum();
    assert_eq!(visits, 100);
    assert_eq!(
        sandbox.json("analyze --position 1-0-0-0-0-1-1-0-0-0-0-4-23-18-S --moves F")["final_margin"],
        4
    );

    // South passes up a capture that wins at once, and is then proven lost.
    sandbox.write("game.txt", "2-2-1-0-0-2-2-2-0-0-0-2-19-16-S Cf");
    let plies = &sandbox.json("analyze --record game.txt")["plies"];
    assert_eq!(
        (&plies[0]["turning_point"], &plies[1]["turning_point"]),
        (&true.into(), &false.into())
    );
    assert_eq!((&plies[0]["mark"], &plies[1]["mark"]), (&"blunder".into(), &().into()));
    assert_eq!(plies[1]["proven"], "loss");
}

#[test]
fn a_terminal_game_forgives_slips_and_keeps_its_record() {
    let sandbox = Sandbox::new();
    let printed = sandbox.typed(
        "play --level 2 --seed 1",
        "undo\nxyz\n9\nhint\nc\nC\nundo\n1\nsave my game.ogn\nb\n",
    );
    for expected in [
        "no move to take back",
        "`xyz` is not a move",
        "Hint: play",
        "You can't play C: the pit is empty",
    ] {
        assert!(printed.contains(expected), "{expected}: {printed}");
    }
    let moves =
        sandbox.json("replay 'my game.ogn'")["games"][0]["moves"].as_str().unwrap().to_owned();
    assert_eq!((&moves[..1], &moves[2..3], moves.len()), ("A", "B", 4));

    let printed = sandbox.typed(
        "play random --record 'my game.ogn' --side north --save whole.ogn",
        &"1\n2\n3\n4\n5\n6\n".repeat(400),
    );
    assert!(printed.contains("undo, save, new or quit?"));
    let game = &sandbox.json("replay whole.ogn")["games"][0];
    assert!(game["margin"].is_number() && game["moves"].as_str().unwrap().starts_with(&moves));
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_has_been_played() {
    use crate::harness::{signal, stdout, wait_until};
    for command in
        ["eval minimax --vs minimax:depth=7", "tournament minimax minimax:depth=7 greedy"]
    {
        let sandbox = Sandbox::new();
        let child = sandbox
            .command(&format!("{command} --games 50000 --json --save games"))
            .spawn()
            .unwrap();
        wait_until(|| sandbox.path("games/game-000008.ogn").exists());
        signal(&child, "INT");
        let output = child.wait_with_output().unwrap();
        let report: serde_json::Value = serde_json::from_str(&stdout(&output)).unwrap();
        assert_eq!((output.status.code(), &report["interrupted"]), (Some(130), &true.into()));
        assert!((2..50_000).contains(&report["matches"][0]["games"].as_u64().unwrap()));
    }
}
