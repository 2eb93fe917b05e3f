//! The training loss.

use std::array::from_fn;

use burn::tensor::{Tensor, activation::log_softmax};
use oware_net::{HEADS, MARGIN_HEAD, MARGIN_SCALE, Spread, VALUE_HEAD};
use oware_run::Losses;
use oware_selfplay::Sample;

use super::{
    Objective,
    model::{matrix, values},
};

/// Added to the logit of an illegal move. Finite, so that a target of zero cancels it.
const MASKED: f32 = -1e9;

/// A step's [`Losses`].
pub enum PendingLosses {
    Ready(Losses),
    OnDevice(Box<Tensor<1>>),
}

impl PendingLosses {
    /// Waits for the device, if they are there.
    pub fn read(self) -> Losses {
        let parts = match self {
            Self::Ready(losses) => return losses,
            Self::OnDevice(parts) => values(*parts),
        };
        Losses {
            policy_loss: parts[0],
            value_loss: parts[1],
            margin_loss: parts[2],
            entropy: parts[3],
        }
    }
}

/// The loss to minimise for the network's raw `outputs` on `batch`, and its parts.
pub fn loss(
    outputs: Tensor<2>,
    batch: &[Sample],
    weights: &Objective,
) -> (Tensor<1>, PendingLosses) {
    let device = outputs.device().without_autodiff();
    let target =
        |row: fn(&Sample) -> f32| matrix(batch.iter().map(row).collect(), 1, &device).autodiff();
    let by_action = |row: fn(&Sample) -> [f32; 6]| {
        matrix(batch.iter().flat_map(row).collect(), 6, &device).autodiff()
    };
    let head = |from: usize, to: usize| outputs.clone().narrow(1, from, to - from);

    let mask =
        by_action(|sample| sample.legal().mask().map(|legal| if legal { 0.0 } else { MASKED }));
    let log_policy = log_softmax(head(0, VALUE_HEAD) + mask, 1);
    let policy = (log_policy.clone() * by_action(Sample::policy)).sum() / -(batch.len() as f64);

    let (mut logit, mut margin) = (head(VALUE_HEAD, MARGIN_HEAD), head(MARGIN_HEAD, HEADS));
    if weights.architecture.has_spread() {
        margin = margin + target(|sample| Spread::lead(sample.observation()));
        logit = logit.clamp_max(Spread::SHARPEST).exp() * Spread::BASE_SLOPE * margin.clone();
    }

    // The cross-entropy of sigmoid(2x), which is (1 + tanh x) / 2, in a form that can't overflow.
    let size = logit.clone().abs();
    let value = ((size.clone() * -2.0).exp().log1p() + size
        - logit * target(|sample| sample.value().0))
    .mean();

    let margin = (margin - target(|sample| sample.margin().0 / MARGIN_SCALE)).square().mean();

    let log_policy = log_policy.inner();
    let entropy = (log_policy.clone().exp() * log_policy).sum() / -(batch.len() as f64);
    let mut parts = Vec::from([&policy, &value, &margin].map(|part| part.clone().inner()));
    parts.push(entropy);
    (
        policy + value * weights.value + margin * weights.margin,
        PendingLosses::OnDevice(Tensor::cat(parts, 0).into()),
    )
}

/// Turns each sample's raw outputs into the gradient of [`loss`] for them, in one pass where burn makes
/// a hundred. The samples are part of a batch of `batch_size`, and their share of its losses is returned.
pub fn differentiate(
    outputs: &mut [[f32; HEADS]],
    samples: &[Sample],
    batch_size: usize,
    weights: &Objective,
) -> Losses {
    let (share, mut losses) = (1.0 / batch_size as f32, Losses::default());
    for (heads, sample) in outputs.iter_mut().zip(samples) {
        let is_sharpest = heads[VALUE_HEAD] > Spread::SHARPEST;
        let has_spread = weights.architecture.has_spread();
        let spread = has_spread.then(|| Spread::settle(heads, sample.observation()));

        let (legal, target) = (sample.legal().mask(), sample.policy());
        let logits: [f32; 6] = from_fn(|index| if legal[index] { heads[index] } else { MASKED });
        let peak = logits.into_iter().fold(f32::MIN, f32::max);
        let odds = logits.map(|logit| (logit - peak).max(-60.0).exp());
        let total: f32 = odds.iter().sum();
        let (offset, targeted) = (peak + total.ln(), target.iter().sum::<f32>());
        for index in 0..6 {
            let chance = if legal[index] { odds[index] / total } else { 0.0 };
            losses.policy_loss -= share * target[index] * (logits[index] - offset);
            losses.entropy -= share * chance * (logits[index] - offset);
            heads[index] = share * (targeted * chance - target[index]);
        }

        let (logit, target) = (heads[VALUE_HEAD], sample.value().0);
        let tail = (-2.0 * logit.abs()).exp();
        losses.value_loss += share * ((1.0 + tail).ln() + logit.abs() - logit * target);
        let value = ((1.0 - tail) / (1.0 + tail)).copysign(logit);
        heads[VALUE_HEAD] = share * weights.value as f32 * (value - target);

        let error = heads[MARGIN_HEAD] - sample.margin().0 / MARGIN_SCALE;
        losses.margin_loss += share * error * error;
        heads[MARGIN_HEAD] = share * weights.margin as f32 * 2.0 * error;

        if let Some(spread) = spread {
            heads[MARGIN_HEAD] += heads[VALUE_HEAD] * spread.slope;
            heads[VALUE_HEAD] *= if is_sharpest { 0.0 } else { logit };
        }
    }
    losses
}

/// The losses of a batch, from the shares of its parts.
pub fn total(shares: impl Iterator<Item = Losses>) -> Losses {
    shares.fold(Losses::default(), |mut total, share| {
        total.policy_loss += share.policy_loss;
        total.value_loss += share.value_loss;
        total.margin_loss += share.margin_loss;
        total.entropy += share.entropy;
        total
    })
}
