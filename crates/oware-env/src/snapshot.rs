//! An environment as plain data, independent of how it is laid out in memory.

use oware_core::{Position, Rules};
use serde::{Deserialize, Serialize};

use crate::{Config, Error, Reset, VecEnv, lanes::LANES, trail::QuietMove};

const VERSION: u32 = 1;

/// All that decides an environment's future, in a versioned form for serde.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedBoard {
    pub position: String,
    /// The moves since the last capture, latest first.
    pub quiet_moves: Vec<QuietMove>,
    pub plies_left: u32,
    pub games_started: u64,
    /// How the game ended, if the board waits for a reset.
    pub end: Option<SavedEnd>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedEnd {
    pub terminated: bool,
    pub margin: i8,
}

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
        Snapshot {
            version: VERSION,
            rules: config.rules,
            seed: config.seed,
            reset: config.reset,
            ply_limit: config.ply_limit,
            positions: config.positions.iter().map(Position::to_string).collect(),
            opening_plies: config.opening_plies,
            threads: config.threads,
            draws: self.draws,
            boards: (0..self.len()).map(save).collect(),
        }
    }

    /// An environment that carries on exactly as the one in `snapshot` would.
    pub fn restore(snapshot: &Snapshot) -> Result<Self, Error> {
        if snapshot.version != VERSION {
            return Err(Error::Snapshot(format!(
                "it has format version {}, from a newer oware; upgrade to read it",
                snapshot.version
            )));
        }
        let parse = |text: &String| {
            text.parse::<Position>().map_err(|error| Error::Snapshot(error.to_string()))
        };
        let &Snapshot { rules, seed, reset, ply_limit, opening_plies, threads, .. } = snapshot;
        let positions = snapshot.positions.iter().map(parse).collect::<Result<_, _>>()?;
        let config = Config { rules, seed, reset, ply_limit, positions, opening_plies, threads };
        let mut env = Self::new(snapshot.boards.len(), config)?;
        env.draws = snapshot.draws;
        let mut pages = env.buffers.pages();
        for (board, saved) in snapshot.boards.iter().enumerate() {
            let (block, position) = (board / LANES, parse(&saved.position)?);
            env.blocks[block].restore(
                board % LANES,
                saved,
                position,
                rules,
                &mut pages.page(block),
            );
        }
        Ok(env)
    }
}
