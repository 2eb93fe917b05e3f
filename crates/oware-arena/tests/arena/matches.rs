//! Specs, openings and matches.

use std::collections::HashSet;

use oware_arena::{Arena, Openings, report::MatchReport};
use oware_core::{Game, Rules, Unwatched};
use oware_engine::{Error, PlayerSpec, Terms};
use oware_net::Network;

use crate::named;

fn play(rules: Rules, specs: [&str; 2], change: impl Fn(&mut Arena)) -> MatchReport {
    let mut arena = Arena::new(Openings::random(rules, 20, 4, 3).unwrap(), 3);
    change(&mut arena);
    let [player, opponent] = specs.map(|spec| named(spec, rules));
    let mut report =
        MatchReport::new(&opponent, &arena.play_match(&player, &opponent, &Unwatched).unwrap());
    (report.ms_per_move, report.opponent_ms_per_move) = (0.0, 0.0);
    report
}

#[test]
fn every_player_scores_exactly_half_against_itself() {
    for rules in [Rules::Oware, Rules::Bantumi] {
        for spec in [
            "random",
            "greedy",
            "minimax:depth=5",
            "minimax:depth=6,eval=positional",
            "mcts:sims=30",
            "net:sims=30",
            "net:sims=0",
        ] {
            let report = play(rules, [spec, spec], |_| {});
            assert_eq!(
                (report.pentanomial, report.distinct_games),
                ([0, 0, 20, 0, 0], 20),
                "{spec}"
            );
        }
    }
}

#[test]
fn stronger_players_win_under_every_rule_set() {
    for rules in Rules::ALL {
        for specs in [
            ["greedy", "random"],
            ["minimax:depth=4", "greedy"],
            ["mcts:sims=200", "random"],
            ["net", "minimax:depth=4"],
            ["minimax:depth=7,eval=positional", "minimax:depth=4"],
        ] {
            assert!(play(rules, specs, |_| {}).score > 0.7, "{rules} {specs:?}");
        }
    }
}

#[test]
fn a_match_is_the_same_at_any_thread_count() {
    let with_threads = |threads| {
        play(Rules::Abapa, ["mcts:sims=20", "minimax:depth=3"], |arena| arena.threads = threads)
    };
    assert_eq!(with_threads(1), with_threads(5));
    assert_eq!(with_threads(1).distinct_games, 40);
}

#[test]
fn games_at_the_ply_limit_are_counted_apart() {
    let report = play(Rules::Oware, ["random", "greedy"], |arena| arena.ply_limit = 10);
    assert_eq!((report.truncated_games, report.mean_plies), (40, 10.0));
}

#[test]
fn openings_are_distinct_and_grow_longer_only_when_they_must() {
    for (count, plies) in [(1000, 4), (1015, 5), (20_000, 6)] {
        let openings = Openings::random(Rules::Oware, count, 4, 0).unwrap();
        let positions: HashSet<_> =
            (0..count).map(|index| openings.game(index).position()).collect();
        assert_eq!((positions.len(), openings.protocol().plies), (count, Some(plies)));
    }
    let first = |seed| Openings::random(Rules::Oware, 5, 4, seed).unwrap().game(0);
    assert!(first(1) == first(1) && first(1) != first(2));
}

#[test]
fn specs_display_in_full_and_read_back() {
    for (typed, full) in [
        ("Net", "net:sims=800,reuse=false"),
        ("net:time=5ms", "net:time=5ms,reuse=true"),
        ("net:path=a//b/", "net:path=a/b,sims=100,reuse=false"),
        ("ladder:sims=9", "ladder:sims=9,reuse=true"),
        ("minimax: Depth = 6, eval=material", "minimax:depth=6"),
        (r#"uci:option.Hash=16,cmd="a -x 1,2""#, r#"uci:cmd="a -x 1,2",time=50ms,option.Hash=16"#),
        ("mcts:sims=1e4,time=1.5s", "mcts:sims=10000,time=1s500ms,reuse=false"),
        (r#"net:path="a,""b"".st",sims=0"#, r#"net:path="a,""b"".st",sims=0,reuse=false"#),
        (r"net:path=C:\runs\a=b", r"net:path=C:\runs\a=b,sims=100,reuse=false"),
    ] {
        let spec: PlayerSpec = typed.parse().unwrap();
        assert_eq!(
            (spec.to_string().as_str(), &full.parse::<PlayerSpec>().unwrap()),
            (full, &spec)
        );
    }
}

#[test]
fn a_bad_spec_is_refused_with_its_cause() {
    for (spec, cause) in [
        ("minmax", "did you mean `minimax`"),
        ("minimax:dept=3", "did you mean `depth`"),
        ("minimax:8", "not key=value"),
        ("minimax:depth=101", "from 1 to 100"),
        ("net:time=50", "with a unit"),
        ("net:sims=1,sims=2", "twice"),
        ("random:sims=1", "unknown random option"),
        ("net:path=\"a", "not closed"),
        ("runs/none", "no such checkpoint"),
    ] {
        let message = spec.parse::<PlayerSpec>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn checkpoints_bring_their_rules_and_may_not_disagree_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let [abapa, bantumi] = [Rules::Abapa, Rules::Bantumi].map(|rules| {
        let path = folder.path().join(rules.name());
        std::fs::write(&path, Network::shipped(rules).checkpoint().to_bytes()).unwrap();
        PlayerSpec::checkpoint(path)
    });
    let gathered = Terms::default().load(["net".parse().unwrap(), abapa.clone()]).unwrap();
    assert_eq!(gathered[0].rules(), Rules::Abapa);
    assert_eq!(gathered[0].identity().weights_sha256, gathered[1].identity().weights_sha256);
    let both = [abapa, bantumi];
    assert!(matches!(Terms::default().load(both.clone()), Err(Error::MixedRules { .. })));
    let told = Terms { rules: Some(Rules::Oware), ..Terms::default() };
    assert_eq!(told.load(both).unwrap()[1].rules(), Rules::Oware);
}

#[test]
fn a_player_is_not_measured_under_rules_that_it_was_not_readied_for() {
    let arena = Arena::new(Openings::random(Rules::Oware, 1, 4, 0).unwrap(), 0);
    let [player, opponent] = [named("net", Rules::Bantumi), named("random", Rules::Oware)];
    let problem = arena.play_match(&player, &opponent, &Unwatched).unwrap_err().to_string();
    assert!(problem.contains("readied for bantumi"), "{problem}");
}

#[test]
fn memory_that_is_not_needed_changes_no_move() {
    let report = play(Rules::Abapa, ["mcts:sims=30,hash=255", "mcts:sims=30"], |_| {});
    assert_eq!((report.pentanomial, report.distinct_games), ([0, 0, 20, 0, 0], 20));
}

#[test]
fn a_match_whose_players_fit_in_memory_only_one_at_a_time_is_refused() {
    let megabytes = (oware_host::resources::memory().unwrap() >> 20) * 2 / 3;
    let player = named(&format!("net:sims=1e9,hash={megabytes}"), Rules::Oware);
    let arena = Arena::new(Openings::random(Rules::Oware, 1, 4, 0).unwrap(), 0);
    let refusal = arena.play_match(&player, &player, &|| true).unwrap_err();
    assert!(matches!(refusal, oware_arena::Error::Player(Error::Memory { .. })));
}

#[test]
fn no_player_moves_in_a_finished_game() {
    let over =
        Game::from_position(Rules::Oware, "1-0-0-0-0-0-0-0-0-0-0-0-23-24-S".parse().unwrap());
    for spec in ["random", "greedy", "minimax", "mcts", "net"] {
        let answer = named(spec, Rules::Oware).spawn().unwrap().act(&over, &Unwatched);
        assert!(matches!(answer, Err(Error::GameOver)));
    }
}
