//! Reading and writing game records.

use oware_arena::{
    records::{self, Record},
    text_file,
};
use oware_core::{Game, Position, Rules, random};

fn parse(text: &str) -> Vec<Record> {
    records::parse(text, None, Rules::Oware).unwrap()
}

fn moves(text: &str) -> Vec<String> {
    parse(text).iter().map(|record| record.game.notation()).collect()
}

#[test]
fn written_games_read_back_under_every_rule_set() {
    let start = "0-1-0-15-0-13-1-0-0-2-0-1-7-8-N".parse().unwrap();
    let mut written = Vec::new();
    for (rules, seed) in
        Rules::ALL.into_iter().flat_map(|rules| (0..20).map(move |seed| (rules, seed)))
    {
        let (mut game, mut stream) = (
            Game::from_position(rules, [start, Position::START][seed % 2]),
            random::stream(seed as u64, &[]),
        );
        while let Some(action) =
            game.legal_actions().choose(&mut stream).filter(|_| game.moves().len() < 10 * seed)
        {
            game.play(action);
        }
        written.push(Record::new(game).with_tag("South", r#"a "b"] {c} \"#));
    }
    let read = parse(&written.iter().map(|record| format!("{record}\n")).collect::<String>());
    assert_eq!(read.len(), written.len());
    for (read, written) in read.iter().zip(&written) {
        assert_eq!(
            (&read.game, read.tag("south"), read.notes.len()),
            (&written.game, written.tag("South"), 0)
        );
    }
}

#[test]
fn a_version_1_record_keeps_its_meaning() {
    let [record] = &parse(include_str!("data/v1.ogn"))[..] else { panic!("it holds one game") };
    assert_eq!(
        (record.game.rules(), record.game.outcome().unwrap().margin.0),
        (Rules::AwariOracle, 4)
    );
    assert_eq!(record.to_string(), include_str!("data/v1.ogn"));
    let newer = records::parse("[OwareFormat \"2\"]\n1. A", None, Rules::Oware);
    assert!(newer.unwrap_err().to_string().contains("newer oware"));
}

#[test]
fn only_the_main_line_is_played() {
    let text = "[Variant \"Oware Abapa\"]\n[Event \"The \"Big\" Cup\"]\n\n{bad (dab} 1. F! f (1... a {a ) b} (1... b 2. C) 2. A) $4\n\
        2.B ; a cafe\n\n2... e?! 3. B+0 *\n[Event \"Second\"]\n1. A a 25-23\n[Event \"Unplayed\"]";
    assert_eq!(moves(text), ["FfBeB", "Aa", ""]);
    assert_eq!(
        (parse(text)[0].game.rules(), parse(text)[0].tag("Event")),
        (Rules::Abapa, Some("The \"Big\" Cup"))
    );
}

#[test]
fn bare_lines_are_a_game_each_unless_they_only_work_as_one() {
    assert_eq!(moves("FfBe\nA a, C\n# a remark\n\n\nBb"), ["FfBe", "AaC", "Bb"]);
    assert_eq!(moves("FfB\neB\n"), ["FfBeB"]);
    assert_eq!(moves("sep=,\nMy games\n \n,moves\n1,FfBe"), ["FfBe"]);
    assert_eq!(moves("1. F f\n2. B e\n1. A a"), ["FfBe", "Aa"]);
    assert_eq!(
        moves("1-0-0-0-0-1-1-0-0-0-0-4-23-18-S F\n4 4 4 4 4 4 4 4 4 4 4 4 0 0 N\n"),
        ["F", ""]
    );
    assert_eq!(moves("id;Moves\n7;FfBe\n;\n8;\"A a\"\n"), ["FfBe", "Aa"]);
}

#[test]
fn playstrategy_moves_and_positions_are_read() {
    let record = &parse("f1c2 a2d1 c1e2")[0];
    assert_eq!((record.game.notation().as_str(), record.game.rules()), ("FfC", Rules::Abapa));
    let fen = "4S,4,1S/1S,4,1S 23 18 S 40";
    assert_eq!(fen.parse::<Position>().unwrap().to_string(), "1-0-0-0-0-1-1-0-0-0-0-4-23-18-S");
    for text in [format!("{fen} f1f2"), format!("[FEN \"{fen}\"]\n1. f1f2")] {
        assert_eq!(parse(&text)[0].game.outcome().unwrap().margin.0, 4);
    }
}

#[test]
fn a_record_past_the_end_is_read_with_a_note() {
    let record = &parse("0-0-0-0-0-1-0-0-0-0-0-1-24-22-S FfAaBbCcDdEeFf")[0];
    assert_eq!(record.game.moves().len(), 12);
    assert!(record.notes[0].contains("ply 12 (repetition), and 2 more"));
}

#[test]
fn errors_give_the_game_the_line_and_the_cause() {
    for (text, expected) in [
        ("FfBe\nAaA\nBb", "game 2, line 2: ply 3: A is illegal: the pit is empty"),
        ("1. A a *\n\n1. A\nB", "game 2, line 4: ply 2: B is South's pit, but it is North's turn"),
        ("Aa\n\nAa {oops\nBb", "game 2, line 3: a comment opens"),
        ("1. A a (2. B\n\n", "line 1: a variation opens"),
        ("id,moves\n1,**FfBe**", "has no game before it"),
        ("[Event Cup]", "is not a tag"),
        ("1. A x", "`x` is not a move"),
        ("[Variant \"Chess\"]", "unknown rule set"),
        ("4-4-4-4-4-4-4-4-4-4-4-3-0-0-S", "holds 47"),
    ] {
        let message = records::parse(text, None, Rules::Oware).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let clean = "[South \"Andr\u{e9}\"]\n\n1. F f\n2. B e\n";
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        windows.encode_utf16().flat_map(to_bytes).collect::<Vec<_>>()
    };
    let latin1: Vec<u8> = clean.chars().map(|c| c as u8).collect();
    for bytes in [
        windows.clone().into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        latin1,
        clean.replace('\n', "\r").into_bytes(),
    ] {
        assert_eq!(parse(&text_file::decode(&bytes)), parse(clean));
    }
}
