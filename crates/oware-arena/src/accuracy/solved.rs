//! Marking a player's moves in positions whose moves are all solved.

use std::{cmp::Reverse, ops::RangeInclusive};

use oware_core::{ActionSet, Evaluation, Monitor, Move, VERSION, Variant};
use oware_engine::{Contender, Identity, Reply};
use serde::Serialize;

use super::{
    AccuracyReport, NO_MOVE, cost, mean,
    shipped::{self, SolvedPosition},
};
use crate::{Error, report::FORMAT_VERSION, stats::clustered_interval};

/// How a player did on some solved positions.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SolvedSummary {
    /// How many.
    pub positions: usize,
    /// The share in which it played a best move, from 0 to 1.
    pub accuracy: f64,
    /// The 95% interval of that share.
    pub interval: [f64; 2],
    /// The share in which its move keeps the result: a win, a draw or a loss.
    pub result_kept: f64,
    /// The 95% interval of that share.
    pub result_kept_interval: [f64; 2],
    /// The mean distance of its network's value, without search, from the result.
    pub value_error: Option<f64>,
    /// Those in which every move's margin is known. The next two are means over these alone.
    pub positions_with_margins: usize,
    /// The best move's margin less its own move's.
    pub mean_seeds_lost: Option<f64>,
    /// The distance of its network's margin, without search, from the exact one.
    pub margin_error: Option<f64>,
    /// Its answers that were no legal move.
    pub illegal_moves: usize,
}

/// A [`SolvedSummary`] of one phase.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct PhaseSummary {
    pub phase: &'static str,
    pub seeds: [u8; 2],
    #[serde(flatten)]
    pub summary: SolvedSummary,
}

/// A position in which the player missed the best moves.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct Miss {
    pub position: String,
    pub margin: Option<i8>,
    pub played: char,
    pub correct: String,
    pub seeds_lost: Option<i8>,
    pub result_lost: Option<i8>,
}

/// A player's accuracy by phase, with all that is needed to cite and rerun it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct SolvedReport {
    pub format_version: u32,
    pub version: &'static str,
    #[serde(flatten)]
    pub variant: Variant,
    pub seed: u64,
    #[serde(flatten)]
    pub player: Identity,
    #[serde(flatten)]
    pub overall: SolvedSummary,
    pub by_phase: Vec<PhaseSummary>,
    /// The costliest first.
    pub mistakes: Vec<Miss>,
}

#[derive(Clone, Copy)]
struct Answer<'a> {
    solved: &'a SolvedPosition,
    legal: ActionSet,
    reply: Reply,
    guess: Option<Evaluation>,
}

impl Answer<'_> {
    fn is_best(&self) -> bool {
        self.reply.action.is_some_and(|played| self.solved.label.best_moves().contains(played))
    }

    fn keeps_result(&self) -> bool {
        self.reply.action.and_then(|played| self.solved.label.result_lost(played)) == Some(0)
    }

    fn seeds_lost(&self) -> Option<i8> {
        cost(self.reply, self.legal, |played| self.solved.label.seeds_lost(played))
    }

    fn to_miss(self) -> Miss {
        let &SolvedPosition { position, label, .. } = self.solved;
        let letter = |action| Move { side: position.to_move(), action }.letter();
        Miss {
            position: position.to_string(),
            margin: label.best().and_then(|best| best.exact()),
            played: self.reply.action.map_or(NO_MOVE, letter),
            correct: label.best_moves().into_iter().map(letter).collect(),
            seeds_lost: self.seeds_lost(),
            result_lost: cost(self.reply, self.legal, |played| label.result_lost(played)),
        }
    }
}

/// Asks `player` for its move in each of `positions`, of which there must be some, and lists its
/// costliest `mistakes`. If `monitor` stops it, the result means nothing.
pub fn measure(
    player: &Contender,
    positions: &[SolvedPosition],
    mistakes: usize,
    seed: u64,
    threads: usize,
    monitor: &dyn Monitor,
) -> Result<SolvedReport, Error> {
    let asked = Vec::from_iter(positions.iter().map(|solved| solved.position));
    let (found, failure) = super::ask(player, &asked, seed, threads, monitor)?;
    let answers =
        Vec::from_iter(positions.iter().zip(found).map(|(solved, (reply, guess))| Answer {
            solved,
            legal: solved.position.board().legal_actions(player.rules()),
            reply,
            guess,
        }));

    let seeds = |answer: &Answer| answer.solved.position.board().seeds_in_play();
    let most = answers.iter().map(seeds).max().unwrap_or(0);
    let phase = |(index, (phase, range)): (usize, (&'static str, RangeInclusive<u8>))| {
        let last = if index == 0 { most } else { most.min(*range.end()) };
        let is_in = |answer: &Answer| (*range.start()..=last).contains(&seeds(answer));
        let answers = Vec::from_iter(answers.iter().copied().filter(is_in));
        (!answers.is_empty()).then(|| PhaseSummary {
            phase,
            seeds: [*range.start(), last],
            summary: summarise(&answers),
        })
    };
    let phases = shipped::phases(player.variant().seeds_per_pit).into_iter().enumerate();
    let mut missed = Vec::from_iter(answers.iter().filter(|answer| !answer.is_best()));
    // A move whose seeds can't be counted has given up the result.
    missed.sort_by_key(|answer| Reverse(answer.seeds_lost().unwrap_or(i8::MAX)));
    let report = SolvedReport {
        format_version: FORMAT_VERSION,
        version: VERSION,
        variant: player.variant(),
        seed,
        player: player.identity(),
        overall: summarise(&answers),
        by_phase: phases.filter_map(phase).collect(),
        mistakes: missed.into_iter().take(mistakes).map(|answer| answer.to_miss()).collect(),
    };
    match failure {
        Some(cause) => {
            Err(Error::CutShort { cause, so_far: AccuracyReport::Solved(report.into()).into() })
        }
        None => Ok(report),
    }
}

fn summarise(answers: &[Answer]) -> SolvedSummary {
    let share = |is_right: fn(&Answer) -> bool| {
        let games = answers.chunk_by(|a, b| a.solved.source == b.solved.source);
        let tallies = Vec::from_iter(
            games.map(|game| [game.iter().filter(|one| is_right(one)).count(), game.len()]),
        );
        let right: usize = tallies.iter().map(|[right, _]| right).sum();
        (right as f64 / answers.len() as f64, clustered_interval(&tallies))
    };
    let (accuracy, interval) = share(|one| one.is_best());
    let (result_kept, result_kept_interval) = share(|one| one.keeps_result());
    let with_margins = answers.iter().filter(|one| one.solved.label.has_margins());
    // An evaluator that gives no margins gives zeros.
    let gives_margins =
        answers.iter().any(|one| one.guess.is_some_and(|guess| guess.margin.0 != 0.0));
    let distance = |guess: f32, exact: i8| f64::from(guess - f32::from(exact)).abs();
    let value_error =
        |one: &Answer| Some(distance(one.guess?.value.0, one.solved.label.best()?.result()?));
    let margin_error =
        |one: &Answer| Some(distance(one.guess?.margin.0, one.solved.label.best()?.lower));
    SolvedSummary {
        positions: answers.len(),
        accuracy,
        interval,
        result_kept,
        result_kept_interval,
        value_error: mean(answers.iter().map(value_error)),
        positions_with_margins: with_margins.clone().count(),
        mean_seeds_lost: mean(with_margins.clone().map(|one| one.seeds_lost().map(f64::from))),
        margin_error: mean(with_margins.map(margin_error)).filter(|_| gives_margins),
        illegal_moves: answers.iter().filter(|one| one.reply.was_illegal).count(),
    }
}
