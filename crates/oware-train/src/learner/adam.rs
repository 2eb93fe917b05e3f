//! AdamW: burn's for tensors, and the same arithmetic in one pass for the first layer's plain rows.

use burn::{
    optim::{AdamWConfig, AdamWState, AdaptiveMomentumState, Optimizer},
    tensor::Tensor,
};

/// Less momentum than is usual, because the targets move as the network learns.
const BETA_1: f32 = 0.75;
const BETA_2: f32 = 0.99;
const EPSILON: f32 = 1e-8;

/// Some parameters, and then Adam's first and second moments for them.
pub type WithMoments<T> = [T; 3];

/// The settings of one step.
#[derive(Clone, Copy)]
pub struct Adam {
    /// The steps taken before this one.
    pub steps: u64,
    pub learning_rate: f64,
    pub weight_decay: f32,
}

impl Adam {
    /// Takes the step on a tensor.
    pub fn step_tensor(self, trained: &mut WithMoments<Tensor<2>>, gradient: Tensor<2>) {
        let config =
            AdamWConfig::new().with_beta_1(BETA_1).with_beta_2(BETA_2).with_epsilon(EPSILON);
        let optimiser = config.with_weight_decay(self.weight_decay).build();
        let [parameters, first, second] = trained.clone();
        let momentum = AdaptiveMomentumState::new(self.earlier_steps() as usize, first, second);
        let (parameters, state) =
            optimiser.step(self.learning_rate, parameters, gradient, Some(AdamWState { momentum }));
        let momentum = state.expect("AdamW always returns its state").momentum;
        *trained = [parameters, momentum.moment_1, momentum.moment_2];
    }

    /// Takes the step on plain numbers. burn's makes a dozen passes over them, and seven copies.
    #[inline(always)]
    pub fn step_slice(
        self,
        [parameters, first, second]: WithMoments<&mut [f32]>,
        gradient: &[f32],
    ) {
        let (rate, time) = (self.learning_rate as f32, self.earlier_steps() + 1);
        let (kept, stride) = (1.0 - rate * self.weight_decay, rate / (1.0 - BETA_1.powi(time)));
        let correction = 1.0 / (1.0 - BETA_2.powi(time));
        let moments = first.iter_mut().zip(second);
        for ((parameter, (first, second)), gradient) in
            parameters.iter_mut().zip(moments).zip(gradient)
        {
            *first = BETA_1 * *first + (1.0 - BETA_1) * gradient;
            *second = BETA_2 * *second + (1.0 - BETA_2) * gradient * gradient;
            *parameter =
                kept * *parameter - stride * *first / ((correction * *second).sqrt() + EPSILON);
        }
    }

    /// Capped where the corrections for the moments' start at zero have long since reached one.
    fn earlier_steps(self) -> i32 {
        self.steps.min(5000) as i32
    }
}
