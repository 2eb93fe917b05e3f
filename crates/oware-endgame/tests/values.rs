//! Table values against an independent census, a published value, and brute force.

use oware_core::{Action, Board, Game, Position, Rules, Side, Turn, random};
use oware_endgame::{Build, Table, index};

fn solve(rules: Rules, seeds: u8) -> Table {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    Build::plan(&path, rules, seeds).unwrap().run(0, &|| false, &mut |_| {}).unwrap();
    Table::from_bytes(std::fs::read(path).unwrap()).unwrap()
}

/// Every unfinished game with no history and `seeds` seeds in play.
fn games(rules: Rules, seeds: u8) -> impl Iterator<Item = Game> {
    let boards = (index::first(seeds)..index::first(seeds + 1)).map(index::unrank);
    let boards = boards.flat_map(move |pits| {
        (24 - seeds..=24).filter_map(move |store| index::board(&pits, store))
    });
    boards
        .map(move |board| Game::from_position(rules, Position::new(board, Side::South)))
        .filter(|game| !game.is_over())
}

/// Whether `side` can force a result of `goal` or better, by trying every line to its end.
fn can_force(game: &mut Game, side: Side, goal: i8, budget: &mut u32) -> Option<bool> {
    if let Some(end) = game.outcome() {
        return Some(end.margin.for_mover(side).0.signum() >= goal);
    }
    *budget = budget.checked_sub(1)?;
    let wanted = game.to_move() == side;
    for action in game.legal_actions() {
        game.play(action);
        let found = can_force(game, side, goal, budget);
        game.undo();
        if found? == wanted {
            return Some(wanted);
        }
    }
    Some(!wanted)
}

#[test]
fn the_census_and_the_published_value_are_reproduced() {
    let table = solve(Rules::AwariOracle, 16);
    let gain =
        |board: Board| i64::from(table.probe(board).unwrap().margin.lower - board.store_margin().0);
    let layers = table.census(16, 0, &|| false).unwrap().layers;
    for row in include_str!("data/oracle.tsv").lines().skip(1) {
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
                    let ([lower, upper], gain) = (
                        known[index::rank(&index::pits(next.board)) as usize],
                        next.captured as i8,
                    );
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

#[test]
fn small_boards_agree_with_brute_force_under_every_rule_set() {
    for rules in Rules::ALL {
        let (table, mut confirmed, mut decided) = (solve(rules, 5), 0, 0);
        for mut game in (1..=3)
            .flat_map(|seeds| games(rules, seeds))
            .chain((4..=5).flat_map(|seeds| games(rules, seeds).step_by(13)))
        {
            let margin = table.probe(game.board()).unwrap().margin;
            assert!(
                margin.lower == margin.upper
                    || !matches!(rules, Rules::AwariOracle | Rules::Bantumi)
            );
            decided += u32::from(margin.result().is_some());
            for (side, goal) in
                [(Side::South, margin.lower.signum()), (Side::North, -margin.upper.signum())]
            {
                let forced = can_force(&mut game, side, goal, &mut 2000);
                assert_ne!(forced, Some(false), "{rules} {game:?} {margin:?}");
                confirmed += u32::from(forced.is_some() && goal >= 0);
            }
        }
        assert!(
            decided > 1000 && confirmed > 1000,
            "{rules}: {decided} decided, {confirmed} confirmed"
        );
    }
}

#[test]
fn following_the_table_always_collects_what_it_promised() {
    for rules in Rules::ALL {
        let (table, mut stream, mut longest) = (solve(rules, 9), random::stream(0, &[]), 0);
        for mut game in (4..=9).flat_map(|seeds| games(rules, seeds).step_by(37)) {
            let promised = table.probe(game.board()).unwrap().margin.lower.signum();
            while promised >= 0 && !game.is_over() {
                // The defender gives up as little as it can, and so loops whenever it may.
                let worth = |action| table.probe_move(game.board(), action).unwrap().upper;
                let best = game.legal_actions().into_iter().map(worth).max();
                let stubborn: oware_core::ActionSet = game
                    .legal_actions()
                    .into_iter()
                    .filter(|&action| Some(worth(action)) == best)
                    .collect();
                game.play(
                    if game.to_move() == Side::South {
                        table.securing_action(&game)
                    } else {
                        stubborn.choose(&mut stream)
                    }
                    .unwrap(),
                );
            }
            assert!(promised < 0 || game.adjudicated_margin().0.signum() >= promised, "{game:?}");
            longest = longest.max(game.moves().len());
        }
        assert!(longest > 20);
    }
}

#[test]
fn a_result_is_not_claimed_where_the_history_can_matter() {
    let table = solve(Rules::AwariOracle, 4);
    let mut game =
        Game::from_position(Rules::AwariOracle, "1-0-0-0-0-0-1-0-1-1-0-0-22-22-S".parse().unwrap());
    game.play_moves("AdBaCcDbEeF").unwrap();
    assert_eq!(table.result(&Game::from_position(Rules::AwariOracle, game.position())), Some(1));
    assert_eq!((table.result(&game), table.securing_action(&game)), (None, None));
}
