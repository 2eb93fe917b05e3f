//! Learning from an endgame table.

use std::{collections::HashSet, fs, path::Path};

use oware_arena::accuracy::{AccuracyReport, Exam};
use oware_core::{Board, Position, Rules, SeedsPerPit, Unwatched, Variant};
use oware_endgame::{Build, Table, index};
use oware_engine::Contender;
use oware_run::store::Store;
use oware_train::Trainer;

use crate::{SMALL, layers, train};

const RULES: Rules = Rules::AwariOracle;

fn solve(path: &Path, seeds: u8) -> String {
    Build::plan(path, RULES, seeds).unwrap().run(1, &|| false, &mut |_| {}).unwrap();
    format!("rules={RULES} seeds_per_pit=1 replay.table={}", path.display())
}

#[test]
fn no_position_of_an_accuracy_test_is_trained_on() {
    let folder = tempfile::tempdir().unwrap();
    let (path, run) = (folder.path().join("table"), folder.path().join("run"));
    train(&run, &format!("{SMALL} {} iterations=40 replay.window=1", solve(&path, 10)));
    let samples = Store::open(&run).unwrap().1.unwrap().samples;
    let boards = samples.iter().map(|sample| Board::from_observation(*sample.observation()));
    let trained: HashSet<_> = boards.map(|board| index::number(board.unwrap())).collect();

    let player = Contender::new(
        "random".parse().unwrap(),
        Variant { rules: RULES, seeds_per_pit: SeedsPerPit::ALL[0] },
    )
    .unwrap();
    for seed in [0, 1] {
        let mut exam = Exam::new(Some(Table::open(&path).unwrap()), 200, seed);
        let report = exam.report(&player, usize::MAX, 0, &Unwatched).unwrap();
        let AccuracyReport::Table(report) = report else { panic!("it has a table") };
        let asked = report.games.mistakes.iter().chain(&report.uniform.mistakes);
        let asked = Vec::from_iter(
            asked.map(|mistake| mistake.position.parse::<Position>().unwrap().board()),
        );
        let leaked = asked.iter().filter(|&&board| trained.contains(&index::number(board))).count();
        assert!(
            asked.len() > 100 && trained.len() > 1000 && leaked == 0,
            "{leaked} of {}",
            asked.len()
        );
    }
}

#[test]
fn no_run_learns_from_the_shipped_positions() {
    let run = tempfile::tempdir().unwrap();
    train(
        run.path(),
        &format!("{SMALL} rules={RULES} seeds_per_pit=1 iterations=200 replay.window=1"),
    );
    let samples = Store::open(run.path()).unwrap().1.unwrap().samples;
    let shipped = oware_arena::accuracy::shipped::under(RULES);
    let asked: HashSet<_> = shipped.map(|solved| index::number(solved.position.board())).collect();
    let boards =
        samples.iter().map(|sample| Board::from_observation(*sample.observation()).unwrap());
    assert!(samples.len() > 5000 && asked.len() > 5000);
    assert_eq!(boards.filter(|&board| asked.contains(&index::number(board))).count(), 0);
}

#[test]
fn a_table_may_move_before_a_resume_but_not_change() {
    let folder = tempfile::tempdir().unwrap();
    let [first, moved, other, run] = ["a", "b", "c", "run"].map(|name| folder.path().join(name));
    train(&run, &format!("{SMALL} {} iterations=1", solve(&first, 6)));
    fs::rename(first, &moved).unwrap();
    for change in [&solve(&other, 7), "replay.table="] {
        let refusal = Trainer::resume(&run, &layers(change)).err().unwrap().to_string();
        assert!(refusal.contains("replay.table can't change"), "{refusal}");
    }
    let resumed = train(&run, &format!("iterations=2 replay.table={}", moved.display()));
    assert_eq!(resumed.checkpoint().provenance.iterations, 2);
}
