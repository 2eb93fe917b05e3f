//! Learning from samples: burn's autodiff and AdamW.

mod adam;
mod dense;
mod inference;
mod inputs;
mod layers;
mod loss;
mod model;
mod row;
mod sharded;
mod tile;
mod trial;

use adam::Adam;
use dense::Dense;
pub use inference::DenseModel;
pub use loss::PendingLosses;
use oware_core::Rules;
use oware_host::Ledger;
use oware_net::{Architecture, Layer, Weights, features::Inputs};
use oware_run::{Config, Losses, store::LearnerState};
use oware_selfplay::Sample;
use sharded::Sharded;
pub use trial::trial_samples;

use crate::Device;

/// The most samples that one thread takes through the network. It is fixed, so that sums come in
/// the same order at any thread count.
const SHARD: usize = 128;

/// A network and its optimiser.
#[derive(Clone)]
pub struct Learner {
    model: Backend,
    objective: Objective,
    weight_decay: f32,
    steps: u64,
}

/// Both take the same steps, to within rounding, and save the same state.
#[derive(Clone)]
enum Backend {
    Sharded(Sharded),
    Dense(Box<Dense>),
}

/// The function to minimise. The numbers are the weights of its terms, beside the policy's 1.
#[derive(Clone)]
struct Objective {
    architecture: Architecture,
    rules: Rules,
    value: f64,
    margin: f64,
    sparsity: f64,
}

impl Objective {
    fn inputs(&self) -> Inputs {
        self.architecture.inputs(self.rules)
    }
}

impl Learner {
    /// A learner that starts from `weights`.
    pub fn new(weights: &Weights, config: &Config, device: &Device) -> Self {
        let parameters = inputs::widen(weights);
        let zeros = |layer: &Layer| Layer {
            weight: vec![0.0; layer.weight.len()],
            bias: vec![0.0; layer.bias.len()],
        };
        let zeros: Vec<Layer> = parameters.iter().map(zeros).collect();
        let state = LearnerState {
            architecture: weights.architecture().clone(),
            layers: [parameters, zeros.clone(), zeros],
            steps: 0,
        };
        Self::restore(&state, config, device)
    }

    pub(crate) fn restore(state: &LearnerState, config: &Config, device: &Device) -> Self {
        let layers = state.layers.each_ref().map(Vec::as_slice);
        let inputs = state.architecture.inputs(config.rules);
        Self {
            model: if device.is_cpu() {
                Backend::Sharded(Sharded::new(layers, inputs))
            } else {
                Backend::Dense(Dense::new(layers, inputs, device).into())
            },
            objective: Objective {
                architecture: state.architecture.clone(),
                rules: config.rules,
                value: config.learner.value_weight,
                margin: config.learner.margin_weight,
                sparsity: config.learner.sparsity,
            },
            weight_decay: config.learner.weight_decay as f32,
            steps: state.steps,
        }
    }

    /// This learner as a GPU runs it, through burn's dense layers, on any `device`.
    pub fn dense(&self, device: &Device) -> Self {
        let (layers, inputs) = (self.state().layers, self.objective.inputs());
        let model =
            Backend::Dense(Dense::new(layers.each_ref().map(Vec::as_slice), inputs, device).into());
        Self { model, objective: self.objective.clone(), ..*self }
    }

    pub(crate) fn state(&self) -> LearnerState {
        LearnerState {
            architecture: self.objective.architecture.clone(),
            layers: [0, 1, 2].map(|part| self.export(part)),
            steps: self.steps,
        }
    }

    /// The current weights.
    pub fn weights(&self) -> Weights {
        let Objective { architecture, rules, .. } = &self.objective;
        Weights::new(
            architecture.clone(),
            *rules,
            inputs::fold(self.objective.inputs(), self.export(0)),
        )
        .expect("training keeps the shapes")
    }

    /// The current network, for batches of boards on the learner's `device`.
    pub fn batched(&self, device: &Device) -> DenseModel {
        match &self.model {
            Backend::Sharded(_) => DenseModel::new(&self.weights(), device),
            Backend::Dense(model) => {
                let architecture = self.objective.architecture.clone();
                DenseModel::from_tensors(
                    architecture,
                    model.encoder.clone(),
                    model.folded(),
                    device,
                )
            }
        }
    }

    /// The parameters (0) or one of their moments.
    fn export(&self, part: usize) -> Vec<Layer> {
        match &self.model {
            Backend::Sharded(model) => model.export(part),
            Backend::Dense(model) => model.export(part),
        }
    }

    /// The steps taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Takes one step on a batch of one or more samples, and returns the losses before it.
    ///
    /// On the CPU it needs every thread of the current rayon pool, and waits for any that is busy.
    pub fn step(&mut self, batch: &[Sample], learning_rate: f64) -> Losses {
        self.timed_step(batch, learning_rate, &mut Ledger::open()).read()
    }

    pub(crate) fn timed_step(
        &mut self,
        batch: &[Sample],
        learning_rate: f64,
        ledger: &mut Ledger,
    ) -> PendingLosses {
        let adam = Adam { steps: self.steps, learning_rate, weight_decay: self.weight_decay };
        self.steps += 1;
        match &mut self.model {
            Backend::Sharded(model) => {
                PendingLosses::Ready(model.step(batch, &self.objective, adam, ledger))
            }
            Backend::Dense(model) => model.step(batch, &self.objective, adam),
        }
    }
}

#[cfg(test)]
mod tests;
