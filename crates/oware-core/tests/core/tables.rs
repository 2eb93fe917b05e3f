//! Expected results from an independent program, for every rule set.

use oware_core::{Game, Illegal, Move, MoveError, Position, Rules, perft, text};

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

fn game(rules: &str, position: &str) -> Game {
    Game::from_position(rules.parse().unwrap(), position.parse().unwrap())
}

fn or_dash(text: String) -> String {
    if text.is_empty() { "-".into() } else { text }
}

#[test]
fn every_case_gives_its_position_moves_and_margin() {
    for row in rows(include_str!("../data/cases.tsv")) {
        let mut game = game(row[1], row[2]);
        let played = game.play_moves(row[3].trim_matches('-'));
        if row[4] == "illegal" {
            assert!(played.is_err(), "{row:?}");
            continue;
        }
        played.unwrap();
        let side = game.to_move();
        let legal = game.legal_actions().into_iter().map(|action| Move { side, action }.letter());
        let margin = game.outcome().map(|outcome| outcome.margin.0.to_string());
        let found = [
            game.position().to_string(),
            or_dash(legal.collect()),
            or_dash(margin.unwrap_or_default()),
        ];
        assert_eq!(found, row[4..], "{row:?}");
    }
}

#[test]
fn every_perft_count_matches() {
    for row in rows(include_str!("../data/perft.tsv")) {
        let leaves = perft(&game(row[0], row[1]), row[2].parse().unwrap());
        assert_eq!(leaves.to_string(), row[3], "{row:?}");
    }
}

#[test]
fn perft_stops_at_a_repetition() {
    let cycle = game("abapa", "0-0-0-0-0-1-0-0-0-0-0-1-24-22-S");
    assert_eq!((perft(&cycle, 12), perft(&cycle, 13)), (1, 0));
}

#[test]
fn an_illegal_move_gives_its_reason_and_changes_nothing() {
    for (position, moves, expected) in [
        ("1-0-0-0-0-1-0-0-0-0-0-0-23-23-S", "A", Illegal::MustFeed),
        ("1-0-0-0-0-2-1-1-0-0-0-0-21-22-S", "F", Illegal::WouldStarve),
        ("4-4-4-4-4-4-4-4-4-4-4-4-0-0-S", "AaA", Illegal::EmptyPit),
        ("0-0-0-0-0-1-0-0-0-0-0-1-24-22-S", "FfAaBbCcDdEeF", Illegal::GameOver),
    ] {
        let mut game = game("oware", position);
        let error = game.play_moves(moves).unwrap_err();
        assert!(
            matches!(error, MoveError::Illegal { reason, .. } if reason == expected),
            "{error}"
        );
        assert_eq!(game.position().to_string(), position);
    }
}

#[test]
fn positions_read_with_any_separator_and_are_refused_with_the_cause() {
    for notation in ["4,4,4,4,4,4,4,4,4,4,4,4,0,0,S", " 4 4 4 4 4 4, 4 4 4 4 4 4  0 0 s\r\n"] {
        assert_eq!(notation.parse(), Ok(Position::START));
    }
    for (notation, cause) in [
        ("4-4-4-4-4-4-4-4-4-4-4-3-0-0-S", "holds 47"),
        ("4-4-4", "3 fields"),
        ("4-4-x-4-4-4-4-4-4-4-4-4-0-0-S", "field 3"),
        ("4-4-4-4-4-4-4-4-4-4-4-4-0-0-W", "`W`"),
    ] {
        assert!(notation.parse::<Position>().unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn names_counts_and_times_read_as_people_type_them() {
    assert_eq!(" Awari_Oracle".parse(), Ok(Rules::AwariOracle));
    let message = |name: &str| name.parse::<Rules>().unwrap_err().to_string();
    assert!(message("awari").contains("`awari-antilles` or `awari-oracle`"));
    assert!(message("abappa").contains("did you mean `abapa`"));
    assert_eq!(["1e6", "1_000_000"].map(text::parse_count), [Ok(1_000_000), Ok(1_000_000)]);
    assert!(["1.5", "-1", "nan", "1e99"].iter().all(|bad| text::parse_count(bad).is_err()));
    let seconds = |time| text::parse_duration(time).unwrap().as_secs();
    assert_eq!(["90s", "1h30m", "1.5h", "2M", "2 min"].map(seconds), [90, 5400, 5400, 120, 120]);
    assert!(["90", "0s", "9999y"].iter().all(|bad| text::parse_duration(bad).is_err()));
}
