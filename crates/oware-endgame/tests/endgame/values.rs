//! Table values against an independent census, a published value, and plain iteration.

use oware_core::{Action, Board, Rules, Turn, Unwatched};
use oware_endgame::{Table, index};

fn solve(rules: Rules, seeds: u8) -> Table {
    Table::build(rules, seeds, 0, &Unwatched).unwrap().unwrap()
}

#[test]
fn the_census_and_the_published_value_are_reproduced() {
    let table = solve(Rules::AwariOracle, 16);
    let gain =
        |board: Board| i64::from(table.probe(board).unwrap().margin.lower - board.store_margin().0);
    let layers = table.census(16, 0, &|| false).unwrap().layers;
    for row in include_str!("../data/oracle.tsv").lines().skip(1) {
        let layer = &layers[row.split('\t').next().unwrap().parse::<usize>().unwrap()];
        let (seeds, boards) = (layer.seeds, layer.values.values().sum::<u64>());
        let sum: i64 =
            layer.values.iter().map(|(&value, &count)| i64::from(value) * count as i64).sum();
        assert_eq!(
            format!("{seeds}\t{boards}\t{}\t{sum}", layer.values.get(&0).unwrap_or(&0)),
            row
        );
    }
    let published = index::board(&[1, 1, 1, 1, 1, 2, 4, 2, 3, 0, 0, 0], 16).unwrap();
    assert_eq!(
        Action::ALL.map(|action| table.probe_move(published, action).unwrap().lower),
        [-1, -1, -2, -2, -2, 0]
    );
    assert_eq!(gain(published), 0);
}

/// The slow and obvious solver: every board takes the best of its moves, until none changes.
#[test]
fn every_bound_is_that_of_plain_iteration() {
    for rules in Rules::ALL {
        let (table, mut known) = (solve(rules, 7), Vec::<[i8; 2]>::new());
        for seeds in 0..=7 {
            let numbers = index::first(seeds)..index::first(seeds + 1);
            let boards = Vec::from_iter(
                numbers.map(|number| index::board(&index::unrank(number), 20).unwrap()),
            );
            let reach = if oware_endgame::is_exact(rules) { 0 } else { seeds as i8 };
            known.extend(boards.iter().map(|_| [-reach, reach]));
            let best = |known: &[[i8; 2]], board: Board| {
                let after = |action| {
                    let next = board.play_unchecked(rules, action);
                    let ([lower, upper], gain) =
                        (known[index::number(next.board) as usize], next.captured as i8);
                    if next.turn == Turn::Stays {
                        [gain + lower, gain + upper]
                    } else {
                        [gain - upper, gain - lower]
                    }
                };
                let moves = board.playable_actions(rules).into_iter().map(after);
                let rows = board.row_seeds() as i8 - board.flipped().row_seeds() as i8;
                moves.reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])]).unwrap_or([rows; 2])
            };
            let (first, mut has_changed) = (known.len() - boards.len(), true);
            while std::mem::take(&mut has_changed) {
                for (number, &board) in (first..).zip(&boards) {
                    let bounds = best(&known, board);
                    has_changed |= std::mem::replace(&mut known[number], bounds) != bounds;
                }
            }
            for (board, &expected) in boards.into_iter().zip(&known[first..]) {
                let margin = table.probe(board).unwrap().margin;
                assert_eq!(
                    [margin.lower, margin.upper].map(|bound| bound - board.store_margin().0),
                    expected
                );
            }
        }
        let inexact = known[index::first(7) as usize..]
            .iter()
            .filter(|[lower, upper]| lower != upper)
            .count();
        assert_eq!(table.census(7, 1, &|| false).unwrap().layers[7].inexact, inexact as u64);
    }
}
