//! Where a layer's boards lie in memory.
//!
//! The boards that share the opponent's row make a *line*, in the order of the mover's row, as they
//! do in the file. A line is padded to whole *cells* of 64 boards.

use std::ops::Range;

use oware_core::Board;

use crate::index::{self, row_rank, row_seeds};

/// The boards in a cell.
pub const LANES: usize = u64::BITS as usize;

/// A board's place: 64 times its cell, plus its lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot(pub usize);

impl Spot {
    pub fn cell(self) -> usize {
        self.0 / LANES
    }

    pub fn lane(self) -> usize {
        self.0 % LANES
    }
}

/// Up to 64 rows of the mover, with every row of the opponent. It is one cell of each of their lines.
#[derive(Clone, Copy)]
pub struct Tile<'a> {
    pub own_rows: &'a [u64],
    pub other_rows: &'a [u64],
    /// The seeds in each of the mover's rows.
    pub own_seeds: u8,
    /// The rank of the first of those.
    pub first_rank: usize,
    first_cell: usize,
    stride: usize,
}

impl Tile<'_> {
    /// The cell for the opponent's row of this rank.
    #[inline(always)]
    pub fn cell(&self, rank: usize) -> usize {
        self.first_cell + rank * self.stride
    }

    /// The words that hold a bit for each of the opponent's rows.
    pub fn words(&self) -> usize {
        self.other_rows.len().div_ceil(LANES)
    }

    pub fn boards(&self) -> u64 {
        (self.own_rows.len() * self.other_rows.len()) as u64
    }
}

pub struct Grid {
    pub seeds: u8,
    rows: Vec<u64>,
    /// The first cell for each number of seeds in the mover's row, and last the number of cells.
    starts: Vec<usize>,
}

impl Grid {
    pub fn new(seeds: u8) -> Self {
        let mut grid = Self { seeds, rows: index::rows(seeds), starts: vec![0] };
        for own in 0..=seeds {
            grid.starts.push(grid.cells() + grid.rows(seeds - own).len() * grid.line_cells(own));
        }
        grid
    }

    pub fn cells(&self) -> usize {
        self.starts[self.starts.len() - 1]
    }

    /// The rows that hold `seeds` seeds, by their rank.
    #[inline(always)]
    pub fn rows(&self, seeds: u8) -> &[u64] {
        &self.rows[index::rows_below(seeds)..index::rows_below(seeds + 1)]
    }

    #[inline(always)]
    fn line_cells(&self, own_seeds: u8) -> usize {
        self.rows(own_seeds).len().div_ceil(LANES)
    }

    /// The cells of all boards with this row for the opponent.
    #[inline(always)]
    pub fn line(&self, other_row: u64) -> Range<usize> {
        let own_seeds = self.seeds - row_seeds(other_row);
        let cells = self.line_cells(own_seeds);
        let start = self.starts[usize::from(own_seeds)] + row_rank(other_row) * cells;
        start..start + cells
    }

    #[inline(always)]
    pub fn spot(&self, board: Board) -> Spot {
        Spot(LANES * self.line(board.flipped().row_bytes()).start + row_rank(board.row_bytes()))
    }

    #[inline(always)]
    pub fn board(&self, spot: Spot) -> Board {
        let own_seeds = self.starts.partition_point(|&start| start <= spot.cell()) - 1;
        let offset = spot.0 - LANES * self.starts[own_seeds];
        let length = LANES * self.line_cells(own_seeds as u8);
        let own = self.rows(own_seeds as u8)[offset % length];
        let other = self.rows(self.seeds - own_seeds as u8)[offset / length];
        index::with_rows([own, other], self.seeds)
    }

    pub fn tiles(&self) -> Vec<Tile<'_>> {
        let with = |own_seeds: u8| {
            let cells = self.starts[usize::from(own_seeds)]..;
            cells.zip(self.rows(own_seeds).chunks(LANES)).map(move |(first_cell, own_rows)| Tile {
                own_rows,
                other_rows: self.rows(self.seeds - own_seeds),
                own_seeds,
                first_rank: LANES * (first_cell - self.starts[usize::from(own_seeds)]),
                first_cell,
                stride: self.line_cells(own_seeds),
            })
        };
        (0..=self.seeds).flat_map(with).collect()
    }

    /// The spots of the boards at these `places` of the file's layer, a line at a time.
    pub fn runs(&self, mut places: Range<usize>) -> Vec<Range<usize>> {
        let mut runs = Vec::new();
        while !places.is_empty() {
            let pits = index::unrank(index::first(self.seeds) + places.start as u64);
            let board = index::board(&pits, 0).expect("a layer has no more seeds than a game");
            let rest = self.rows(board.row_seeds()).len() - row_rank(board.row_bytes());
            let (Spot(start), length) = (self.spot(board), rest.min(places.len()));
            runs.push(start..start + length);
            places.start += length;
        }
        runs
    }
}
