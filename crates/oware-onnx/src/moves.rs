//! All six moves of any boards, as a graph. A board is its twelve pits, the mover's first.

use oware_core::{PITS, Rules, SEEDS};

use crate::graph::Tensor;

const COUNTS: usize = SEEDS as usize + 1;

/// What sowing some seeds from a pit does, whatever else is on the board.
pub struct Sowing {
    pub seeds: usize,
    /// The change in each pit.
    gains: [f32; 2 * PITS],
    /// The pit of the last seed, unless there is none or it goes to the store.
    pub last: Option<usize>,
}

impl Sowing {
    fn new(rules: Rules, origin: usize, seeds: usize) -> Self {
        let mut circuit = Vec::from_iter((0..2 * PITS).map(Some));
        if rules == Rules::Bantumi {
            circuit.insert(PITS, None);
        }
        let onwards = circuit.into_iter().cycle().skip(origin + 1);
        let mut sowing = Self { seeds, gains: [0.0; _], last: None };
        sowing.gains[origin] -= seeds as f32;
        for place in onwards.filter(|&to| rules == Rules::Bantumi || to != Some(origin)).take(seeds)
        {
            sowing.last = place;
            place.into_iter().for_each(|pit| sowing.gains[pit] += 1.0);
        }
        sowing
    }
}

/// For each pit of `rows`, which is (..., 6), the `width` figures that `read` finds in its sowing.
pub fn for_each_sowing(
    rows: Tensor<'_>,
    rules: Rules,
    width: usize,
    read: impl Fn(&Sowing, usize) -> f32,
) -> Tensor<'_> {
    let sowings = (0..PITS * COUNTS).map(|row| Sowing::new(rules, row / COUNTS, row % COUNTS));
    let figures = sowings.flat_map(|sowing| Vec::from_iter((0..width).map(|at| read(&sowing, at))));
    let table = rows.graph.constant(&[PITS * COUNTS, width], figures);
    (rows + rows.graph.counts((0..PITS).map(|pit| pit * COUNTS))).look_up(table)
}

/// Boards as the other player sees them.
pub fn flipped(boards: Tensor) -> Tensor {
    boards.pick((PITS..2 * PITS).chain(0..PITS))
}

/// Each move of some boards, as (..., 6, 12). Whether it is legal plays no part.
pub struct Moves<'g> {
    /// The pits once it is sown.
    pub sown: Tensor<'g>,
    /// What it then captures from each.
    pub taken: Tensor<'g>,
}

impl<'g> Moves<'g> {
    /// `rules` is `Oware` or `Bantumi`.
    pub fn of(boards: Tensor<'g>, rules: Rules) -> Self {
        let row = boards.pick(0..PITS);
        let gains = for_each_sowing(row, rules, 2 * PITS, |sowing, pit| sowing.gains[pit]);
        let sown = boards.with_axis(-2) + gains;
        let taken = if rules == Rules::Bantumi {
            kalah_captures(row, sown)
        } else {
            oware_captures(row, sown)
        };
        Self { sown, taken }
    }
}

fn oware_captures<'g>(row: Tensor<'g>, sown: Tensor<'g>) -> Tensor<'g> {
    let is_reached = for_each_sowing(row, Rules::Oware, PITS, |sowing, pit| {
        (sowing.last >= Some(PITS + pit)).into()
    });
    let victims = sown.pick(PITS..2 * PITS);
    let is_unripe = (victims - 2.5).map("Abs").exceeds(1.0);
    let from_here_on = (0..PITS * PITS).map(|at| (at / PITS >= at % PITS).into());
    let stops = (is_reached * is_unripe).dot(row.graph.constant(&[PITS, PITS], from_here_on));
    let taken = victims * is_reached * stops.equals(0.0);
    (taken * 0.0).join(&[taken])
}

fn kalah_captures<'g>(row: Tensor<'g>, sown: Tensor<'g>) -> Tensor<'g> {
    let is_last =
        for_each_sowing(row, Rules::Bantumi, PITS, |sowing, pit| (sowing.last == Some(pit)).into());
    let facing = sown.pick((PITS..2 * PITS).rev());
    let captures = is_last * sown.pick(0..PITS).equals(1.0) * facing.exceeds(0.0);
    captures.join(&[(captures * facing).pick((0..PITS).rev())])
}
