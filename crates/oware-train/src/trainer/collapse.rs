//! Noticing a network that has stopped telling positions apart.

use oware_net::{MARGIN_SCALE, Spread, Weights};
use oware_run::Config;
use oware_selfplay::{Sample, Trajectory};

/// Values that all lie this close together are as good as one.
const FLAT: f32 = 1e-3;
/// The positions that are looked at. A healthy network shows it within two or three.
const POSITIONS: usize = 64;
/// A healthy network needs fewer steps than this to leave its small first weights behind.
const PATIENCE_STEPS: u64 = 40;

/// Watches the network's values, iteration by iteration.
#[derive(Default)]
pub struct CollapseDetector {
    /// The learner's step since which they have been flat.
    flat_since: Option<u64>,
    has_warned: bool,
}

impl CollapseDetector {
    /// A warning, the first time that `weights` are found dead on the positions of `games`.
    pub fn check(
        &mut self,
        weights: &Weights,
        steps: u64,
        games: &[Trajectory],
        config: &Config,
    ) -> Option<String> {
        let samples = || games.iter().flat_map(|played| &played.samples);
        let spread = samples().step_by(samples().count().div_ceil(POSITIONS).max(1));
        let mut values = spread.map(|sample| opinion(weights, sample));
        let first = values.next()?;
        if values.any(|value| (value - first).abs() > FLAT) {
            self.flat_since = None;
            return None;
        }
        let is_dead = steps >= *self.flat_since.get_or_insert(steps) + PATIENCE_STEPS;
        (is_dead && !std::mem::replace(&mut self.has_warned, true)).then(|| {
            format!(
                "the network is dead: it has the same opinion of every position, and is not learning. \
                 Start a new run with {}",
                remedy(config)
            )
        })
    }
}

/// The value, unless the stores would make even a dead network's vary: then the seeds still to be won.
fn opinion(weights: &Weights, sample: &Sample) -> f32 {
    let found = weights.predict(sample.observation(), sample.legal());
    if weights.architecture().has_spread() {
        found.margin.0 / MARGIN_SCALE - Spread::lead(sample.observation())
    } else {
        found.value.0
    }
}

/// Names the settings that are far from anything that is known to learn.
fn remedy(config: &Config) -> String {
    let (learner, layers) = (&config.learner, &config.network.hidden);
    let rate = learner.learning_rate.max(learner.final_learning_rate);
    let suspects = [
        (rate > 0.02, "a lower learner.learning_rate"),
        (rate < 1e-5, "a higher learner.learning_rate"),
        (learner.weight_decay > 2.0, "a lower learner.weight_decay"),
        (learner.sparsity > 10.0, "a lower learner.sparsity"),
        (learner.value_weight == 0.0, "a learner.value_weight above 0"),
        (layers.len() > 6, "fewer layers in network.hidden, and network.blocks for depth"),
        (layers.iter().any(|&width| width < 8), "wider layers in network.hidden"),
    ];
    match Vec::from_iter(suspects.iter().filter(|suspect| suspect.0).map(|suspect| suspect.1)) {
        none if none.is_empty() => "a lower learner.learning_rate, or another seed".into(),
        some => some.join(", or "),
    }
}
