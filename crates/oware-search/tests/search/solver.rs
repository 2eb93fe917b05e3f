//! The solver against a larger table, another solver's value, and its own book.

use oware_core::{ActionSet, Board, Rules, SeedsPerPit, Turn, Unwatched, random};
use oware_endgame::index;
use oware_search::{
    SearchError,
    solver::{Book, Solver},
};
use rand::RngExt;

use crate::table;

const RULES: Rules = Rules::Bantumi;

#[test]
fn it_agrees_with_a_table_on_every_move_whatever_its_memory_and_threads() {
    let (answers, small, mut stream) = (table(RULES, 14), table(RULES, 2), random::stream(0, &[]));
    let solvers = [(64, 1), (1 << 20, 1), (4096, 3)]
        .map(|(bytes, threads)| Solver::new(small.clone(), bytes).unwrap().with_threads(threads));
    for _ in 0..300 {
        let pits = index::unrank(stream.random_range(0..index::first(15)));
        let board = index::board(&pits, stream.random_range(0..=34)).unwrap();
        let found = solvers.each_ref().map(|solver| {
            solver.solve(board, &Unwatched).unwrap().map(|found| (found.margin.0, found.action))
        });
        assert_eq!(found, [found[0]; 3], "{board:?}");
        assert_eq!(found[0].is_none(), board.legal_actions(RULES).is_empty());
        if let Some((margin, action)) = found[0] {
            assert_eq!(margin, answers.probe(board).unwrap().margin.lower);
            assert_eq!(margin, answers.probe_move(board, action).unwrap().lower);
        }
        for action in board.legal_actions(RULES) {
            let alone = solvers[1].solve_among(board, ActionSet::from_iter([action]), &Unwatched);
            assert_eq!(
                alone.unwrap().unwrap().margin.0,
                answers.probe_move(board, action).unwrap().lower
            );
        }
    }
}

/// CMancala finds the same.
#[test]
fn the_three_seed_game_is_won_by_two() {
    let solver = Solver::new(table(RULES, 14), 64 << 20).unwrap().with_threads(0);
    let start = SeedsPerPit::ALL[2].start().board();
    assert_eq!(solver.solve(start, &Unwatched).unwrap().unwrap().margin.0, 2);
}

#[test]
fn the_book_has_the_start_and_never_contradicts_itself() {
    let book = Book::shipped();
    assert_eq!(book.solution(Board::START).unwrap().margin.0, 8);
    let mut links = 0;
    for board in book.boards() {
        let solution = book.solution(board).unwrap();
        assert!(board.legal_actions(RULES).contains(solution.action));
        for action in board.legal_actions(RULES) {
            let next = board.play_unchecked(RULES, action);
            let Some(after) = book.solution(next.board) else { continue };
            let margin = if next.turn == Turn::Stays { after.margin.0 } else { -after.margin.0 };
            assert!(
                margin == solution.margin.0
                    || (margin < solution.margin.0 && action != solution.action)
            );
            links += 1;
        }
    }
    assert!(links > 100);
}

#[test]
fn it_gives_no_answer_when_stopped_and_refuses_another_games_table() {
    let solver = Solver::new(table(RULES, 2), 1 << 20).unwrap().with_threads(2);
    assert_eq!(solver.solve(Board::START, &|| true).unwrap(), None);
    assert_eq!(solver.with_node_limit(1000).solve(Board::START, &Unwatched).unwrap(), None);
    assert!(matches!(
        Solver::new(table(Rules::Oware, 2), 1),
        Err(SearchError::Rules(Rules::Oware))
    ));
}
