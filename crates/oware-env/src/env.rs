//! The vector environment: checking a batch of actions, and sharing blocks out among threads.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use oware_core::{Action, ActionSet, Position, Rules, specialise};
use oware_host::{cache::prefetch_all, workers};

use crate::{
    Config, Error, Step,
    block::Block,
    lanes::{self, LANES, LaneSet},
    output::{Buffers, Page, Pages},
    seeds::BoardSeeds,
};

/// Below this many blocks for each thread, handing work over costs more than it saves.
const MIN_BLOCKS_PER_THREAD: usize = 128;

/// Up to this many blocks stay close enough in the caches that prefetching only costs time.
const BLOCKS_IN_CACHE: usize = 16;

/// How far ahead a pass that reads little of each block asks for it.
const BLOCKS_AHEAD: usize = 12;

/// A batch of boards that move together.
#[derive(Clone)]
pub struct VecEnv {
    pub(crate) config: Config,
    pub(crate) blocks: Vec<Block>,
    pub(crate) buffers: Buffers,
    /// How often actions have been sampled.
    pub(crate) draws: u64,
    boards: usize,
    pub(crate) level: Level,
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
        (0..self.boards).map(|board| self.position(board))
    }

    pub(crate) fn position(&self, board: usize) -> Position {
        self.blocks[board / LANES].position(board % LANES)
    }

    #[inline]
    pub(crate) fn legal(&self, board: usize) -> ActionSet {
        ActionSet::from_bits(self.blocks[board / LANES].legal[board % LANES] as u8)
    }

    pub(crate) fn is_playing(&self, board: usize) -> bool {
        self.blocks[board / LANES].is_playing(board % LANES)
    }

    /// Gives `change` the block, the lane and the outputs of `board`.
    pub(crate) fn edit(&mut self, board: usize, change: impl FnOnce(&mut Block, usize, &mut Page)) {
        let block = board / LANES;
        change(&mut self.blocks[block], board % LANES, &mut self.buffers.pages().page(block));
    }

    /// The boards with no game in progress.
    pub(crate) fn idle(&self) -> impl Iterator<Item = usize> {
        let blocks = self.blocks.iter().zip((0..).step_by(LANES));
        let idle = blocks
            .flat_map(|(block, first)| lanes::each(!block.playing).map(move |lane| first + lane));
        idle.take_while(|&board| board < self.boards)
    }

    /// Changes where later games start: one position for all boards, or one for each.
    pub fn set_start_positions(&mut self, positions: Vec<Position>) -> Result<(), Error> {
        let config = Config { positions: Some(positions), ..self.config.clone() };
        config.validate(self.boards)?;
        self.config = config;
        Ok(())
    }

    /// Starts a new game on every board. The random streams carry on.
    pub fn reset(&mut self) -> Step<'_> {
        self.reset_lanes(|_| LaneSet::MAX)
    }

    /// Makes this the environment that [`new`](Self::new) gives for `seed`.
    pub fn reset_with_seed(&mut self, seed: u64) -> Step<'_> {
        self.reset_with(BoardSeeds::new(seed))
    }

    pub(crate) fn reset_with(&mut self, seeds: BoardSeeds) -> Step<'_> {
        (self.config.seed, self.draws) = (seeds.first, 0);
        let firsts = (0..self.boards).step_by(LANES);
        self.blocks = firsts.map(|first| Block::new(first, self.boards, seeds)).collect();
        self.reset()
    }

    /// Starts a new game on the boards where `mask` is true.
    pub fn reset_where(&mut self, mask: &[bool]) -> Result<Step<'_>, Error> {
        Error::check_length("reset flags", mask.len(), self.boards)?;
        Ok(self.reset_lanes(|block| {
            let flags = mask[block * LANES..].iter().take(LANES);
            flags.rev().fold(0, |lanes, &chosen| lanes << 1 | LaneSet::from(chosen))
        }))
    }

    fn reset_lanes(&mut self, chosen: impl Fn(usize) -> LaneSet) -> Step<'_> {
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
        if let Some(board) = self.first_refused(actions) {
            return Err(self.explain(board, actions[board]));
        }
        self.step_unchecked::<true>(actions);
        Ok(self.current())
    }

    /// The first board in play whose action is illegal.
    pub(crate) fn first_refused(&self, actions: &[u8]) -> Option<usize> {
        dispatch!(self.level, simd => first_refused(simd, &self.blocks, actions))
    }

    /// See [`Block::step`].
    pub(crate) fn step_unchecked<const SETTLES: bool>(&mut self, actions: &[u8]) {
        let threads = workers::thread_count(self.config.threads);
        let parts = threads.min(self.blocks.len() / MIN_BLOCKS_PER_THREAD);
        let all = Blocks::<SETTLES> {
            level: self.level,
            config: &self.config,
            blocks: &mut self.blocks,
            pages: self.buffers.pages(),
            actions,
        };
        // If the system refuses more threads, one gives the same result.
        match (parts > 1).then(|| workers::pool(threads)) {
            Some(Ok(pool)) => pool.install(|| all.step_in_parts(parts)),
            _ => all.step(),
        }
    }

    pub(crate) fn explain(&self, board: usize, action: u8) -> Error {
        let position = self.position(board);
        let reason = Action::new(action.into())
            .and_then(|action| position.board().check(self.config.variant.rules, action).err());
        match reason {
            Some(reason) => Error::IllegalAction { board, action, position, reason },
            None => Error::NoSuchAction { board, action: action.into() },
        }
    }
}

/// A run of blocks, with their actions and outputs.
struct Blocks<'a, const SETTLES: bool> {
    level: Level,
    config: &'a Config,
    blocks: &'a mut [Block],
    pages: Pages<'a>,
    actions: &'a [u8],
}

impl<const SETTLES: bool> Blocks<'_, SETTLES> {
    /// Steps the blocks in `parts` equal parts, in parallel.
    fn step_in_parts(self, parts: usize) {
        if parts == 1 {
            return self.step();
        }
        let middle = self.blocks.len() * (parts / 2) / parts;
        let (blocks, pages) = (self.blocks.split_at_mut(middle), self.pages.split_at(middle));
        let actions = self.actions.split_at(middle * LANES);
        let first = Self { blocks: blocks.0, pages: pages.0, actions: actions.0, ..self };
        let second = Self { blocks: blocks.1, pages: pages.1, actions: actions.1, ..self };
        rayon::join(|| first.step_in_parts(parts / 2), || second.step_in_parts(parts - parts / 2));
    }

    fn step(mut self) {
        specialise!(self.config.variant.rules, RULES => dispatch!(self.level, simd => self.step_blocks::<_, RULES>(simd)));
    }

    #[inline(always)]
    fn step_blocks<S: Simd, const RULES: usize>(&mut self, simd: S) {
        let outgrows_cache = self.blocks.len() > BLOCKS_IN_CACHE;
        for index in 0..self.blocks.len() {
            if outgrows_cache && let [_, next, after_next, ..] = &self.blocks[index..] {
                after_next.prefetch();
                if Rules::ALL[RULES].has_cycles() {
                    next.prefetch_trail();
                }
                let page = self.pages.page(index + 1);
                prefetch_all(page.observation);
                prefetch_all(page.action_mask);
            }
            if self.blocks[index].held == LaneSet::MAX {
                continue;
            }
            let actions = lanes::block_of(self.actions, index);
            self.blocks[index].step::<S, SETTLES>(
                simd,
                Rules::ALL[RULES],
                &actions,
                self.config,
                &mut self.pages.page(index),
            );
        }
    }
}

#[inline(always)]
fn first_refused<S: Simd>(simd: S, blocks: &[Block], actions: &[u8]) -> Option<usize> {
    for (index, block) in blocks.iter().enumerate() {
        blocks.get(index + BLOCKS_AHEAD).into_iter().for_each(Block::prefetch_legal);
        let refused = block.refused(simd, &lanes::block_of(actions, index));
        if refused != 0 {
            return Some(index * LANES + refused.trailing_zeros() as usize);
        }
    }
    None
}

#[inline(always)]
fn sample<S: Simd>(simd: S, blocks: &[Block], draw: u64, actions: &mut [u8]) {
    for (index, (block, actions)) in blocks.iter().zip(actions.chunks_mut(LANES)).enumerate() {
        if let Some(later) = blocks.get(index + BLOCKS_AHEAD) {
            later.prefetch_legal();
            prefetch_all(&later.sampler);
        }
        let sampled: u8x64<S> = block.sampler.sample(simd, draw, &block.legal).bitcast();
        match actions.first_chunk_mut::<LANES>() {
            Some(whole) => *whole = *sampled,
            None => actions.copy_from_slice(&sampled.as_slice()[..actions.len()]),
        }
    }
}
