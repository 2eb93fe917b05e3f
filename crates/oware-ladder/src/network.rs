//! The ladder's networks. `scripts/freeze_network.py` describes their files.

use std::sync::OnceLock;

use fearless_simd::{Level, dispatch, i16x16, prelude::*};
use oware_core::{ActionSet, Board, ForMover, OBSERVATION_LEN, Rules};
use safetensors::SafeTensors;

/// In the order of [`Rules::ALL`].
static FILES: [&[u8]; 5] = [
    include_bytes!("../networks/oware.safetensors"),
    include_bytes!("../networks/abapa.safetensors"),
    include_bytes!("../networks/awari-antilles.safetensors"),
    include_bytes!("../networks/awari-oracle.safetensors"),
    include_bytes!("../networks/bantumi.safetensors"),
];

const BUCKETS: usize = 26;
/// The first layer's units that are summed in registers together.
const TILE: usize = 64;
const MAX_FIRST_WIDTH: usize = 1024;
/// No later layer is wider.
const MAX_WIDTH: usize = 64;

/// A network's view of a board, for the mover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opinion {
    pub policy: [f32; 6],
    /// The expected result, and a little for the margin so that a won game gets finished.
    pub utility: ForMover<f32>,
}

/// What a seed of margin adds to a result, which is from -1 to 1.
pub const MARGIN_UTILITY: f32 = 0.004;

pub struct Network {
    /// A row for each input, with the bias folded in.
    first: Vec<i16>,
    first_width: usize,
    /// The last has the six policy logits, the value and the margin.
    rest: Vec<Layer>,
}

struct Layer {
    /// A row for each input.
    weight: Vec<f32>,
    bias: Vec<f32>,
}

impl Network {
    pub fn of(rules: Rules) -> &'static Self {
        static LOADED: [OnceLock<Network>; 5] = [const { OnceLock::new() }; _];
        LOADED[rules as usize]
            .get_or_init(|| Self::read(FILES[rules as usize]).expect("tests read every file"))
    }

    fn read(file: &[u8]) -> Option<Self> {
        let tensors = SafeTensors::deserialize(file).ok()?;
        let bytes = |name: &str| tensors.tensor(name).ok().map(|tensor| tensor.data());
        let integers = |name: &str| {
            Some(bytes(name)?.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)))
        };
        let floats = |name: &str| {
            Some(bytes(name)?.as_chunks().0.iter().map(|&four| f32::from_le_bytes(four)))
        };
        let layer = |index: usize| {
            let scale = floats(&format!("{index}.scale"))?.next()?;
            let weight =
                integers(&format!("{index}.weight"))?.map(|steps| f32::from(steps) * scale);
            Some(Layer {
                weight: weight.collect(),
                bias: floats(&format!("{index}.bias"))?.collect(),
            })
        };
        let first = Vec::from_iter(integers("0.weight")?);
        let first_width = first.len() / (OBSERVATION_LEN * BUCKETS);
        Some(Self { first, first_width, rest: (1..).map_while(layer).collect() })
    }

    /// `temperature` flattens the policy: 1 leaves it as it was learned.
    pub fn opinion(
        &self,
        level: Level,
        board: Board,
        legal: ActionSet,
        temperature: f32,
    ) -> Opinion {
        let [logits @ .., value, margin] = dispatch!(level, simd => self.heads(simd, board));
        let peak = legal.into_iter().map(|action| logits[action.index()]).fold(f32::MIN, f32::max);
        let mut odds = [0.0; 6];
        for index in legal.into_iter().map(|action| action.index()) {
            odds[index] = decay((peak - logits[index]) / temperature);
        }
        let (total, power) = (odds.iter().sum::<f32>(), decay(2.0 * value.abs()));
        let result = ((1.0 - power) / (1.0 + power)).copysign(value);
        Opinion {
            policy: odds.map(|odds| odds / total),
            utility: ForMover(result + MARGIN_UTILITY * margin),
        }
    }

    #[inline(always)]
    fn heads<S: Simd>(&self, simd: S, board: Board) -> [f32; 8] {
        let mut rows = [&self.first[..]; OBSERVATION_LEN];
        for (slot, (row, seeds)) in rows.iter_mut().zip(board.observation()).enumerate() {
            let input = slot * BUCKETS + usize::from(seeds).min(BUCKETS - 1);
            *row = &self.first[input * self.first_width..][..self.first_width];
        }
        let (mut active, mut count) = ([(0, 0.0); MAX_FIRST_WIDTH], 0);
        for start in (0..self.first_width).step_by(TILE) {
            let mut sums = [i16x16::splat(simd, 0); TILE / 16];
            for row in rows {
                for (sum, part) in sums.iter_mut().zip(row[start..start + TILE].as_chunks::<16>().0)
                {
                    *sum += i16x16::from_slice(simd, part);
                }
            }
            let (mut levels, mut positive) = ([0; TILE], 0);
            for (index, sum) in sums.into_iter().enumerate() {
                sum.store_slice(&mut levels[16 * index..][..16]);
                positive |= sum.simd_gt(0).to_bitmask() << (16 * index);
            }
            while positive != 0 {
                let unit = positive.trailing_zeros() as usize;
                active[count] = ((start + unit) as u32, f32::from(levels[unit]));
                (count, positive) = (count + 1, positive & (positive - 1));
            }
        }
        let (last, hidden) = self.rest.split_last().expect("a network has heads");
        for layer in hidden {
            let mut levels = [0.0; MAX_WIDTH];
            match layer.bias.len() {
                MAX_WIDTH => levels = layer.apply(&active[..count]),
                _ => levels[..32].copy_from_slice(&layer.apply::<32>(&active[..count])),
            }
            count = 0;
            for (unit, level) in (0..).zip(levels) {
                active[count] = (unit, level);
                count += usize::from(level > 0.0);
            }
        }
        last.apply(&active[..count])
    }
}

impl Layer {
    /// `inputs` are those above zero, each with its place.
    #[inline(always)]
    fn apply<const WIDTH: usize>(&self, inputs: &[(u32, f32)]) -> [f32; WIDTH] {
        let (rows, mut sums) =
            (self.weight.as_chunks::<WIDTH>().0, self.bias.as_chunks::<WIDTH>().0[0]);
        for &(place, level) in inputs {
            for (sum, weight) in sums.iter_mut().zip(&rows[place as usize]) {
                *sum += level * weight;
            }
        }
        sums
    }
}

/// Nearly `e^-x`, for `x >= 0`. The real `exp` differs between systems in its last bit.
fn decay(x: f32) -> f32 {
    (0..8).fold(1.0 / (1.0 + x.min(40.0) / 256.0), |power, _| power * power)
}

#[cfg(test)]
mod tests {
    use oware_core::{Game, random};

    use super::*;

    #[test]
    fn every_instruction_set_gives_the_same_bits() {
        for rules in Rules::ALL {
            let (mut game, mut stream) = (Game::new(rules), random::stream(0, &[]));
            while let Some(action) = game.legal_actions().choose(&mut stream) {
                let [best, plain] = [Level::new(), Level::baseline()].map(|level| {
                    Network::of(rules).opinion(level, game.board(), game.legal_actions(), 1.0)
                });
                assert_eq!(best, plain);
                game.play(action);
            }
        }
    }
}
