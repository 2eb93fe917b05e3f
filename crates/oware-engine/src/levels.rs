//! Opponents for people. `docs/playing.md` and `docs/uci.md` have their ratings.

/// The levels of the page and the terminal, weakest first: each one's name and spec. None keeps
/// its tree, since the page can't.
pub const LEVELS: [(&str, &str); 6] = [
    ("beginner", "net:sims=0,variety=1"),
    ("easy", "net:sims=0,variety=0.3"),
    ("medium", "net:sims=0,variety=0.16"),
    ("hard", "net:sims=14,variety=0.05,reuse=false"),
    ("expert", "net:sims=250,variety=0.03,reuse=false"),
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

/// What a GUI's depth stands for. Past the table, the simulations double with every two plies.
pub fn at_depth(depth: u32) -> Level {
    let listed = (depth as usize).clamp(1, DEPTHS.len());
    let ((simulations, variety), beyond) =
        (DEPTHS[listed - 1], depth.saturating_sub(listed as u32));
    let growth = 2f64.powf(f64::from(beyond) / 2.0);
    Level { simulations: (simulations as f64 * growth) as u64, variety: variety / growth as f32 }
}
