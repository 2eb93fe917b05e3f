//! Reading and writing game records.

use oware_core::{Game, Position, Rules, random};
use oware_records::Record;

use crate::try_parse;

fn parse(text: impl AsRef<[u8]>) -> Vec<Record> {
    try_parse(text, Rules::Oware).unwrap()
}

fn error(text: &str) -> String {
    try_parse(text, Rules::Oware).unwrap_err().to_string()
}

fn moves(text: &str) -> Vec<String> {
    parse(text).iter().map(|record| record.game.notation()).collect()
}

#[test]
fn remarks_stay_with_their_moves() {
    let written = |text: &str| {
        let movetext = |record: &Record| {
            record.to_string().split_once("[OwareFormat \"1\"]\n").unwrap().1.replace('\n', " ")
        };
        parse(text).iter().map(movetext).collect::<Vec<_>>().concat()
    };
    for (text, expected) in [
        ("1. F!? {a\n b} {c} f $14 ; d}\n2. B *", " 1. F!? {a b c} f $14 {d)} 2. B * "),
        ("1. F f (1... a {e} (1... b)) *", " 1. F f {(1... a (e) (1... b))} * "),
        (
            "{first} 1. F 1-0 {resigns}\n{next}\n1. A *\n{last}",
            "[Remark \"first\"]  1. F {resigns} 1-0 [Remark \"next\"]  1. A {last} * ",
        ),
        ("F {one} f?\nA {two} a\n", " 1. F {one} f? *  1. A {two} a * "),
    ] {
        assert_eq!(written(text), expected);
    }
}

#[test]
fn written_games_read_back_under_every_rule_set() {
    let start = "0-1-0-15-0-13-1-0-0-2-0-1-7-8-N".parse().unwrap();
    let mut written = Vec::new();
    for (rules, seed) in Rules::ALL.into_iter().cycle().zip(0..100) {
        let mut game = Game::from_position(rules, [start, Position::START][seed % 2]);
        let mut stream = random::stream(seed as u64, &[]);
        for _ in 0..2 * seed {
            game.legal_actions().choose(&mut stream).map(|action| game.play(action));
        }
        written.push(Record::new(game).with_tag("South", r#"a "b"] {c} \"#));
    }
    let read = parse(written.iter().map(|record| format!("{record}\n")).collect::<String>());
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
    let [record] = &parse(include_str!("../data/v1.ogn"))[..] else { panic!("it holds one game") };
    assert_eq!(
        (record.game.rules(), record.game.outcome().unwrap().margin.0),
        (Rules::AwariOracle, 4)
    );
    assert_eq!(record.to_string(), include_str!("../data/v1.ogn"));
    assert!(error("[OwareFormat \"2\"]\n1. A").contains("newer oware"));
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
        assert_eq!(parse(text)[0].game.outcome().unwrap().margin.0, 4);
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
        assert!(error(text).contains(expected), "{}", error(text));
    }
}

#[test]
fn lines_from_uci_logs_are_read() {
    const WIN: &str = "1-0-0-0-0-1-1-0-0-0-0-4-23-18-S";
    for form in ["{} moves F", "position fen {} moves F", "fen {} moves F", "{}\nmoves F"] {
        let [record] = &parse(form.replace("{}", WIN))[..] else { panic!("{form}") };
        assert_eq!(record.game.outcome().unwrap().margin.0, 4);
    }
    let log = "position startpos\nposition startpos moves Ff\nposition startpos moves F f B e";
    assert_eq!(moves(log), ["", "Ff", "FfBe"]);
}

#[test]
fn a_declared_result_is_kept_and_checked() {
    const AUALE: &str = "[Variant \"Oware Abapa\"] [FEN \"2-0-3-0-0-1-1-0-2-0-2-0-23-14-S\"]";
    let won = |result| format!("{AUALE} [Result \"{result}\"] 1. F+2");
    for (text, result, note) in [
        ("[Result \"1-0\"]\n1. F f 2. B c 1-0".into(), "1-0", ""),
        ("1. F f 1/2-1/2".into(), "1/2-1/2", ""),
        ("result,moves\nresigned,Ff".into(), "resigned", ""),
        ("[Result \"1-0\"] 1. F f 0-1".into(), "1-0", "the moves end in 0-1"),
        (won("25-14"), "25-14", ""),
        (won("30-18"), "30-18", ""),
        (won("1-0"), "1-0", ""),
        (won("26-14"), "26-14", "the moves give 30-18"),
        (won("14-25"), "14-25", "another winner: South wins 30-18"),
    ] {
        let record = parse(&text).remove(0);
        assert_eq!(
            (record.result(), record.notes.is_empty()),
            (Some(result), note.is_empty()),
            "{text}"
        );
        assert!(record.notes.concat().contains(note), "{:?}", record.notes);
        assert_eq!(parse(record.to_string())[0].result(), Some(result));
    }
    let mut resigned = parse("1. F f 1-0").remove(0);
    resigned.game.undo();
    assert!(resigned.to_string().contains("[Result \"*\"]"));
}

#[test]
fn no_row_of_a_table_is_lost_or_made_up_in_silence() {
    for (rows, expected) in [
        ("\"Kofi,FfBe\nAma,AaBb\n", "line 2: a double quote opens"),
        ("Kofi,FfBe\n\nAma,\"AaBb\n", "line 4: a double quote opens"),
        ("Kofi,F,f,B,e", "line 2: the cell `f` has no heading"),
        ("Total,", "line 2: the row on line 2 has no moves"),
    ] {
        let message = error(&format!("name,moves\n{rows}"));
        assert!(message.contains(expected), "{message}");
    }
    for (rows, note) in [
        ("Kofi,FfBe\nTotal,\n", "line 3 has no moves"),
        ("Heats\nFirst,{none}\nKofi,FfBe\n", "lines 2 to 3 have no moves"),
        ("Kofi,FfBe,well played\n", "`well played` has no heading"),
        ("\"Ama,AaBb\n\"Kofi,FfBe\n", "line 2 runs on"),
    ] {
        let [record] = &parse(format!("name,moves\n{rows}"))[..] else { panic!("{rows}") };
        assert!(record.game.notation() == "FfBe" && record.notes[0].contains(note), "{record:?}");
    }
    assert_eq!(moves("fen,moves\n4-4-4-4-4-4-4-4-4-4-4-4-0-0-N,"), [""]);
}

#[test]
fn lines_under_a_position_are_one_game_and_say_so() {
    let start = Position::START;
    let [record] = &parse(format!("{start}\nAa\nCc\nEe"))[..] else { panic!("it is one game") };
    assert!(record.notes[0].contains("lines 2 to 4 are read as one game"));
    assert!(parse(format!("{start}\nAaC\ncEe"))[0].notes.is_empty());
    assert!(error(&format!("{start}\nA\nC")).contains("start each with the position"));
}

#[test]
fn curly_quotes_close_a_tag_only_where_no_straight_one_does() {
    let record = &parse("[Event \"Cup [“final”] 2024\"] [Site \"Accra”] [South “Ama”] 1. F")[0];
    let values: Vec<_> = record.tags.iter().map(|(_, value)| value).collect();
    assert_eq!(values, ["Cup [“final”] 2024", "Accra", "Ama"]);
}

#[test]
fn tags_and_headings_have_limits() {
    let tags: String = (0..1001).map(|number| format!("[T{number} \"\"]")).collect();
    assert!(error(&tags).contains("at most 1000 tags"));
    assert!(error(&format!("{}moves\n", "a,".repeat(1000))).contains("at most 1000 columns"));
    assert!(error(&format!("{},moves\n1,F", "a".repeat(201))).contains("limit of 200"));
}
