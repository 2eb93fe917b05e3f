//! The positions that accuracy is measured on.

use oware_arena::accuracy::{AccuracyReport, Exam};
use oware_core::{Position, Rules, SeedsPerPit, Unwatched, Variant};
use oware_endgame::Table;

use crate::named;

#[test]
fn the_uniform_sample_of_a_small_game_has_only_stores_that_it_can_have() {
    let variant = Variant { rules: Rules::AwariOracle, seeds_per_pit: SeedsPerPit::ALL[0] };
    let table = Table::build(variant.rules, 9, 0, &Unwatched).unwrap().unwrap();
    let mut exam = Exam::new(Some(table), 500, 0).within_games(1);
    let report = exam.report(&named("random", variant), 500, 0, &Unwatched).unwrap();
    let AccuracyReport::Table(report) = report else { panic!("it has a table") };
    assert!(report.uniform.mistakes.len() > 100);
    for mistake in report.uniform.mistakes {
        let counts = mistake.position.parse::<Position>().unwrap().counts();
        assert!(counts[12..].iter().all(|store| matches!(store, 18 | 20..)), "{counts:?}");
    }
}
