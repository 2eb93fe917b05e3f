//! How a search trades the best move so far against trying others.

use oware_core::Rules;

/// A search's constants.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GraphStyle {
    /// Whether it follows the evaluator's policy, by PUCT. Otherwise it uses UCB1.
    pub(super) has_priors: bool,
    /// Higher values search wider.
    pub(super) c: f32,
    /// First-play urgency: how much worse than its position an unvisited move is taken to be.
    pub(super) fpu_reduction: f32,
    /// What a seed of the final margin adds to a move's value.
    pub(super) margin_utility: f32,
    /// How quickly a move that is clearly worse than its position stops counting towards that.
    pub(super) pruning: f32,
    /// The move played has the best lower confidence bound, `utility - lcb_width / sqrt(visits)`.
    /// Visits lag behind a search that has just changed its mind, and that bound does not.
    pub(super) lcb_width: f32,
}

impl GraphStyle {
    /// For random playouts: the textbook constant, for results from -1 to 1.
    pub const PLAYOUT: Self = Self {
        has_priors: false,
        c: std::f32::consts::SQRT_2,
        fpu_reduction: 0.0,
        margin_utility: 0.0,
        pruning: 0.0,
        lcb_width: 3.0,
    };

    /// For a network. Under `bantumi` the margin is the score, and counts for more.
    pub fn network(rules: Rules) -> Self {
        let (c, margin_utility) = if rules == Rules::Bantumi { (1.0, 0.07) } else { (0.8, 0.01) };
        Self {
            has_priors: true,
            c,
            fpu_reduction: 0.3,
            margin_utility,
            pruning: 2.0,
            lcb_width: 1.0,
        }
    }
}

/// The priors of a node: its policy, flattened so that a network that is sure can't rule a move out.
#[inline]
pub fn flattened(policy: [f32; 6]) -> [f32; 6] {
    const FLOOR: f32 = 0.03;
    /// The share of the policy that gives way to its square root.
    const FLATNESS: f32 = 0.6;
    let roots = policy.map(f32::sqrt);
    let scale = FLATNESS / roots.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    std::array::from_fn(|at| FLOOR + (1.0 - FLATNESS) * policy[at] + scale * roots[at])
}
