//! Makes the book of `perfect`, and overwrites `book/bantumi.tsv`. Its argument is a table from
//! `oware solve --rules bantumi --seeds 24`.
//!
//! The book holds the positions that are hard to solve from an empty memory, among those of a match's
//! random openings and those that `perfect` can meet from the start. A line ends at an easy one.

use std::{collections::HashSet, error::Error, fs, path::Path};

use oware_core::{Action, Board, Rules, Transition, Turn, Unwatched};
use oware_endgame::{Table, index};
use oware_search::{
    SearchError,
    solver::{Book, Solver},
};
use rayon::prelude::*;

/// With the smaller table that `perfect` has, that is twice as many, and most of a second.
const HARD_NODES: u64 = 1_000_000;
const OPENING_PLIES: usize = 4;

struct Author {
    table: Table,
    solver: Solver,
    book: Book,
    tried: HashSet<u64>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let table = Table::open(std::env::args().nth(1).ok_or("name a table")?.as_ref())?;
    let solver = Solver::new(table.clone(), 1 << 30)?;
    let mut author = Author { table, solver, book: Book::default(), tried: HashSet::new() };
    author.add_openings()?;
    author.add_own_games()?;
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("book/bantumi.tsv");
    Ok(fs::write(path, author.book.to_tsv())?)
}

impl Author {
    fn add_openings(&mut self) -> Result<(), SearchError> {
        let mut plies = vec![self.hard_ones(vec![Board::START])?];
        for ply in 0..OPENING_PLIES {
            let next = plies[ply].iter().flat_map(|&board| moves(board)).map(|next| next.board);
            plies.push(self.hard_ones(next.collect())?);
        }
        // The last ply first, since it leaves little of the earlier ones to prove.
        plies.iter().rev().try_for_each(|boards| self.add(boards))
    }

    fn add_own_games(&mut self) -> Result<(), SearchError> {
        let mut turns = [vec![Board::START], replies(Board::START)].concat();
        while !turns.is_empty() {
            let hard = self.hard_ones(turns.clone())?;
            self.add(&hard)?;
            let own_move = |&board: &Board| Some(play(board, self.book.solution(board)?.action));
            let next_turns = |next: Transition| match next.turn {
                Turn::Stays => vec![next.board],
                Turn::Passes => replies(next.board),
            };
            turns = turns.iter().filter_map(own_move).flat_map(next_turns).collect();
        }
        Ok(())
    }

    /// Those of `boards` that are hard, and new.
    fn hard_ones(&mut self, mut boards: Vec<Board>) -> Result<Vec<Board>, SearchError> {
        boards.retain(|&board| moves(board).count() > 0 && self.tried.insert(index::number(board)));
        let if_hard = |&board: &Board| {
            let trial = Solver::new(self.table.clone(), 16 << 20)?.with_node_limit(HARD_NODES);
            Ok(trial.solve(board, &Unwatched)?.is_none().then_some(board))
        };
        boards.par_iter().with_max_len(1).filter_map(|board| if_hard(board).transpose()).collect()
    }

    fn add(&mut self, boards: &[Board]) -> Result<(), SearchError> {
        let solve = |&board: &Board| self.solver.solve(board, &Unwatched);
        let solutions =
            boards.par_iter().with_max_len(1).map(solve).collect::<Result<Vec<_>, _>>()?;
        for (&board, solution) in boards.iter().zip(solutions) {
            self.book.insert(board, solution.expect("nothing stops it"));
        }
        eprintln!("{} of {} positions are in the book", self.book.boards().len(), self.tried.len());
        Ok(())
    }
}

fn play(board: Board, action: Action) -> Transition {
    board.play_unchecked(Rules::Bantumi, action)
}

fn moves(board: Board) -> impl Iterator<Item = Transition> {
    board.legal_actions(Rules::Bantumi).into_iter().map(move |action| play(board, action))
}

/// Every board at which the mover can hand over the turn.
fn replies(board: Board) -> Vec<Board> {
    let after = |next: Transition| {
        if next.turn == Turn::Stays { replies(next.board) } else { vec![next.board] }
    };
    moves(board).flat_map(after).collect()
}
