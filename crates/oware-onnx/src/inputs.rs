//! A network's [`Inputs`], worked out from the 14 counts inside its graph.

use oware_core::{PITS, Rules};
use oware_net::{features::Inputs, rows};

use crate::{
    graph::Tensor,
    moves::{Moves, flipped, for_each_sowing},
};

/// What the first layer takes for (N, 14) `counts`.
pub fn encode(inputs: Inputs, counts: Tensor) -> Tensor {
    let pits = || counts.pick(0..2 * PITS);
    let chosen = match inputs {
        Inputs::Plain => return counts,
        Inputs::Counts => counts,
        Inputs::Captures(rules) => pits().join(&captures(pits(), rules)),
        Inputs::Rows(rules) => {
            pits().join(&[&captures(pits(), rules)[..], &row_figures(pits())].concat())
        }
    };
    let (graph, sizes) = (counts.graph, || inputs.groups().iter().map(|group| group.flags));
    let chosen = chosen.max(0.0).min(graph.counts(sizes().map(|flags| flags - 1)));
    let groups = sizes().enumerate().flat_map(|(group, flags)| vec![group; flags]);
    chosen.pick(groups).equals(graph.counts(sizes().flat_map(|flags| 0..flags)))
}

/// The flag of each move, and each side's largest capture.
fn captures(pits: Tensor, rules: Rules) -> [Tensor; 3] {
    fn size(seeds: Tensor) -> Tensor {
        (seeds / 2.0).map("Floor").min(2.0)
    }
    let Moves { sown, taken } = Moves::of(pits, rules);
    let own = taken.sum();
    let largest = |boards| Moves::of(boards, rules).taken.sum().largest_along(-1);
    let passes =
        for_each_sowing(pits.pick(0..PITS), rules, 1, |sowing, _| sowing.last.is_some().into());
    let replies = largest(flipped(sown - taken)) * passes.sum();
    let [best, threat] =
        [own.largest_along(-1), largest(flipped(pits))].map(|one| one.with_axis(-1));
    [size(own) * 3.0 + size(replies), best, threat]
}

/// The flags of version 3 that follow those.
fn row_figures(pits: Tensor) -> [Tensor; 6] {
    let both = pits.reshaped(&[2, PITS as i64]);
    let ends_in = |is_lap: bool| {
        let ends = for_each_sowing(both, Rules::Oware, PITS, |sowing, pit| {
            (sowing.last == Some(PITS + pit) && (sowing.seeds >= 2 * PITS) == is_lap).into()
        });
        ends.largest_along(-2).reshaped(&[2 * PITS as i64])
    };
    let landings = flipped(ends_in(false) + ends_in(true) * 2.0);
    let spare = spare_moves(both);
    [
        (landings * 3.0 + pits - 2.0) * landings.exceeds(0.0) * pits.is_below(3.0),
        both.sum(),
        (pits.sum() / 2.0).map("Floor").with_axis(-1),
        spare,
        spare.pick([0]) - spare.pick([1]) + 10.0,
        (both + pits.graph.counts(0..PITS)).largest_along(-1) - 8.0,
    ]
}

/// [`rows::spare_moves`], as a table. A pit counts only up to the seeds that take it out of its row.
fn spare_moves(both: Tensor) -> Tensor {
    let sizes: [usize; PITS] = std::array::from_fn(|pit| PITS + 1 - pit);
    let strides: [usize; PITS] = std::array::from_fn(|pit| sizes[..pit].iter().product());
    let row = |place: usize| {
        (0..PITS).map(|pit| ((place / strides[pit] % sizes[pit]) as u64) << (8 * pit)).sum()
    };
    let (graph, places) = (both.graph, 0..sizes.iter().product());
    let table = graph.counts(places.map(|place| rows::spare_moves(row(place)).into()));
    (both.min(graph.counts(sizes.map(|size| size - 1))) * graph.counts(strides))
        .sum()
        .look_up(table)
}
