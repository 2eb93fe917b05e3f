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

/// Plays the game of each stream, up to `settings.concurrent_games` at a time, and returns them in
/// that order.
///
/// The games form two cohorts. While the calling thread has `evaluate` work on the leaves of one,
/// `pool` searches the other. Given the same evaluations, the games are those of
/// [`play_many`](crate::play_many). The first error from `evaluate` abandons them all.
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
    mut evaluate: impl FnMut(&[Leaf]) -> Result<Vec<Evaluation>, E>,
) -> Result<Vec<Trajectory>, E> {
    let (variant, concurrent) =
        (variant.into(), settings.concurrent_games.min(streams.len()).max(1));
    let cohort_size = batch_size.map_or(concurrent.div_ceil(2), |size| size.get().min(concurrent));
    let mut unstarted = streams.enumerate().map(|(number, stream)| Slot {
        number,
        episode: Episode::new(variant, settings, stream),
        waiting_on: None,
    });
    let (mut searching, mut waiting) = (Cohort::default(), Cohort::default());
    let mut played = Vec::new();
    loop {
        searching.slots.extend(unstarted.by_ref().take(cohort_size - searching.slots.len()));
        if searching.slots.is_empty() && waiting.slots.is_empty() {
            played.sort_by_key(|&(number, _)| number);
            return Ok(played.into_iter().map(|(_, game)| game).collect());
        }
        let leaves = waiting.leaves();
        waiting.evaluations = pool.in_place_scope(|scope| {
            scope.spawn(|_| searching.advance());
            if leaves.is_empty() { Ok(Vec::new()) } else { evaluate(&leaves) }
        })?;
        played.extend(searching.remove_finished());
        std::mem::swap(&mut searching, &mut waiting);
    }
}
