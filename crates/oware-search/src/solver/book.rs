//! The answers for the early positions that take longest to solve.

use std::{collections::HashMap, fmt::Write};

use oware_core::{Action, Board, ForMover, Move, Position, Side};
use oware_endgame::index;

use super::{Solution, margin_of, share_of};

/// Solved boards, whatever their stores hold.
#[derive(Clone, Debug)]
pub struct Book {
    /// The mover's share and a best action, by the board's number.
    entries: HashMap<u64, (u8, Action)>,
    fewest_seeds: u8,
}

impl Default for Book {
    fn default() -> Self {
        Self { entries: HashMap::new(), fewest_seeds: u8::MAX }
    }
}

impl Book {
    /// The one that is built in. `cargo run --release -p oware-search --example make_book` makes it.
    pub fn shipped() -> Self {
        Self::parse(include_str!("../../book/bantumi.tsv")).expect("a test reads the book")
    }

    fn parse(text: &str) -> Option<Self> {
        let mut book = Self::default();
        for line in text.lines().skip(1) {
            let mut fields = line.split('\t');
            let position: Position = fields.next()?.parse().ok()?;
            let margin = ForMover(fields.next()?.parse().ok()?);
            let action = Move::from_letter(fields.next()?.parse().ok()?)?.action;
            book.insert(position.board(), Solution { margin, action, nodes: 0 });
        }
        Some(book)
    }

    /// Adds a board.
    pub fn insert(&mut self, board: Board, solution: Solution) {
        self.entries
            .insert(index::number(board), (share_of(board, solution.margin), solution.action));
        self.fewest_seeds = self.fewest_seeds.min(board.seeds_in_play());
    }

    /// Every board that it holds, with any seeds that are out of play in the opponent's store.
    pub fn boards(&self) -> Vec<Board> {
        let mut numbers = Vec::from_iter(self.entries.keys().copied());
        numbers.sort_unstable_by(|a, b| b.cmp(a));
        numbers.into_iter().filter_map(|number| index::board(&index::unrank(number), 0)).collect()
    }

    /// The answer for `board`, if it has one.
    pub fn solution(&self, board: Board) -> Option<Solution> {
        let (share, action) = self.get(board.seeds_in_play(), index::number(board))?;
        Some(Solution { margin: margin_of(board, share), action, nodes: 0 })
    }

    #[inline(always)]
    pub(super) fn get(&self, seeds: u8, number: u64) -> Option<(u8, Action)> {
        if seeds < self.fewest_seeds { None } else { self.entries.get(&number).copied() }
    }

    /// The text of its file.
    pub fn to_tsv(&self) -> String {
        let mut text = String::from("position\tmargin\tmove\n");
        for board in self.boards() {
            let Some(Solution { margin, action, .. }) = self.solution(board) else { continue };
            let (position, best) =
                (Position::new(board, Side::South), Move { side: Side::South, action });
            writeln!(text, "{position}\t{}\t{best}", margin.0).expect("a string takes any text");
        }
        text
    }
}
