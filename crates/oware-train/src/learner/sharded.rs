//! A step on the CPU. Threads share the first two layers by [tiles](Tile) of units, and the rest, which
//! is burn's, by shards of the batch. Each sum is made by one thread, in a fixed order.

use burn::tensor::{Device, Tensor};
use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Level, dispatch};
use oware_core::Board;
use oware_host::{Ledger, team};
use oware_net::{
    HEADS, Layer,
    features::{Active, Inputs},
};
use oware_selfplay::Sample;

use super::{
    Losses, Objective, SHARD,
    adam::{Adam, WithMoments},
    layers::{TrainedLayers, track},
    loss,
    model::{self, matrix, values},
    row::{LANES, Row},
    tile::{Outputs, Tile, UNITS},
};

#[derive(Clone)]
pub struct Sharded {
    /// The outputs of the first layer and of the second.
    widths: [usize; 2],
    tiles: Vec<Tile>,
    second_bias: WithMoments<Vec<Row>>,
    later: TrainedLayers,
    shards: Vec<Shard>,
}

/// Some samples of the batch, on their way through the network and back.
#[derive(Clone, Default)]
struct Shard {
    samples: Vec<Sample>,
    /// The departures of each.
    inputs: Vec<Active>,
    /// The second layer's outputs, and then their gradients.
    outputs: Vec<Outputs>,
    bias_gradient: Vec<Row>,
    /// For each tensor of the later layers.
    gradients: Vec<Tensor<2>>,
    losses: Losses,
}

impl Shard {
    /// Takes `samples` in the order of their numbers of inputs, so that the loops over those are predictable.
    fn load(&mut self, samples: &[Sample], inputs: Inputs) {
        let mut found = Vec::with_capacity(samples.len());
        dispatch!(Level::new(), simd => for sample in samples {
            let board = Board::from_observation(*sample.observation());
            found.push(inputs.departures(simd, board.expect("a sample is of a board")));
        });
        let mut order = Vec::from_iter((0..samples.len()).map(|at| found[at].len() * SHARD + at));
        order.sort_unstable();
        self.samples = order.iter().map(|key| samples[key % SHARD]).collect();
        self.inputs = order.iter().map(|key| found[key % SHARD]).collect();
    }
}

/// Parameters that one thread steps.
enum Part<'a> {
    Tile(&'a mut Tile),
    Tensor(usize, &'a mut WithMoments<Tensor<2>>),
}

impl Sharded {
    pub fn new(layers: WithMoments<&[Layer]>, inputs: Inputs) -> Self {
        let [first, second] = [0, 1].map(|index| layers.map(|layers| &layers[index]));
        let widths = [first[0].outputs(), second[0].outputs()];
        Self {
            widths,
            tiles: (0..widths[0])
                .step_by(UNITS)
                .map(|at| Tile::new(first, second, inputs, at))
                .collect(),
            second_bias: second.map(|layer| layer.bias.chunks(LANES).map(Row::starting).collect()),
            later: TrainedLayers::new(layers.map(|layers| &layers[2..]), &Device::flex()),
            shards: Vec::new(),
        }
    }

    /// The parameters (0) or one of their moments.
    pub fn export(&self, part: usize) -> Vec<Layer> {
        let ([units, outputs], rows) = (self.widths, self.tiles[0].incoming(0).len());
        let mut weight = Vec::with_capacity(rows * units);
        for row in 0..rows {
            for tile in &self.tiles {
                tile.incoming(part)[row].append_to(&mut weight, (row + 1) * units);
            }
        }
        let first = Layer { bias: weight.split_off((rows - 1) * units), weight };

        let mut weight = Vec::with_capacity(units * outputs);
        for unit in 0..units {
            for row in self.tiles[unit / UNITS].outgoing(part, unit % UNITS) {
                row.append_to(&mut weight, (unit + 1) * outputs);
            }
        }
        let second = Layer { weight, bias: cast_slice(&self.second_bias[part])[..outputs].into() };
        [first, second].into_iter().chain(self.later.export(part)).collect()
    }

    pub fn step(
        &mut self,
        batch: &[Sample],
        objective: &Objective,
        adam: Adam,
        ledger: &mut Ledger,
    ) -> Losses {
        let mut shards = std::mem::take(&mut self.shards);
        shards.resize_with(batch.len().div_ceil(SHARD), Shard::default);
        team::each(ledger, shards.iter_mut().zip(batch.chunks(SHARD)), |(shard, samples)| {
            shard.load(samples, objective.inputs());
        });
        team::each(ledger, &mut self.tiles, |tile| {
            tile.forward(shards.iter().map(|shard| shard.inputs.as_slice()));
        });
        team::each(ledger, shards.iter_mut().enumerate(), |(index, shard)| {
            self.differentiate(shard, index, batch.len(), objective);
        });
        self.descend(
            &shards,
            objective.sparsity as f32 / (batch.len() * self.widths[0]) as f32,
            adam,
            ledger,
        );
        let losses = loss::total(shards.iter().map(|shard| shard.losses));
        self.shards = shards;
        losses
    }

    /// Takes the shard at `index` of a batch from the second layer to the loss, and back.
    fn differentiate(
        &self,
        shard: &mut Shard,
        index: usize,
        batch_size: usize,
        objective: &Objective,
    ) {
        let (samples, width) = (&shard.samples, self.widths[1]);
        shard.outputs.resize(self.second_bias[0].len(), [Row::ZERO; SHARD]);
        for (outputs, bias) in shard.outputs.iter_mut().zip(&self.second_bias[0]) {
            outputs.fill(*bias);
        }
        self.tiles.iter().for_each(|tile| tile.feed(index, &mut shard.outputs));
        let mut levels = Vec::with_capacity(samples.len() * width);
        for sample in 0..samples.len() {
            for outputs in &shard.outputs {
                outputs[sample].append_to(&mut levels, (sample + 1) * width);
            }
        }

        let (levels, later) =
            (track(&matrix(levels, width, &Device::flex())), self.later.tracked());
        let heads = model::layers_from(2, &objective.architecture, &later, levels.clone());
        let mut slopes = values(heads.clone().inner());
        shard.losses =
            loss::differentiate(slopes.as_chunks_mut().0, samples, batch_size, objective);
        let slopes = matrix(slopes, HEADS, &Device::flex()).autodiff();
        let mut found = (heads * slopes).sum().backward();
        let mut gradient = |tensor: Tensor<2>| {
            tensor.grad_remove(&mut found).expect("the loss depends on every layer")
        };
        let slopes = values(gradient(levels));
        shard.gradients = later.into_iter().flatten().map(gradient).collect();

        shard.bias_gradient.clear();
        for (outputs, first) in shard.outputs.iter_mut().zip((0..).step_by(LANES)) {
            let mut sum = Row::ZERO;
            for (row, slopes) in outputs.iter_mut().zip(slopes.chunks_exact(width)) {
                *row = Row::starting(&slopes[first..]);
                sum.0.iter_mut().zip(row.0).for_each(|(sum, slope)| *sum += slope);
            }
            shard.bias_gradient.push(sum);
        }
    }

    /// Steps every parameter by the gradients of `shards`.
    fn descend(&mut self, shards: &[Shard], penalty: f32, adam: Adam, ledger: &mut Ledger) {
        let tensors = self.later.tensors_mut().iter_mut().enumerate();
        let tensors = tensors.map(|(index, trained)| Part::Tensor(index, trained));
        team::each(
            ledger,
            self.tiles.iter_mut().map(Part::Tile).chain(tensors),
            |part| match part {
                Part::Tile(tile) => {
                    let flows = shards.iter().map(|shard| (&shard.inputs[..], &shard.outputs[..]));
                    tile.step(flows, penalty, adam);
                }
                Part::Tensor(index, trained) => {
                    let parts = shards.iter().map(|shard| shard.gradients[index].clone());
                    adam.step_tensor(trained, parts.reduce(Tensor::add).expect("there is a shard"));
                }
            },
        );
        let mut gradient = vec![0.0; self.second_bias[0].len() * LANES];
        for shard in shards {
            let terms: &[f32] = cast_slice(&shard.bias_gradient);
            gradient.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
        }
        adam.step_slice(self.second_bias.each_mut().map(|rows| cast_slice_mut(rows)), &gradient);
    }
}
