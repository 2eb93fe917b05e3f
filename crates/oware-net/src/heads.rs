//! What the outputs of a network's last layer mean.

use oware_core::{ActionSet, Evaluation, ForMover, Observation, PITS};

/// The outputs of the last layer: six policy logits, the value and the margin.
pub const HEADS: usize = 8;
/// The output whose `tanh` is the value.
pub const VALUE_HEAD: usize = 6;
/// The output that is the margin, in units of [`MARGIN_SCALE`].
pub const MARGIN_HEAD: usize = 7;
/// The seeds in one unit of the margin head.
pub const MARGIN_SCALE: f32 = 16.0;

/// From version 2 on, a network's idea of the final margin: a logistic distribution.
///
/// The network sees no stores. In place of the value and the margin, it outputs how sure it is, and the
/// seeds that the mover will still gain. So what it learns of some pits holds for every score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    /// The mean, in units of [`MARGIN_SCALE`].
    pub margin: f32,
    /// What each of those units adds to the value, before its `tanh`.
    pub slope: f32,
}

impl Spread {
    /// The sharpness beyond which more changes nothing: one seed then decides the game.
    pub const SHARPEST: f32 = 4.0;
    /// The slope at a sharpness of zero, which is about right for a new network.
    pub const BASE_SLOPE: f32 = 2.0;

    /// The mover's lead in the stores, in units of [`MARGIN_SCALE`].
    #[inline(always)]
    pub fn lead(observation: &Observation) -> f32 {
        (f32::from(observation[2 * PITS]) - f32::from(observation[2 * PITS + 1])) / MARGIN_SCALE
    }

    /// Reads the `outputs` for `observation`, and makes them the heads that version 1 has.
    #[inline(always)]
    pub fn settle(outputs: &mut [f32; HEADS], observation: &Observation) -> Self {
        let spread = Self {
            margin: outputs[MARGIN_HEAD] + Self::lead(observation),
            slope: Self::BASE_SLOPE * outputs[VALUE_HEAD].min(Self::SHARPEST).exp(),
        };
        (outputs[VALUE_HEAD], outputs[MARGIN_HEAD]) = (spread.slope * spread.margin, spread.margin);
        spread
    }
}

/// What a network's heads say. With no legal action the policy is all zero.
pub fn read_heads(heads: &[f32; HEADS], legal: ActionSet) -> Evaluation {
    let peak = legal.into_iter().map(|action| heads[action.index()]).fold(f32::MIN, f32::max);
    let mask = legal.mask();
    let odds: [f32; 6] =
        std::array::from_fn(|index| if mask[index] { (heads[index] - peak).exp() } else { 0.0 });
    let total = odds.iter().sum::<f32>().max(1.0);
    Evaluation {
        policy: odds.map(|odds| odds / total),
        value: ForMover(heads[VALUE_HEAD].tanh()),
        margin: ForMover(heads[MARGIN_HEAD] * MARGIN_SCALE),
    }
}
