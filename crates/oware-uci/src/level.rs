//! What a GUI's depth stands for in a Monte Carlo search, which has none. `docs/guides/uci.md` has the ratings.

use oware_search::Budget;

/// From depth 1, the simulations and the variety.
const DEPTHS: [(u64, f32); 16] = [
    (0, 2.0),
    (0, 1.1),
    (0, 0.5),
    (0, 0.33),
    (0, 0.28),
    (0, 0.23),
    (0, 0.16),
    (0, 0.08),
    (0, 0.03),
    (3, 0.05),
    (5, 0.05),
    (8, 0.05),
    (12, 0.05),
    (17, 0.05),
    (24, 0.04),
    (34, 0.03),
];

/// How well a Monte Carlo search is to play.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    /// Its limits, with simulations in place of the depth.
    pub budget: Budget,
    /// The least variety that it plays with.
    pub variety: f32,
}

impl Level {
    /// That of a `go` with a depth. Past the table, the simulations double with every two plies.
    pub fn of(budget: Budget) -> Option<Self> {
        let depth = budget.depth?.max(1) as usize;
        let listed = depth.min(DEPTHS.len());
        let (simulations, variety) = DEPTHS[listed - 1];
        let growth = 2f64.powf((depth - listed) as f64 / 2.0);
        let nodes = ((simulations as f64 * growth) as u64).min(budget.nodes.unwrap_or(u64::MAX));
        let budget = Budget { depth: None, nodes: Some(nodes), ..budget };
        Some(Self { budget, variety: variety / growth as f32 })
    }
}
