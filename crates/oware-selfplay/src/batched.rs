//! Many games advanced together, with a leaf from each in every forward pass.

use oware_core::random::Stream;
use oware_search::{Evaluation, Leaf};
use rayon::{ThreadPool, prelude::*};

use crate::{Episode, PlayedGame, Settings, Setup};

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

    fn remove_finished(&mut self) -> impl Iterator<Item = (usize, PlayedGame)> {
        let finished = self.slots.extract_if(.., |slot| slot.waiting_on.is_none());
        finished.map(|slot| (slot.number, slot.episode.finish()))
    }
}

/// Plays the game of each stream, up to `concurrent` at a time, and returns them in that order.
///
/// The games form two cohorts. While the calling thread has `evaluate` work on the leaves of one,
/// `pool` searches the other. Given the same evaluations, the games are those of
/// [`play`](crate::play). The first error from `evaluate` abandons them all.
///
/// # Panics
///
/// If `evaluate` returns fewer evaluations than it was given leaves.
pub fn play_batched<E>(
    settings: Settings,
    streams: impl ExactSizeIterator<Item = Stream>,
    concurrent: usize,
    pool: &ThreadPool,
    evaluate: impl FnMut(&[Leaf]) -> Result<Vec<Evaluation>, E>,
) -> Result<Vec<PlayedGame>, E> {
    let cohort_size = concurrent.min(streams.len()).div_ceil(2);
    play_in_cohorts(settings, streams, cohort_size, pool, evaluate)
}

/// [`play_batched`], for an evaluator that works best on `cohort_size` leaves. It gets that many
/// for as long as there are games enough.
pub fn play_in_cohorts<E>(
    setup: impl Into<Setup>,
    streams: impl Iterator<Item = Stream>,
    cohort_size: usize,
    pool: &ThreadPool,
    mut evaluate: impl FnMut(&[Leaf]) -> Result<Vec<Evaluation>, E>,
) -> Result<Vec<PlayedGame>, E> {
    let (setup, cohort_size) = (setup.into(), cohort_size.max(1));
    let mut unstarted = streams.enumerate().map(|(number, stream)| Slot {
        number,
        episode: Episode::set_up(setup, stream),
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
