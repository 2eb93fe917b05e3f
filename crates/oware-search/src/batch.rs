//! Searching many games with an evaluator that takes a batch of leaves, such as a model on a GPU.

use std::{num::NonZero, time::Instant};

use oware_core::{ActionSet, Evaluation, ForMover, Monitor, SEEDS, Unwatched};
use rayon::{ThreadPool, prelude::*};

use crate::{Budget, Graph, Leaf, SearchError, graph::Advance};

/// The graphs that take turns, so that each one's next node comes from memory while the others work.
const AT_ONCE: usize = 6;

/// A leaf takes a fraction of a microsecond, so fewer aren't worth handing to another thread.
const GRAPHS_PER_TASK: usize = 128;

/// How far past its range a model's output may be rounded, as half precision does.
const ROUNDING: f32 = 1e-3;

/// An answer that no search can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum BadAnswer {
    #[error("the evaluator's {part} holds a NaN or an infinity")]
    NotFinite { part: &'static str },
    #[error("the evaluator's {part} must be from {least} to 1, and not logits")]
    OutOfRange { part: &'static str, least: i8 },
    #[error("the evaluator gave {given} answers for {asked} boards")]
    Count { given: usize, asked: usize },
}

/// Has `evaluate` answer for `leaves`, and makes its answers fit for a search: each policy is
/// restricted to the legal moves, and adds up to 1.
///
/// With a `size`, every call gets just that many leaves, padded with copies of the first.
pub fn evaluate<E: From<BadAnswer>>(
    leaves: &[Leaf],
    size: Option<NonZero<usize>>,
    mut evaluate: impl FnMut(&[Leaf]) -> Result<Vec<Evaluation>, E>,
) -> Result<Vec<Evaluation>, E> {
    let size = size.map_or(leaves.len().max(1), NonZero::get);
    let (mut evaluations, mut padded) = (Vec::with_capacity(leaves.len()), Vec::new());
    for part in leaves.chunks(size) {
        if part.len() < size {
            padded.extend(part.iter().chain(std::iter::repeat(&part[0])).take(size));
        }
        let answers = evaluate(if padded.is_empty() { part } else { &padded })?;
        if answers.len() != size {
            return Err(BadAnswer::Count { given: answers.len(), asked: size }.into());
        }
        for (leaf, answer) in part.iter().zip(answers) {
            evaluations.push(tidy(answer, leaf.legal)?);
        }
    }
    Ok(evaluations)
}

#[inline]
fn tidy(answer: Evaluation, legal: ActionSet) -> Result<Evaluation, BadAnswer> {
    let within = |part, number: f32, least: i8| match f32::from(least) {
        floor if (floor - ROUNDING..=1.0 + ROUNDING).contains(&number) => {
            Ok(number.clamp(floor, 1.0))
        }
        _ if number.is_finite() => Err(BadAnswer::OutOfRange { part, least }),
        _ => Err(BadAnswer::NotFinite { part }),
    };
    let is_legal = legal.mask().map(f32::from);
    let mut policy = is_legal;
    for (share, given) in policy.iter_mut().zip(answer.policy) {
        *share *= within("policy", given, 0)?;
    }
    if policy == [0.0; 6] {
        policy = is_legal;
    }
    let (total, value) = (policy.iter().sum::<f32>(), within("value", answer.value.0, -1)?);
    if !answer.margin.0.is_finite() {
        return Err(BadAnswer::NotFinite { part: "margin" });
    }
    Ok(Evaluation {
        policy: policy.map(|share| share / total),
        value: ForMover(value),
        margin: ForMover(answer.margin.0.clamp(-f32::from(SEEDS), SEEDS.into())),
    })
}

struct Searching<'a> {
    graph: &'a mut Graph,
    step: Advance,
}

impl Searching<'_> {
    fn leaf(&self) -> Option<Leaf> {
        if let Advance::Needs(leaf) = self.step { Some(leaf) } else { None }
    }
}

/// Gives each of `part` the evaluation that it waited for, and takes it to its next leaf or its end.
fn advance(part: &mut [Searching], evaluations: &[Evaluation]) {
    let mut going = Vec::with_capacity(AT_ONCE + 1);
    for index in 0..part.len() {
        // It takes three reads, one after the other, to find a graph's nodes.
        part.get(index + 3).inspect(|later| later.graph.prefetch_fields());
        part.get(index + 2).inspect(|later| later.graph.prefetch_line());
        part.get(index + 1).inspect(|later| later.graph.prefetch_line_nodes());
        evaluations.get(index).inspect(|evaluation| part[index].graph.expand(evaluation));
        going.push(index);
        while going.len() > if index + 1 < part.len() { AT_ONCE } else { 0 } {
            going.retain(|&at| {
                part[at].step = part[at].graph.step();
                if let Advance::Done = part[at].step {
                    part[at].graph.end();
                }
                matches!(part[at].step, Advance::Going)
            });
        }
    }
}

/// Does [`Graph::search`] on every graph, with a leaf from each in every call of `evaluate`.
///
/// That runs on the calling thread, and must answer for every leaf. `pool` walks the graphs. Given
/// the same evaluations, each ends as it would alone. Once `monitor` objects or the time is up, they
/// all stop.
pub fn search<'a, E: From<SearchError>>(
    graphs: impl IntoIterator<Item = &'a mut Graph>,
    budget: Budget,
    pool: Option<&ThreadPool>,
    monitor: &dyn Monitor,
    mut evaluate: impl FnMut(&[Leaf]) -> Result<Vec<Evaluation>, E>,
) -> Result<(), E> {
    let started = Instant::now();
    let is_late = || budget.time.is_some_and(|time| started.elapsed() >= time);
    let start = |graph| Searching { graph, step: Advance::Going };
    let (mut searching, mut evaluations) =
        (Vec::from_iter(graphs.into_iter().map(start)), Vec::new());
    let begin = |one: &mut Searching| one.graph.begin(budget, 1, &Unwatched);
    match pool {
        Some(pool) => pool.install(|| searching.par_iter_mut().try_for_each(begin))?,
        None => searching.iter_mut().try_for_each(begin)?,
    }
    let outcome = loop {
        let advance = |(index, group): (usize, &mut [Searching])| {
            advance(group, evaluations.get(index * GRAPHS_PER_TASK..).unwrap_or_default());
        };
        match pool.filter(|_| searching.len() >= 2 * GRAPHS_PER_TASK) {
            Some(pool) => pool.install(|| {
                searching.par_chunks_mut(GRAPHS_PER_TASK).enumerate().for_each(advance)
            }),
            None => searching.chunks_mut(GRAPHS_PER_TASK).enumerate().for_each(advance),
        }
        searching.retain(|one| one.leaf().is_some());
        // Every graph must have its root, if it is to name a move.
        if searching.is_empty() || (!evaluations.is_empty() && (monitor.should_stop() || is_late()))
        {
            break Ok(());
        }
        match evaluate(&Vec::from_iter(searching.iter().filter_map(Searching::leaf))) {
            Ok(answers) => evaluations = answers,
            Err(error) => break Err(error),
        }
    };
    searching.iter_mut().for_each(|one| one.graph.end());
    outcome
}
