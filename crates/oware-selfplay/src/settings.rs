//! How games are played, and the limits on that.

use oware_core::Rules;
use oware_search::Exploration;
use serde::{Deserialize, Serialize};

/// How self-play games are played. `configs/quick.toml` explains what each setting trades.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The rule set.
    pub rules: Rules,
    /// The simulations behind each move, counting those kept from the move before.
    pub simulations: u64,
    /// The tree's selection rule.
    pub exploration: Exploration,
    /// The concentration of the Dirichlet noise at the root.
    pub noise_alpha: f32,
    /// The noise's share of the root's priors.
    pub noise_share: f32,
    /// The temperature of the first `temperature_plies` moves. Later ones are the search's best.
    pub temperature: f32,
    /// See `temperature`.
    pub temperature_plies: u32,
    /// A game opens with up to this many random moves, which give no samples.
    pub opening_plies: u32,
    /// Where a game is cut off. Its targets then rest on the last search.
    pub ply_limit: u32,
    /// The policy target is the softmax of the moves' utilities at this temperature.
    pub policy_temperature: f32,
    /// The weight of what came later against a position's own search, in its value target.
    pub lambda: f32,
}

/// The trainer's defaults, half way through a run.
impl Default for Settings {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            simulations: 30,
            exploration: Exploration::Puct {
                c: 0.8,
                first_play_reduction: 0.15,
                margin_utility: 0.04,
            },
            noise_alpha: 1.0,
            noise_share: 0.1,
            temperature: 1.0,
            temperature_plies: 10,
            opening_plies: 8,
            ply_limit: 400,
            policy_temperature: 0.05,
            lambda: 0.86,
        }
    }
}

/// The least and the greatest value of each number, by its name in a config.
const RANGES: [(&str, f64, f64); 14] = [
    ("games", 1.0, 1e6),
    ("concurrent_games", 1.0, 1e6),
    ("simulations", 1.0, 1e6),
    ("c_puct", 0.01, 100.0),
    ("first_play_reduction", 0.0, 2.0),
    ("margin_utility", 0.0, 0.25),
    ("noise_alpha", 0.01, 100.0),
    ("noise_share", 0.0, 1.0),
    ("temperature", 0.0, 100.0),
    ("temperature_plies", 0.0, 1e6),
    ("opening_plies", 0.0, 40.0),
    ("ply_limit", 1.0, 1e6),
    ("policy_temperature", 0.001, 10.0),
    ("lambda", 0.0, 1.0),
];

impl Settings {
    /// The least and the greatest value of the number that a config's `selfplay` section calls `name`.
    #[doc(hidden)]
    pub fn range(name: &str) -> Option<(f64, f64)> {
        RANGES.iter().find(|range| range.0 == name).map(|&(_, min, max)| (min, max))
    }
}
