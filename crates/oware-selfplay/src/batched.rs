//! Many games advanced together, with a leaf from each in every forward pass.

use std::num::NonZero;

use oware_core::{Evaluation, Variant, random::Stream};
use oware_search::Leaf;
use rayon::{ThreadPool, prelude::*};

use crate::{Episode, Settings, Trajectory};

/// A leaf takes about a microsecond, so fewer than this aren't worth handing to another thread.
const GAMES_PER_TASK: usize = 32;

struct Slot {
    /// The game's place among all that are played.
    number: usize,
    episode: Episode,
    waiting_on: Option<Leaf>,
}

/// The games that share a forward pass.
#[derive(Default)]
struct Cohort {
    slots: Vec<Slot>,
    /// One for each slot that is waiting. Those come first.
    evaluations: Vec<Evaluation>,
}

impl Cohort {
    /// Hands out the evaluations, and plays each game on to its next leaf or its end.
    fn advance(&mut self) {
        let evaluations = &self.evaluations;
        self.slots.par_iter_mut().enumerate().with_min_len(GAMES_PER_TASK).for_each(
            |(index, slot)| {
                if let Some(leaf) = slot.waiting_on {
                    slot.episode.expand(leaf, &evaluations[index]);
                }
                slot.waiting_on = slot.episode.next_leaf();
            },
        );
    }

    fn leaves(&self) -> Vec<Leaf> {
        self.slots.iter().filter_map(|slot| slot.waiting_on).collect()
    }

    fn remove_finished(&mut self) -> impl Iterator<Item = (usize, Trajectory)> {
        let finished = self.slots.extract_if(.., |slot| slot.waiting_on.is_none());
        finished.map(|slot| (slot.number, slot.episode.finish()))
    }
}

/// Games in progress, as two cohorts. While the calling thread evaluates the leaves of one, a pool searches
/// the other.
pub struct Cohorts {
    searching: Cohort,
    waiting: Cohort,
    size: usize,
    started: usize,
    /// Those that have ended and not been taken, each with its place among all that were started.
    ended: Vec<(usize, Trajectory)>,
}

impl Cohorts {
    /// Two empty cohorts, with room for `size` games each.
    pub fn new(size: NonZero<usize>) -> Self {
        let (searching, waiting) = Default::default();
        Self { searching, waiting, size: size.get(), started: 0, ended: Vec::new() }
    }

    /// The games that it has taken from all its sources.
    pub fn started(&self) -> usize {
        self.started
    }

    /// Plays until `count` games have ended, or none is left, starting one from `source` whenever there
    /// is room. Returns them in the order that they started in. The rest go on at the next call.
    ///
    /// # Panics
    ///
    /// If `evaluate` returns fewer evaluations than it was given leaves.
    pub fn play<E>(
        &mut self,
        count: usize,
        mut source: impl Iterator<Item = Episode>,
        pool: &ThreadPool,
        mut evaluate: impl FnMut(&[Leaf]) -> Result<Vec<Evaluation>, E>,
    ) -> Result<Vec<Trajectory>, E> {
        let Self { searching, waiting, size, started, ended } = self;
        while ended.len() < count {
            for episode in source.by_ref().take(*size - searching.slots.len()) {
                searching.slots.push(Slot { number: *started, episode, waiting_on: None });
                *started += 1;
            }
            if searching.slots.is_empty() && waiting.slots.is_empty() {
                break;
            }
            let leaves = waiting.leaves();
            waiting.evaluations = pool.in_place_scope(|scope| {
                scope.spawn(|_| searching.advance());
                if leaves.is_empty() { Ok(Vec::new()) } else { evaluate(&leaves) }
            })?;
            ended.extend(searching.remove_finished());
            std::mem::swap(searching, waiting);
        }
        ended.sort_by_key(|&(number, _)| number);
        Ok(ended.drain(..count.min(ended.len())).map(|(_, game)| game).collect())
    }
}

/// Plays the game of each stream in [`Cohorts`], up to `settings.concurrent_games` at a time, and returns
/// them in that order.
///
/// Given the same evaluations, the games are those of [`play_many`](crate::play_many). The first error
/// from `evaluate` abandons them all.
///
/// A cohort is half of the games, or `batch_size` of them for an evaluator that pads to that size.
///
/// # Panics
///
/// If `evaluate` returns fewer evaluations than it was given leaves.
pub fn play_batched<E>(
    variant: impl Into<Variant>,
    settings: Settings,
    streams: impl ExactSizeIterator<Item = Stream>,
    batch_size: Option<NonZero<usize>>,
    pool: &ThreadPool,
    evaluate: impl FnMut(&[Leaf]) -> Result<Vec<Evaluation>, E>,
) -> Result<Vec<Trajectory>, E> {
    let (variant, count) = (variant.into(), streams.len());
    let (most, half) = (settings.concurrent_games.min(count), settings.cohort(count));
    let size = batch_size.map_or(half, |size| size.min(NonZero::new(most).unwrap_or(half)));
    let episodes = streams.map(|stream| Episode::new(variant, settings, stream));
    Cohorts::new(size).play(count, episodes, pool, evaluate)
}
