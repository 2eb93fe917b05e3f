//! What each kind of move does to every row of the opponent.
//!
//! That hardly depends on the mover's other pits. So it is worked out once, by playing the move, and
//! then serves all of the mover's rows that have as many seeds.

use std::collections::BTreeMap;

use oware_core::{Action, Board, Rules, Turn};
use rayon::prelude::*;

use super::{
    Tracker,
    grid::{Grid, LANES, Tile},
    shuffle::{self, Piece},
};
use crate::{MAX_SEEDS, index};

/// The seeds that take a sowing past its own pit.
const LAP: usize = 12;
const KINDS: usize = 6 * (MAX_SEEDS as usize + 1) * 2;

/// Two moves of one kind sow the opponent's row alike, and capture alike.
#[inline(always)]
fn kind(rules: Rules, row: u64, action: Action) -> Option<usize> {
    let pit = |index: usize| (row >> (8 * index) & 0xff) as usize;
    let (from, seeds) = (action.index(), pit(action.index()));
    let number = |from, seeds, flag: bool| (seeds * 6 + from) * 2 + usize::from(flag);
    (seeds > 0).then(|| match rules {
        Rules::Bantumi => {
            let last = (from + seeds) % 13;
            number(from, seeds, last < 6 && pit(last) == 0)
        }
        _ if seeds < LAP => number(0, (from + seeds).saturating_sub(5), true),
        _ => number(from, seeds, false),
    })
}

/// One kind of move. Its masks have a bit for each row of the opponent.
#[derive(Default)]
pub struct Effect {
    /// Where it can be played, leaving out the moves that are legal only if no other is.
    pub legal: Vec<u64>,
    pub quiet: Option<Quiet>,
    pub captures: Vec<Captures>,
}

/// Where it captures nothing. The boards that it leads to are all in one line.
pub struct Quiet {
    /// One such row of the opponent.
    pub example: u64,
    pub lanes: Vec<u64>,
    /// Empty if the opponent's row stays as it is.
    pub pieces: Vec<Piece>,
}

/// Where it captures one number of seeds.
pub struct Captures {
    /// The row of the opponent that leads to the board with the lowest number.
    pub example: u64,
    /// The rank of each such row, and how much higher the number of its board is. That is the same
    /// for any row of the mover, since a board's number is a sum over its two rows.
    pub rows: Vec<(u32, u32)>,
}

/// For each number of seeds in the mover's row, the effect of each kind.
pub struct Moves {
    rules: Rules,
    effects: Vec<Vec<Option<Effect>>>,
    /// Likewise for each row of the mover and each action, the first cell of the line that it leads to.
    lines: Vec<Vec<[u32; 6]>>,
}

impl Moves {
    pub fn new(rules: Rules, grid: &Grid, tracker: Tracker) -> Option<Self> {
        let with = |own_seeds| {
            let mut examples = vec![None; KINDS];
            for (&row, action) in
                grid.rows(own_seeds).iter().flat_map(|row| Action::ALL.map(|action| (row, action)))
            {
                if let Some(kind) = kind(rules, row, action) {
                    examples[kind] = Some((row, action));
                }
            }
            let effect = |example: Option<_>| {
                example.map(|(row, action)| Effect::new(rules, grid, row, action))
            };
            let effects = Vec::from_iter(examples.into_iter().map(effect));
            let line = |own: u64, action| {
                let quiet = effects[kind(rules, own, action)?].as_ref()?.quiet.as_ref()?;
                let next = index::with_rows([own, quiet.example], grid.seeds)
                    .play_unchecked(rules, action);
                Some(grid.line(next.board.flipped().row_bytes()).start as u32)
            };
            let lines = grid
                .rows(own_seeds)
                .iter()
                .map(|&own| Action::ALL.map(|action| line(own, action).unwrap_or(0)));
            let lines = Vec::from_iter(lines);
            tracker.report(0).map(|()| (effects, lines))
        };
        let both: Vec<_> = (0..=grid.seeds).into_par_iter().map(with).collect::<Option<_>>()?;
        let (effects, lines) = both.into_iter().unzip();
        Some(Self { rules, effects, lines })
    }

    /// For each of the tile's own rows, the first cell of the line that each quiet action leads to.
    #[inline(always)]
    pub fn lines(&self, tile: &Tile) -> &[[u32; 6]] {
        &self.lines[usize::from(tile.own_seeds)][tile.first_rank..][..tile.own_rows.len()]
    }

    /// The effect of sowing a pit of one of the tile's own rows, unless it is empty.
    #[inline(always)]
    pub fn effect(&self, tile: &Tile, row: u64, action: Action) -> Option<&Effect> {
        self.effects[usize::from(tile.own_seeds)][kind(self.rules, row, action)?].as_ref()
    }
}

impl Effect {
    fn new(rules: Rules, grid: &Grid, own: u64, action: Action) -> Self {
        let others = grid.rows(grid.seeds - index::row_seeds(own));
        let none = || vec![0; others.len().div_ceil(LANES)];
        let (mut effect, mut captures) =
            (Self { legal: none(), ..Self::default() }, BTreeMap::new());
        for (rank, &other) in others.iter().enumerate() {
            let board = index::with_rows([own, other], grid.seeds);
            let (next, lane) = (board.play_unchecked(rules, action), 1 << (rank % LANES));
            let is_last_resort = rules == Rules::AwariOracle && next.board.row_seeds() == 0;
            if is_last_resort || !board.playable_actions(rules).contains(action) {
                continue;
            }
            effect.legal[rank / LANES] |= lane;
            if next.captured > 0 {
                let alike: &mut Vec<_> =
                    captures.entry((next.captured, next.turn == Turn::Stays)).or_default();
                alike.push((rank, next.board));
                continue;
            }
            let quiet = effect.quiet.get_or_insert_with(|| Quiet {
                example: other,
                lanes: none(),
                pieces: Vec::new(),
            });
            quiet.lanes[rank / LANES] |= lane;
            if next.board.row_bytes() != other {
                shuffle::connect(&mut quiet.pieces, index::row_rank(next.board.row_bytes()), rank);
            }
        }
        effect.captures.extend(captures.values().filter_map(|alike| Captures::new(others, alike)));
        effect
    }
}

impl Captures {
    /// From the ranks among `others` at which it captures, and the boards that follow.
    fn new(others: &[u64], outcomes: &[(usize, Board)]) -> Option<Self> {
        let numbers = outcomes.iter().map(|&(rank, board)| (index::number(board), rank));
        let (lowest, rank) = numbers.clone().min()?;
        let rows = numbers.map(|(number, rank)| (rank as u32, (number - lowest) as u32)).collect();
        Some(Self { example: others[rank], rows })
    }
}
