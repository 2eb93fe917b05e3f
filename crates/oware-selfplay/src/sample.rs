//! One position with its training targets.

use bytemuck::{Pod, Zeroable};
use oware_core::{ActionSet, Board, Evaluation, ForMover, Observation};
use serde::{Deserialize, Serialize};

const POLICY_STEPS: f32 = u16::MAX as f32;
const VALUE_STEPS: f32 = i16::MAX as f32;
const MARGIN_STEPS: f32 = 256.0;

/// A position and what the network should say about it, in 32 bytes.
///
/// Numbers are held as little-endian bytes, so that a slice of samples is also their file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct Sample {
    observation: Observation,
    legal: u8,
    reserved: u8,
    policy: [[u8; 2]; 6],
    value: [u8; 2],
    margin: [u8; 2],
}

impl Sample {
    /// Rounds the targets to fixed point.
    pub fn new(
        board: Board,
        legal: ActionSet,
        policy: [f32; 6],
        value: ForMover<f32>,
        margin: ForMover<f32>,
    ) -> Self {
        Self {
            observation: board.observation(),
            legal: legal.bits(),
            reserved: 0,
            policy: policy.map(|share| ((share * POLICY_STEPS + 0.5) as u16).to_le_bytes()),
            value: ((value.0 * VALUE_STEPS).round() as i16).to_le_bytes(),
            margin: ((margin.0 * MARGIN_STEPS).round() as i16).to_le_bytes(),
        }
    }

    /// The board as the mover saw it.
    #[inline]
    pub fn observation(&self) -> &Observation {
        &self.observation
    }

    /// The legal actions.
    #[inline]
    pub fn legal(&self) -> ActionSet {
        ActionSet::from_bits(self.legal)
    }

    /// The policy target: a probability for each action.
    #[inline]
    pub fn policy(&self) -> [f32; 6] {
        self.policy.map(|share| f32::from(u16::from_le_bytes(share)) / POLICY_STEPS)
    }

    /// The value target, from -1 to 1.
    #[inline]
    pub fn value(&self) -> ForMover<f32> {
        ForMover(f32::from(i16::from_le_bytes(self.value)) / VALUE_STEPS)
    }

    /// The cross-entropy of `found` against the policy target, plus that against the chance of winning.
    pub fn cross_entropy(&self, found: &Evaluation) -> f32 {
        let chances = |value: ForMover<f32>| [(1.0 + value.0) / 2.0, (1.0 - value.0) / 2.0];
        let targets = self.policy().into_iter().chain(chances(self.value()));
        let found = found.policy.into_iter().chain(chances(found.value));
        targets.zip(found).map(|(target, found)| -target * found.max(f32::EPSILON).ln()).sum()
    }

    /// The margin target, in seeds.
    #[inline]
    pub fn margin(&self) -> ForMover<f32> {
        ForMover(f32::from(i16::from_le_bytes(self.margin)) / MARGIN_STEPS)
    }
}
