//! The training loss.

use burn::tensor::{Tensor, activation::log_softmax};
use oware_net::{HEADS, MARGIN_HEAD, MARGIN_SCALE, VALUE_HEAD};
use oware_run::Losses;
use oware_selfplay::Sample;

use super::{
    Objective,
    model::{matrix, values},
};

/// Added to the logit of an illegal move. Finite, so that a target of zero cancels it.
const MASKED: f32 = -1e9;

/// [`Losses`] that are still on the device.
pub struct PendingLosses(Tensor<1>);

impl PendingLosses {
    pub fn read(self) -> Losses {
        let (parts, mut losses) = (values(self.0), Losses::default());
        [losses.policy_loss, losses.value_loss, losses.margin_loss, losses.entropy] =
            std::array::from_fn(|index| parts[index]);
        losses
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

    // The cross-entropy of sigmoid(2x), which is (1 + tanh x) / 2, in a form that can't overflow.
    let logit = head(VALUE_HEAD, MARGIN_HEAD);
    let size = logit.clone().abs();
    let value = ((size.clone() * -2.0).exp().log1p() + size
        - logit * target(|sample| sample.value().0))
    .mean();

    let margin = (head(MARGIN_HEAD, HEADS) - target(|sample| sample.margin().0 / MARGIN_SCALE))
        .square()
        .mean();

    let log_policy = log_policy.inner();
    let entropy = (log_policy.clone().exp() * log_policy).sum() / -(batch.len() as f64);
    let mut parts = Vec::from([&policy, &value, &margin].map(|part| part.clone().inner()));
    parts.push(entropy);
    (policy + value * weights.value + margin * weights.margin, PendingLosses(Tensor::cat(parts, 0)))
}
