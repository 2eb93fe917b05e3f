//! The vector environment: checking a batch of actions, and sharing blocks out among threads.

use fearless_simd::{Level, dispatch, prelude::*, u8x32};
use oware_core::{Action, Position, Rules, specialise};
use oware_host::workers;

use crate::{
    Config, Error, Step,
    block::Block,
    lanes::LANES,
    output::{Buffers, Pages},
    prefetch::prefetch_all,
};

/// Below this many blocks for each thread, handing work over costs more than it saves.
const MIN_BLOCKS_PER_THREAD: usize = 256;

/// Up to this many blocks stay close enough in the caches that prefetching only costs time.
const BLOCKS_IN_CACHE: usize = 32;

/// A batch of boards that move together.
#[derive(Clone)]
pub struct VecEnv {
    pub(crate) config: Config,
    pub(crate) blocks: Vec<Block>,
    pub(crate) buffers: Buffers,
    /// How often actions have been sampled.
    pub(crate) draws: u64,
    boards: usize,
    level: Level,
}

#[allow(clippy::len_without_is_empty, reason = "an environment always has a board")]
impl VecEnv {
    /// An environment with a new game on each of its `boards`.
    pub fn new(boards: usize, config: Config) -> Result<Self, Error> {
        config.validate(boards)?;
        let (seed, buffers) = (config.seed, Buffers::new(boards.div_ceil(LANES)));
        let mut env =
            Self { config, blocks: Vec::new(), buffers, draws: 0, boards, level: Level::new() };
        env.reset_with_seed(seed);
        Ok(env)
    }

    /// Uses only the instructions that every CPU of this architecture has. Results are the same.
    pub fn portable(self) -> Self {
        Self { level: Level::baseline(), ..self }
    }

    /// The number of boards.
    pub fn len(&self) -> usize {
        self.boards
    }

    /// The settings.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// What the latest step or reset returned.
    pub fn current(&self) -> Step<'_> {
        Step { buffers: &self.buffers, boards: self.boards }
    }

    /// The position on each board.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        (0..self.boards).map(|board| self.blocks[board / LANES].position(board % LANES))
    }

    /// Changes where later games start: one position for all boards, or one for each.
    pub fn set_start_positions(&mut self, positions: Vec<Position>) -> Result<(), Error> {
        let config = Config { positions, ..self.config.clone() };
        config.validate(self.boards)?;
        self.config = config;
        Ok(())
    }

    /// Starts a new game on every board. The random streams carry on.
    pub fn reset(&mut self) -> Step<'_> {
        self.reset_lanes(|_| u32::MAX)
    }

    /// Makes this the environment that [`new`](Self::new) gives for `seed`.
    pub fn reset_with_seed(&mut self, seed: u64) -> Step<'_> {
        (self.config.seed, self.draws) = (seed, 0);
        let firsts = (0..self.boards).step_by(LANES);
        self.blocks = firsts.map(|first| Block::new(first, self.boards, seed)).collect();
        self.reset()
    }

    /// Starts a new game on the boards where `mask` is true.
    pub fn reset_where(&mut self, mask: &[bool]) -> Result<Step<'_>, Error> {
        Error::check_length("reset flags", mask.len(), self.boards)?;
        Ok(self.reset_lanes(|block| {
            let flags = mask[block * LANES..].iter().take(LANES);
            flags.rev().fold(0, |lanes, &chosen| lanes << 1 | u32::from(chosen))
        }))
    }

    fn reset_lanes(&mut self, chosen: impl Fn(usize) -> u32) -> Step<'_> {
        let mut pages = self.buffers.pages();
        for (index, block) in self.blocks.iter_mut().enumerate() {
            block.reset(chosen(index), &self.config, &mut pages.page(index));
        }
        self.current()
    }

    /// Fills `actions` with a uniformly drawn legal action for each board, or 0 where there is none.
    ///
    /// # Panics
    /// If `actions` is not as long as the environment.
    pub fn sample_actions(&mut self, actions: &mut [u8]) {
        assert_eq!(actions.len(), self.boards, "there must be room for one action on each board");
        dispatch!(self.level, simd => sample(simd, &self.blocks, self.draws, actions));
        self.draws += 1;
    }

    /// Plays one action on each board. If any is illegal, no board moves.
    ///
    /// A board that waits for a reset ignores its action.
    pub fn step(&mut self, actions: &[u8]) -> Result<Step<'_>, Error> {
        Error::check_length("actions", actions.len(), self.boards)?;
        if let Some(board) =
            dispatch!(self.level, simd => first_refused(simd, &self.blocks, actions))
        {
            return Err(self.explain(board, actions[board]));
        }
        let threads = workers::thread_count(self.config.threads);
        let shares = threads.min(self.blocks.len() / MIN_BLOCKS_PER_THREAD);
        let share = Share {
            level: self.level,
            config: &self.config,
            blocks: &mut self.blocks,
            pages: self.buffers.pages(),
            actions,
        };
        // If the system refuses more threads, one gives the same result.
        match (shares > 1).then(|| workers::pool(threads)) {
            Some(Ok(pool)) => pool.install(|| share.step_in_parts(shares)),
            _ => share.step(),
        }
        Ok(self.current())
    }

    fn explain(&self, board: usize, action: u8) -> Error {
        let position = self.blocks[board / LANES].position(board % LANES);
        let reason = Action::new(action.into())
            .and_then(|action| position.board().check(self.config.rules, action).err());
        match reason {
            Some(reason) => Error::IllegalAction { board, action, position, reason },
            None => Error::NoSuchAction { board, action: action.into() },
        }
    }
}

/// A run of blocks, with their actions and outputs.
struct Share<'a> {
    level: Level,
    config: &'a Config,
    blocks: &'a mut [Block],
    pages: Pages<'a>,
    actions: &'a [u8],
}

impl Share<'_> {
    /// Steps the blocks in `parts` equal parts, in parallel.
    fn step_in_parts(self, parts: usize) {
        if parts == 1 {
            return self.step();
        }
        let middle = self.blocks.len() * (parts / 2) / parts;
        let (blocks, pages) = (self.blocks.split_at_mut(middle), self.pages.split_at(middle));
        let actions = self.actions.split_at(middle * LANES);
        let first = Share { blocks: blocks.0, pages: pages.0, actions: actions.0, ..self };
        let second = Share { blocks: blocks.1, pages: pages.1, actions: actions.1, ..self };
        rayon::join(|| first.step_in_parts(parts / 2), || second.step_in_parts(parts - parts / 2));
    }

    fn step(mut self) {
        specialise!(self.config.rules, RULES => dispatch!(self.level, simd => self.step_blocks::<_, RULES>(simd)));
    }

    #[inline(always)]
    fn step_blocks<S: Simd, const RULES: usize>(&mut self, simd: S) {
        let outgrows_cache = self.blocks.len() > BLOCKS_IN_CACHE;
        for index in 0..self.blocks.len() {
            if outgrows_cache && let [_, next, after_next, ..] = &self.blocks[index..] {
                after_next.prefetch(simd);
                if Rules::ALL[RULES].has_cycles() {
                    next.prefetch_trail(simd);
                }
                let page = self.pages.page(index + 1);
                prefetch_all(simd, page.observation);
                prefetch_all(simd, page.action_mask);
            }
            let actions = block_actions(self.actions, index);
            self.blocks[index].step(
                simd,
                Rules::ALL[RULES],
                &actions,
                self.config,
                &mut self.pages.page(index),
            );
        }
    }
}

/// The actions of a block, padded with zeros if it is the last.
#[inline(always)]
fn block_actions(actions: &[u8], block: usize) -> [u8; LANES] {
    let rest = &actions[block * LANES..];
    if let Some(&whole) = rest.first_chunk() {
        return whole;
    }
    let mut padded = [0; LANES];
    padded[..rest.len()].copy_from_slice(rest);
    padded
}

#[inline(always)]
fn first_refused<S: Simd>(simd: S, blocks: &[Block], actions: &[u8]) -> Option<usize> {
    for (index, block) in blocks.iter().enumerate() {
        let refused = block.refused(simd, &block_actions(actions, index));
        if refused != 0 {
            return Some(index * LANES + refused.trailing_zeros() as usize);
        }
    }
    None
}

#[inline(always)]
fn sample<S: Simd>(simd: S, blocks: &[Block], draw: u64, actions: &mut [u8]) {
    for (block, actions) in blocks.iter().zip(actions.chunks_mut(LANES)) {
        let sampled: u8x32<S> = block.sampler.sample(simd, draw, &block.legal).bitcast();
        match actions.first_chunk_mut::<LANES>() {
            Some(whole) => *whole = *sampled,
            None => actions.copy_from_slice(&sampled.as_slice()[..actions.len()]),
        }
    }
}
