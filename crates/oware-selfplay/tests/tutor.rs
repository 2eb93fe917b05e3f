//! Targets from an endgame table.

use oware_core::{ForMover, Position, Rules};
use oware_endgame::{Build, Table};
use oware_selfplay::{Recipe, Sample, Tutor};

#[test]
fn it_corrects_what_the_table_covers_and_drops_what_is_held_out() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), Rules::AwariOracle);
    let path = folder.path().join("table");
    Build::plan(&path, rules, 7).unwrap().run(1, &|| false, &mut |_| {}).unwrap();
    let position = |text: &str| text.parse::<Position>().unwrap();
    let sample = |position: Position| {
        let (board, wrong) = (position.board(), ForMover(-1.0));
        Sample::new(board, board.legal_actions(rules), [1.0, 0.0, 0.0, 0.0, 0.0, 0.0], wrong, wrong)
    };
    let won = position("1-0-0-0-0-1-1-0-0-0-0-4-23-18-S");
    let samples = [won, position("2-0-0-0-0-1-1-0-0-0-0-3-23-18-S"), Position::START].map(sample);
    let (table, held_out) =
        (Table::open(&path).unwrap(), position("2-0-0-0-0-1-1-0-0-0-0-3-20-21-S"));

    let corrected = Tutor::new(table.clone(), &Recipe::default(), [held_out]).correct(&samples);
    let [exact, untouched] = corrected[..] else { panic!("{corrected:?}") };
    assert_eq!(untouched, samples[2]);
    let probe = table.probe(won.board()).unwrap();
    assert_eq!((exact.value().0, exact.margin().0), (1.0, probe.margin.lower.into()));
    assert!(exact.policy()[probe.action.unwrap().index()] > 0.49);
}
