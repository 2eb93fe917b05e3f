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

use adam::Adam;
use dense::Dense;
pub use inference::DenseModel;
use oware_host::Ledger;
use oware_net::{Architecture, Layer, Weights};
use oware_run::{Losses, store::LearnerState};
use oware_selfplay::Sample;
use sharded::Sharded;

use crate::{Config, Device};

/// The most samples that one thread takes through the network. It is fixed, so that sums come in
/// the same order at any thread count.
const SHARD: usize = 128;

/// A network and its optimiser.
#[derive(Clone)]
pub struct Learner {
    model: Model,
    objective: Objective,
    weight_decay: f32,
    steps: u64,
}

/// Both take the same steps, to within rounding, and save the same state.
#[derive(Clone)]
enum Model {
    Sharded(Sharded),
    Dense(Dense),
}

/// The function to minimise. The numbers are the weights of its terms, beside the policy's 1.
#[derive(Clone)]
struct Objective {
    architecture: Architecture,
    value: f64,
    margin: f64,
    sparsity: f64,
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
        Self {
            model: if device.is_cpu() {
                Model::Sharded(Sharded::new(layers, state.architecture.inputs()))
            } else {
                Model::Dense(Dense::new(layers, &device.burn))
            },
            objective: Objective {
                architecture: state.architecture.clone().under(config.rules()),
                value: config.learner().value_weight,
                margin: config.learner().margin_weight,
                sparsity: config.learner().sparsity,
            },
            weight_decay: config.learner().weight_decay as f32,
            steps: state.steps,
        }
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
        let architecture = &self.objective.architecture;
        Weights::new(architecture.clone(), inputs::fold(architecture.inputs(), self.export(0)))
            .expect("training keeps the shapes")
    }

    /// The parameters (0) or one of their moments.
    fn export(&self, part: usize) -> Vec<Layer> {
        match &self.model {
            Model::Sharded(model) => model.export(part),
            Model::Dense(model) => model.export(part),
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
        self.timed_step(batch, learning_rate, &mut Ledger::open())
    }

    pub(crate) fn timed_step(
        &mut self,
        batch: &[Sample],
        learning_rate: f64,
        ledger: &mut Ledger,
    ) -> Losses {
        let adam = Adam { steps: self.steps, learning_rate, weight_decay: self.weight_decay };
        self.steps += 1;
        match &mut self.model {
            Model::Sharded(model) => model.step(batch, &self.objective, adam, ledger),
            Model::Dense(model) => model.step(batch, &self.objective, adam),
        }
    }
}

#[cfg(test)]
mod tests;
