//! A network as an ONNX graph that needs only the 14 counts and the legal actions.

mod graph;
mod inputs;
mod moves;
mod proto;

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use graph::{Graph, OPERATOR_SET, Tensor};
use oware_core::{OBSERVATION_LEN, PITS, SEEDS, VERSION};
use oware_host::files;
use oware_net::{
    Checkpoint, MARGIN_HEAD, MARGIN_SCALE, Network, Skip, Spread, VALUE_HEAD, Weights,
};
use prost::Message;
use proto::{BOOL, Entry, FLOAT, Model, OperatorSet};

/// The version of the graph's inputs and outputs.
const FORMAT_VERSION: i64 = 1;

/// Writes the graph of `network` to `path`. It replaces an earlier export, and no other file.
pub fn save(network: &Network, path: &Path) -> io::Result<()> {
    let write = || {
        let (signature, mut found) = (stamp().encode_to_vec(), Vec::new());
        match File::open(path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
            file => _ = file?.take(signature.len() as u64).read_to_end(&mut found)?,
        }
        if !found.is_empty() && found != signature {
            let problem = "it exists, and is no earlier export: choose another name";
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, problem));
        }
        files::write_atomically(path, &model(network).encode_to_vec())
    };
    write().map_err(|cause| {
        io::Error::new(cause.kind(), format!("can't write {}: {cause}", path.display()))
    })
}

/// The fields that every export starts with.
fn stamp() -> Model {
    Model { ir_version: 8, producer_name: "oware".into(), ..Model::default() }
}

fn model(network: &Network) -> Model {
    let Checkpoint { variant, weights, .. } = network.checkpoint();
    let metadata = [
        ("rules", variant.rules.to_string()),
        ("seeds_per_pit", variant.seeds_per_pit.to_string()),
        ("weights_sha256", network.sha256().into()),
    ];
    Model {
        producer_version: VERSION.into(),
        model_version: FORMAT_VERSION,
        graph: Some(predict(weights).finish("oware")),
        opset_import: vec![OperatorSet { version: OPERATOR_SET }],
        metadata_props: metadata.map(|(key, value)| Entry { key: key.into(), value }).into(),
        ..stamp()
    }
}

/// [`Weights::predict`], as a graph.
fn predict(weights: &Weights) -> Graph {
    let graph = Graph::default();
    // No count may lead outside a table.
    let counts =
        graph.input("observation", FLOAT, &[OBSERVATION_LEN]).max(0.0).min(f32::from(SEEDS));
    let mask = graph.input("action_mask", BOOL, &[PITS]);
    let heads = layers(weights, inputs::encode(weights.inputs(), counts));

    let (mut value, mut margin) = (heads.pick([VALUE_HEAD]), heads.pick([MARGIN_HEAD]));
    if weights.architecture().has_spread() {
        margin = margin + (counts.pick([2 * PITS]) - counts.pick([2 * PITS + 1])) / MARGIN_SCALE;
        value = value.min(Spread::SHARPEST).map("Exp") * Spread::BASE_SLOPE * margin;
    }
    let logits = heads.pick(0..PITS) + (mask - 1.0) * 1e30;
    graph.output("policy", logits.map("Softmax") * mask, &[PITS]);
    graph.output("value", value.map("Tanh").sum(), &[]);
    graph.output("margin", (margin * MARGIN_SCALE).sum(), &[]);
    graph
}

fn layers<'g>(weights: &Weights, mut levels: Tensor<'g>) -> Tensor<'g> {
    let (graph, mut carried) = (levels.graph, levels);
    for (index, layer) in weights.layers().iter().enumerate() {
        let inputs = if index == 0 { levels } else { levels.map("Relu") };
        let weight =
            graph.constant(&[layer.inputs(), layer.outputs()], layer.weight.iter().copied());
        let bias = graph.constant(&[layer.outputs()], layer.bias.iter().copied());
        levels = inputs.apply("Gemm", &[weight, bias], &[]);
        match weights.architecture().skip(index) {
            Skip::None => {}
            Skip::Starts => carried = inputs,
            Skip::Ends => levels = levels + carried,
        }
    }
    levels
}
