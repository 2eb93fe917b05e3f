//! The checkpoint file: safetensors, laid out as PyTorch's linear layers are. See `docs/reference/formats.md`.

use std::{
    collections::{BTreeMap, HashMap},
    ops::{Range, RangeInclusive},
};

use oware_core::{Variant, text};
use safetensors::{Dtype, SafeTensors, tensor::TensorView};
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::{Architecture, HEADS, Layer, MARGIN_HEAD, VALUE_HEAD, Weights};

/// The newest version of the checkpoint format. A file has the oldest that can hold it.
pub const FORMAT_VERSION: u32 = 4;
/// These formats each hold the networks of one version: their own. Later ones say which they hold.
const SINGLE_FORMATS: RangeInclusive<u32> = 1..=3;
const FORMAT: &str = "oware-network";

/// No trained weight comes near this, and below it no forward pass through the first layers overflows.
const MAX_WEIGHT: f32 = 1e6;

/// How a network was trained.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    /// The version of oware that trained it.
    pub version: String,
    /// Iterations of self-play and learning.
    pub iterations: u64,
    /// Self-play games.
    pub games: u64,
    /// Those of them that a cluster played, with weights that may have lagged.
    pub cluster_games: u64,
    /// Positions from all the games.
    pub samples: u64,
    /// Wall time.
    pub seconds: f64,
    /// The run's settings, as TOML.
    pub config: String,
}

/// The contents of a checkpoint file.
#[derive(Clone, Debug, PartialEq)]
pub struct Checkpoint {
    /// The game that the network learned.
    pub variant: Variant,
    /// Its parameters, which must have been made for those rules.
    pub weights: Weights,
    /// How it learned them.
    pub provenance: Provenance,
}

/// Why some bytes are not a usable checkpoint.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CheckpointError {
    /// Some other kind of file, or one cut short.
    #[error("it is not an oware checkpoint, or is cut short ({0})")]
    Foreign(String),
    /// A format that this build doesn't know.
    #[error(
        "it has format version {0}, from a newer oware; this one reads up to {FORMAT_VERSION}, so upgrade"
    )]
    Newer(u32),
    /// A checkpoint whose contents are wrong.
    #[error("it is damaged: {0}; use another checkpoint")]
    Damaged(String),
}

/// The bytes and shape of each tensor, by name.
type Tensors = BTreeMap<String, (Vec<usize>, Vec<u8>)>;

/// The named modules that layer `index` is stored as, each with its share of the outputs.
fn modules(index: usize, architecture: &Architecture) -> Vec<(String, Range<usize>)> {
    let name = match index.checked_sub(architecture.hidden.len()) {
        None => format!("hidden.{index}"),
        Some(place) => format!("blocks.{}.{}", place / 2, place % 2),
    };
    let last = if architecture.has_spread() { ["sharpness", "gain"] } else { ["value", "margin"] };
    match architecture.widths().nth(index) {
        Some(width) => vec![(name, 0..width)],
        None => vec![
            ("policy".into(), 0..VALUE_HEAD),
            (last[0].into(), VALUE_HEAD..MARGIN_HEAD),
            (last[1].into(), MARGIN_HEAD..HEADS),
        ],
    }
}

fn tensors(weights: &Weights) -> Tensors {
    let mut tensors = Tensors::new();
    for (index, layer) in weights.layers().iter().enumerate() {
        for (name, outputs) in modules(index, weights.architecture()) {
            let column = |output| layer.weight.iter().skip(output).step_by(layer.outputs());
            let weight = outputs.clone().flat_map(column).flat_map(|value| value.to_le_bytes());
            let bias = layer.bias[outputs.clone()].iter().flat_map(|value| value.to_le_bytes());
            tensors.insert(
                format!("{name}.weight"),
                (vec![outputs.len(), layer.inputs()], weight.collect()),
            );
            tensors.insert(format!("{name}.bias"), (vec![outputs.len()], bias.collect()));
        }
    }
    tensors
}

fn digest(tensors: &Tensors) -> String {
    let hasher =
        tensors.values().fold(Sha256::new(), |hasher, (_, bytes)| hasher.chain_update(bytes));
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Weights {
    /// The SHA-256 of the stored tensors, in the order of their names, as hex.
    pub fn sha256(&self) -> String {
        digest(&tensors(self))
    }

    /// Whether a checkpoint can hold these weights: all are finite, and none is absurdly large.
    pub fn is_sound(&self) -> bool {
        self.layers().iter().all(Layer::is_sound)
    }
}

impl Layer {
    /// See [`Weights::is_sound`].
    pub fn is_sound(&self) -> bool {
        let sound = |values: &[f32]| {
            values.iter().fold(true, |all, value| all & (value.abs() <= MAX_WEIGHT))
        };
        sound(&self.weight) && sound(&self.bias)
    }
}

impl Checkpoint {
    /// The file's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        const PLAIN: &str = "plain data always serialises";
        let tensors = tensors(&self.weights);
        let (format, architecture) = match self.weights.architecture() {
            Architecture { hidden, blocks, version } if SINGLE_FORMATS.contains(version) => {
                (*version, json!({ "hidden": hidden, "blocks": blocks }))
            }
            architecture => (FORMAT_VERSION, json!(architecture)),
        };
        let Variant { rules, seeds_per_pit } = self.variant;
        let metadata = [
            ("format", FORMAT.to_owned()),
            ("format_version", format.to_string()),
            ("rules", rules.to_string()),
            ("architecture", architecture.to_string()),
            ("training", serde_json::to_string(&self.provenance).expect(PLAIN)),
            ("weights_sha256", digest(&tensors)),
        ];
        let size = (!seeds_per_pit.is_full()).then(|| ("seeds_per_pit", seeds_per_pit.to_string()));
        let metadata = metadata.into_iter().chain(size).map(|(key, value)| (key.to_owned(), value));
        let views = tensors.iter().map(|(name, (shape, bytes))| {
            (name, TensorView::new(Dtype::F32, shape.clone(), bytes).expect(PLAIN))
        });
        safetensors::serialize(views, Some(metadata.collect())).expect(PLAIN)
    }

    /// Reads a file's bytes, checking its version, shapes and checksum.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, CheckpointError> {
        let foreign = |error: safetensors::SafeTensorError| {
            CheckpointError::Foreign(text::excerpt(&error.to_string()))
        };
        let file = SafeTensors::deserialize(bytes).map_err(foreign)?;
        let metadata = SafeTensors::read_metadata(bytes)
            .map_err(foreign)?
            .1
            .metadata()
            .clone()
            .unwrap_or_default();
        if metadata.get("format").is_none_or(|format| format != FORMAT) {
            return Err(CheckpointError::Foreign(format!("its metadata lacks format={FORMAT}")));
        }
        match metadata.get("format_version").and_then(|version| version.parse().ok()) {
            Some(version @ 1..=FORMAT_VERSION) => {
                Self::read(&file, &metadata, version).map_err(CheckpointError::Damaged)
            }
            Some(0) | None => Err(CheckpointError::Damaged("it has no format version".into())),
            Some(newer) => Err(CheckpointError::Newer(newer)),
        }
    }

    fn read(
        file: &SafeTensors,
        metadata: &HashMap<String, String>,
        format: u32,
    ) -> Result<Self, String> {
        let unreadable = |key| format!("its `{key}` metadata is missing or unreadable");
        let rules = metadata
            .get("rules")
            .and_then(|name| name.parse().ok())
            .ok_or_else(|| unreadable("rules"))?;
        let size = metadata.get("seeds_per_pit").map(|count| count.parse()).transpose();
        let seeds_per_pit = size.map_err(|_| unreadable("seeds_per_pit"))?.unwrap_or_default();
        let architecture: Architecture = (metadata.get("architecture"))
            .and_then(|json| serde_json::from_str(json).ok())
            .ok_or_else(|| unreadable("architecture"))?;
        let version = if SINGLE_FORMATS.contains(&format) { format } else { architecture.version };
        let architecture = Architecture { version, ..architecture };
        architecture.validate().map_err(|error| error.to_string())?;
        let training = metadata.get("training").map_or("{}", String::as_str);
        let provenance = serde_json::from_str(training).map_err(|_| unreadable("training"))?;

        let mut layers = Vec::new();
        for (index, (inputs, outputs)) in architecture.layer_shapes().enumerate() {
            let (mut by_output, mut bias) = (Vec::new(), Vec::new());
            for (name, share) in modules(index, &architecture) {
                by_output.extend(floats(file, &format!("{name}.weight"), &[share.len(), inputs])?);
                bias.extend(floats(file, &format!("{name}.bias"), &[share.len()])?);
            }
            let weight = (0..inputs * outputs)
                .map(|at| by_output[at % outputs * inputs + at / outputs])
                .collect();
            layers.push(Layer { weight, bias });
        }
        let weights =
            Weights::new(architecture, rules, layers).map_err(|error| error.to_string())?;
        // The checksum is optional, so that weights trained elsewhere are easy to bring in.
        if metadata.get("weights_sha256").is_some_and(|stored| *stored != weights.sha256()) {
            return Err("its weights don't match their checksum".into());
        }
        if !weights.is_sound() {
            return Err(format!("a weight is not a number, or is beyond {MAX_WEIGHT}"));
        }
        Ok(Self { variant: Variant { rules, seeds_per_pit }, weights, provenance })
    }
}

fn floats(file: &SafeTensors, name: &str, shape: &[usize]) -> Result<Vec<f32>, String> {
    let tensor = file
        .tensor(name)
        .ok()
        .filter(|tensor| tensor.dtype() == Dtype::F32 && tensor.shape() == shape);
    let tensor =
        tensor.ok_or_else(|| format!("it has no float32 tensor `{name}` of shape {shape:?}"))?;
    Ok(tensor.data().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
}
