//! Opponents for people. `docs/playing.md` and `docs/uci.md` have their ratings.

/// The levels of the page and the terminal, weakest first: each one's name and spec.
pub const LEVELS: [(&str, &str); 6] = [
    ("beginner", "net:sims=0,variety=1.2"),
    ("easy", "net:sims=0,variety=0.4"),
    ("medium", "net:sims=0,variety=0.15"),
    ("hard", "net:sims=10,variety=0.1,reuse=false"),
    ("expert", "net:sims=200,variety=0.03,reuse=false"),
    ("master", "net:time=1s,variety=0.015,reuse=false"),
];

/// How well a Monte Carlo search is to play.
#[derive(Clone, Copy)]
pub struct Level {
    pub simulations: u64,
    pub variety: f32,
}

/// From depth 1, the simulations and the variety.
const DEPTHS: [(u64, f32); 16] = [
    (0, 2.0),
    (0, 1.2),
    (0, 0.7),
    (0, 0.4),
    (0, 0.25),
    (0, 0.17),
    (0, 0.12),
    (0, 0.05),
    (4, 0.05),
    (6, 0.05),
    (9, 0.05),
    (13, 0.05),
    (18, 0.05),
    (25, 0.04),
    (35, 0.03),
    (50, 0.03),
];

/// What a GUI's depth stands for. Past the table, the simulations double with every two plies.
pub fn at_depth(depth: u32) -> Level {
    let listed = (depth as usize).clamp(1, DEPTHS.len());
    let ((simulations, variety), beyond) =
        (DEPTHS[listed - 1], depth.saturating_sub(listed as u32));
    let growth = 2f64.powf(f64::from(beyond) / 2.0);
    Level { simulations: (simulations as f64 * growth) as u64, variety: variety / growth as f32 }
}
