//! The resume state: all of a run but its samples. See `docs/reference/formats.md`.

use std::{borrow::Cow, ops::Range};

use oware_core::Rules;
use oware_net::{Architecture, Layer};
use serde::{Deserialize, Serialize};

use super::envelope::Tag;

pub(super) const TAG: Tag = *b"OWARESTA";

/// Far beyond any run, and small enough that no arithmetic on a counter overflows.
const MAX_COUNT: u64 = 1 << 50;

/// How far a run has come. Random streams derive from these, and so need no saving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "docs/reference/formats.md lists the fields")]
pub struct Counters {
    pub iterations: u64,
    pub games: u64,
    #[serde(default)]
    pub cluster_games: u64,
    pub samples: u64,
    /// Unknown in a run that an earlier release began.
    pub evaluations: Option<u64>,
    pub seconds: f64,
    pub evaluation_seconds: f64,
    pub saving_seconds: f64,
    #[serde(default)]
    pub work_seconds: f64,
    #[serde(default)]
    pub learner_seconds: f64,
    #[serde(default)]
    pub critical_path_seconds: f64,
}

/// What a state file says beside its weights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    /// The settings, as TOML.
    pub config: String,
    /// How far the run has come.
    pub counters: Counters,
    /// Whether a numbered checkpoint goes with this save. The first release didn't say.
    #[serde(default)]
    pub numbered: Option<bool>,
    /// The most seeds in the table that the run learns from. With the rules, that says which it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table_seeds: Option<u8>,
    /// What the [`Store`](super::Store) fills in as it saves.
    #[serde(flatten)]
    pub files: Files,
}

/// The other files that go with a state.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Files {
    /// The samples in the replay buffer: the run's newest.
    pub(super) replay_samples: u64,
    /// The files that hold them, oldest first, by the numbers of their samples.
    pub(super) segments: Vec<Range<u64>>,
    /// The lengths of `metrics.jsonl` and of the TensorBoard file.
    pub(super) log_bytes: [u64; 2],
    /// The length of the file of games.
    #[serde(default)]
    pub(super) games_bytes: u64,
    /// The iterations at which strength was measured, whose checkpoints are kept.
    #[serde(default)]
    pub(super) measured: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
struct Json {
    #[serde(flatten)]
    header: Header,
    architecture: Architecture,
    learner_steps: u64,
}

/// A learner as plain numbers, which no release of burn can make unreadable.
#[derive(Clone, Debug, PartialEq)]
pub struct LearnerState {
    /// The network's shape.
    pub architecture: Architecture,
    /// The parameters, and then Adam's first and second moments. The first layer of each has the
    /// network's inputs, and then a number for each count that it sees.
    pub layers: [Vec<Layer>; 3],
    /// Adam's steps so far.
    pub steps: u64,
}

/// The contents of a state file.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// The settings and the counters.
    pub header: Header,
    /// The weights and the optimiser.
    pub learner: LearnerState,
}

impl State {
    /// The bytes that go inside the file's tag and checksum, in parts that copy no weights.
    pub fn to_parts(&self) -> Vec<Cow<'_, [u8]>> {
        const { assert!(cfg!(target_endian = "little")) };
        let LearnerState { architecture, layers, steps } = &self.learner;
        let json = Json {
            header: self.header.clone(),
            architecture: architecture.clone(),
            learner_steps: *steps,
        };
        let json = serde_json::to_vec(&json).expect("plain data always serialises");
        let header = [&(json.len() as u32).to_le_bytes(), json.as_slice()].concat();
        let floats = layers.iter().flatten().flat_map(|layer| [&layer.weight, &layer.bias]);
        [header.into()]
            .into_iter()
            .chain(floats.map(|values| bytemuck::cast_slice(values).into()))
            .collect()
    }

    /// Reads what [`to_parts`](Self::to_parts) gives.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, &'static str> {
        let (length, rest) = bytes.split_first_chunk().ok_or("it is cut short")?;
        let (json, floats) =
            rest.split_at_checked(u32::from_le_bytes(*length) as usize).ok_or("it is cut short")?;
        let Json { header, architecture, learner_steps } =
            serde_json::from_slice(json).map_err(|_| "its header is unreadable")?;
        architecture.validate().map_err(|_| "its network has an impossible shape")?;
        let mut shapes: Vec<_> = architecture.layer_shapes().collect();
        let inputs = architecture.inputs(Rules::default());
        shapes[0].0 = inputs.flags() + inputs.numbers().count();
        let parameters: usize = shapes.iter().map(|(inputs, outputs)| (inputs + 1) * outputs).sum();
        if floats.len() != 3 * parameters * size_of::<f32>() {
            return Err("its weights are not the size that its header says");
        }
        if !header.is_consistent() || learner_steps > MAX_COUNT {
            return Err("its counters contradict each other");
        }
        let mut floats = floats.as_chunks().0.iter().copied().map(f32::from_le_bytes);
        let mut take = |count| floats.by_ref().take(count).collect();
        let mut layer = |&(inputs, outputs): &(usize, usize)| Layer {
            weight: take(inputs * outputs),
            bias: take(outputs),
        };
        let layers: [Vec<Layer>; 3] =
            std::array::from_fn(|_| shapes.iter().map(&mut layer).collect());
        let learner = LearnerState { architecture, layers, steps: learner_steps };
        if !learner.layers[0].iter().all(Layer::is_sound) {
            return Err("its weights are not numbers");
        }
        Ok(Self { header, learner })
    }
}

impl Header {
    fn is_consistent(&self) -> bool {
        let Counters {
            iterations,
            games,
            cluster_games,
            samples,
            seconds,
            evaluation_seconds,
            saving_seconds,
            ..
        } = self.counters;
        [iterations, games, cluster_games, samples, self.counters.evaluations.unwrap_or(0)]
            .iter()
            .all(|&count| count <= MAX_COUNT)
            && [seconds, evaluation_seconds, saving_seconds]
                .iter()
                .all(|time| (0.0..1e10).contains(time))
            && self.files.replay_samples <= samples
            && self
                .files
                .segments
                .iter()
                .all(|segment| segment.start < segment.end && segment.end <= samples)
    }
}
