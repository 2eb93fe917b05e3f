//! An environment as plain data, independent of how it is laid out in memory.

use oware_core::{Position, Rules, SeedsPerPit, Variant};
use serde::{Deserialize, Serialize};

use crate::{
    CONTRACT_VERSION, Config, Error, Reset, VecEnv,
    block::{SavedBoard, SavedEnd},
    lanes::LANES,
    seeds::BoardSeeds,
};

/// All that decides an environment's future, in a versioned form for serde.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    /// That of the contract which the environment was seeded under.
    version: u32,
    rules: Rules,
    seed: u64,
    reset: Reset,
    ply_limit: u32,
    positions: Vec<String>,
    opening_plies: u32,
    threads: usize,
    draws: u64,
    boards: Vec<SavedBoard>,
}

/// Under version 1, board `i` had the seed `seed + i`.
const VERSION_1_STRIDE: u64 = 1;

impl VecEnv {
    /// The games, their histories and the random streams.
    pub fn snapshot(&self) -> Snapshot {
        let (config, step) = (&self.config, self.current());
        let save = |board: usize| {
            let end = SavedEnd {
                terminated: step.terminated()[board],
                margin: step.final_margin()[board],
            };
            self.blocks[board / LANES].save(board % LANES, end)
        };
        let (is_version_1, start) =
            (self.blocks[0].seeds.stride == VERSION_1_STRIDE, [config.variant.start()]);
        let positions = config.positions.as_deref().unwrap_or(&start);
        Snapshot {
            version: if is_version_1 { 1 } else { CONTRACT_VERSION },
            rules: config.variant.rules,
            seed: config.seed,
            reset: config.reset,
            ply_limit: config.ply_limit,
            positions: positions.iter().map(Position::to_string).collect(),
            opening_plies: config.opening_plies,
            threads: config.threads,
            draws: self.draws,
            boards: (0..self.len()).map(save).collect(),
        }
    }

    /// An environment that carries on exactly as the one in `snapshot` would.
    pub fn restore(snapshot: &Snapshot) -> Result<Self, Error> {
        if snapshot.version > CONTRACT_VERSION {
            return Err(Error::Snapshot(format!(
                "it has format version {}, from a newer oware; upgrade to read it",
                snapshot.version
            )));
        }
        let parse = |text: &String| {
            text.parse::<Position>().map_err(|error| Error::Snapshot(error.to_string()))
        };
        let &Snapshot { rules, seed, reset, ply_limit, opening_plies, threads, .. } = snapshot;
        let positions: Vec<_> = snapshot.positions.iter().map(parse).collect::<Result<_, _>>()?;
        let size = SeedsPerPit::ALL.into_iter().find(|size| positions == [size.start()]);
        let variant = Variant { rules, seeds_per_pit: size.unwrap_or_default() };
        let positions = size.is_none().then_some(positions);
        let config = Config { variant, seed, reset, ply_limit, positions, opening_plies, threads };
        let mut env = Self::new(snapshot.boards.len(), config)?;
        if snapshot.version == 1 {
            env.reset_with(BoardSeeds { first: seed, stride: VERSION_1_STRIDE });
        }
        env.draws = snapshot.draws;
        let mut pages = env.buffers.pages();
        for (board, saved) in snapshot.boards.iter().enumerate() {
            let (block, lane, position) = (board / LANES, board % LANES, parse(&saved.position)?);
            env.blocks[block].restore(lane, saved, position, rules, &mut pages.page(block));
        }
        Ok(env)
    }
}
