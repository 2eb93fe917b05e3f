//! How a node trades the best move so far against trying others.

use serde::{Deserialize, Serialize};

/// The selection rule. A move scores its utility plus an exploration term, and unless a rule says
/// otherwise, the most visited move is played.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Exploration {
    /// AlphaZero's `c * prior * sqrt(N) / (1 + n)`.
    Puct {
        /// Higher values trust the prior for longer and search wider.
        c: f32,
        /// How much worse than its position an unvisited move is taken to be, from 0 to 2.
        first_play_reduction: f32,
        /// What a seed of the final margin adds to a move's value, from 0 to 0.25. It tells moves
        /// apart where the result is not in doubt.
        margin_utility: f32,
    },
    /// PUCT for strong play: it doubts the prior, and plays the move whose value has the best lower
    /// bound. Visits lag behind a search that has just changed its mind, and the bound does not.
    CautiousPuct {
        /// Higher values trust the prior for longer and search wider.
        c: f32,
        /// How much worse than its position an unvisited move is taken to be, from 0 to 2.
        first_play_reduction: f32,
        /// Added to every prior, so that a sure network cannot rule a move out.
        prior_floor: f32,
        /// The bound is `value - caution / sqrt(n)`.
        caution: f32,
    },
    /// UCB1's `c * sqrt(ln(N) / n)`, which ignores priors and tries every move once.
    Uct {
        /// Higher values search wider.
        c: f32,
    },
}

impl Exploration {
    /// What networks play with.
    pub const NETWORK: Self =
        Self::CautiousPuct { c: 0.8, first_play_reduction: 0.25, prior_floor: 0.03, caution: 0.5 };
    /// The textbook constant, for results from -1 to 1.
    pub const PLAYOUT: Self = Self::Uct { c: std::f32::consts::SQRT_2 };

    /// The value of an unvisited move in a position worth `value`.
    #[inline]
    pub(super) fn first_guess(self, value: f32) -> f32 {
        match self {
            Self::Puct { first_play_reduction, .. }
            | Self::CautiousPuct { first_play_reduction, .. } => value - first_play_reduction,
            Self::Uct { .. } => value,
        }
    }

    /// What a move is worth to the search.
    #[inline]
    pub(super) fn utility(self, value: f32, margin: f32) -> f32 {
        match self {
            Self::Puct { margin_utility, .. } => value + margin_utility * margin,
            Self::CautiousPuct { .. } | Self::Uct { .. } => value,
        }
    }

    /// The factor of the exploration term that all of a node's moves share.
    #[inline]
    pub(super) fn scale(self, total_visits: u32) -> f32 {
        match self {
            Self::Puct { c, .. } | Self::CautiousPuct { c, .. } => {
                c * (total_visits as f32 + 1.0).sqrt()
            }
            Self::Uct { c } => c * (total_visits.max(2) as f32).ln().sqrt(),
        }
    }

    /// The factor that belongs to one move.
    #[inline]
    pub(super) fn urge(self, prior: f32, visits: u32) -> f32 {
        match self {
            Self::Puct { .. } => prior / (visits as f32 + 1.0),
            Self::CautiousPuct { prior_floor, .. } => (prior + prior_floor) / (visits as f32 + 1.0),
            Self::Uct { .. } => 1.0 / (visits as f32).max(1e-6).sqrt(),
        }
    }

    /// A move's claim to be played once the search is over. An unvisited move has the least.
    pub(super) fn merit(self, value: f32, visits: u32) -> f32 {
        match self {
            _ if visits == 0 => f32::NEG_INFINITY,
            Self::CautiousPuct { caution, .. } => value - caution / (visits as f32).sqrt(),
            Self::Puct { .. } | Self::Uct { .. } => visits as f32,
        }
    }
}
