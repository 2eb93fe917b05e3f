//! Targets from an endgame table.

use oware_core::{Board, ForMover, Position, Rules, random};
use oware_endgame::{Build, Table, index};
use oware_selfplay::{Rescorer, Sample, Settings};

#[test]
fn it_corrects_what_the_table_covers_and_drops_what_tests_ask_about() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), Rules::AwariOracle);
    let path = folder.path().join("table");
    Build::plan(&path, rules, 7).unwrap().run(1, &|| false, &mut |_| {}).unwrap();
    let table = Table::open(&path).unwrap();
    let sample = |board: Board| {
        let wrong = ForMover(-0.5);
        Sample::new(board, board.legal_actions(rules), [1.0, 0.0, 0.0, 0.0, 0.0, 0.0], wrong, wrong)
    };
    let listed =
        |stores| format!("4-4-4-4-4-4-4-4-4-4-4-0-{stores}-S").parse::<Position>().unwrap().board();
    let boards =
        (index::first(7)..index::first(8)).filter_map(|at| index::board(&index::unrank(at), 20));
    let boards = Vec::from_iter(boards.filter(|board| board.legal_actions(rules).len() > 1));
    let mut samples =
        Vec::from_iter(boards.iter().copied().chain([listed("4-0"), Board::START]).map(sample));

    oware_selfplay::TestSet::from_iter([listed("1-3")]).hold_out(&mut samples);
    let (rescorer, mut stream) =
        (Rescorer::new(table.clone(), Settings::default()), random::stream(0, &[]));
    rescorer.rescore(&mut samples, 0, &mut stream).unwrap();
    assert_eq!(samples.pop(), Some(sample(Board::START)));
    let kept = Vec::from_iter(boards.iter().filter(|board| !board.is_held_out()));
    assert!(kept.len() == samples.len() && (70..80).contains(&(100 * kept.len() / boards.len())));
    let mut drawn = Vec::new();
    rescorer.rescore(&mut drawn, 4000, &mut stream).unwrap();
    let board_of = |sample: &Sample| Board::from_observation(*sample.observation()).unwrap();
    let with =
        |seeds| drawn.iter().filter(|sample| board_of(sample).seeds_in_play() == seeds).count();
    assert!(with(4) > 150 && with(7) < 500);
    for exact in samples.iter().chain(&drawn) {
        let board = board_of(exact);
        assert!(!board.is_held_out() && exact.legal().len() > 1);
        let best = table.bounds(board).unwrap().lower;
        assert_eq!((exact.value().0, exact.margin().0), (best.signum().into(), best.into()));
        let top = exact.policy().into_iter().fold(0.0, f32::max);
        for action in exact.legal() {
            let is_best = table.probe_move(board, action).unwrap().lower == best;
            assert_eq!(exact.policy()[action.index()] == top, is_best);
        }
    }
}
