//! Marking a player's moves in [puzzles](Puzzle) against an endgame table.

use std::collections::BTreeMap;

use oware_core::{Evaluation, Monitor, Move};
use oware_endgame::Table;
use oware_engine::{Contender, Reply};
use serde::Serialize;

use super::{NO_MOVE, SoFar, ask, cost, mean, sample::Puzzle};
use crate::{Error, stats::clustered_interval};

/// How a player did on some puzzles. With none, the means are absent.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// The puzzles.
    pub positions: usize,
    /// The share in which it kept the result, from 0 to 1.
    pub accuracy: Option<f64>,
    /// The 95% interval of that share.
    pub interval: [f64; 2],
    /// The mean of what its move can force below what the best can.
    pub mean_seeds_lost: Option<f64>,
    /// The mean distance of its network's value, without search, from the true result.
    pub value_error: Option<f64>,
    /// Its answers that were no legal move.
    pub illegal_moves: usize,
}

/// A [`Summary`] of the puzzles with one number of seeds in play.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct SeedSummary {
    pub seeds: u8,
    #[serde(flatten)]
    pub summary: Summary,
}

/// A puzzle that the player got wrong.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct Mistake {
    pub position: String,
    pub result: &'static str,
    pub played: char,
    pub correct: String,
    pub seeds_lost: i8,
}

/// How a player did on one sample.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct Accuracy {
    #[serde(flatten)]
    pub overall: Summary,
    pub by_seeds: Vec<SeedSummary>,
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
}

struct Answer<'a> {
    puzzle: &'a Puzzle,
    reply: Reply,
    seeds_lost: i8,
    value_error: Option<f64>,
}

impl Answer<'_> {
    fn is_right(&self) -> bool {
        self.reply.action.is_some_and(|played| self.puzzle.keeping.contains(played))
    }

    fn to_mistake(&self) -> Mistake {
        let letter = |action| Move { side: self.puzzle.position.to_move(), action }.letter();
        Mistake {
            position: self.puzzle.position.to_string(),
            result: if self.puzzle.result > 0 { "win" } else { "draw" },
            played: self.reply.action.map_or(NO_MOVE, letter),
            correct: self.puzzle.keeping.into_iter().map(letter).collect(),
            seeds_lost: self.seeds_lost,
        }
    }
}

/// Asks `player` for its move in each puzzle. If `monitor` stops it, the result means nothing.
pub(super) fn measure(
    player: &Contender,
    table: &Table,
    puzzles: &[Puzzle],
    seed: u64,
    threads: usize,
    monitor: &dyn Monitor,
) -> Result<SoFar<Accuracy>, Error> {
    let positions = Vec::from_iter(puzzles.iter().map(|puzzle| puzzle.position));
    let (found, failure) = ask(player, &positions, seed, threads, monitor)?;
    let answer = |(puzzle, (reply, guess)): (_, (_, Option<Evaluation>))| {
        let &Puzzle { position, result, .. } = puzzle;
        let board = position.board();
        let seeds_lost = |action| {
            let (best, chosen) = table.probe(board).zip(table.probe_move(board, action))?;
            Some(best.margin.lower.saturating_sub(chosen.lower))
        };
        Answer {
            puzzle,
            reply,
            seeds_lost: cost(reply, board.legal_actions(table.rules()), seeds_lost).unwrap_or(0),
            value_error: guess.map(|guess| f64::from(guess.value.0 - f32::from(result)).abs()),
        }
    };
    let answers: Vec<Answer> = puzzles.iter().zip(found).map(answer).collect();
    table.check()?;

    let mut by_seeds = BTreeMap::<u8, Vec<_>>::new();
    answers.iter().for_each(|answer| {
        by_seeds.entry(answer.puzzle.position.board().seeds_in_play()).or_default().push(answer)
    });
    let mut mistakes: Vec<_> =
        answers.iter().filter(|answer| !answer.is_right()).map(Answer::to_mistake).collect();
    mistakes.sort_by_key(|mistake| std::cmp::Reverse(mistake.seeds_lost));
    let accuracy = Accuracy {
        overall: summarise(&answers.iter().collect::<Vec<_>>()),
        by_seeds: by_seeds
            .into_iter()
            .map(|(seeds, answers)| SeedSummary { seeds, summary: summarise(&answers) })
            .collect(),
        mistakes,
    };
    Ok((accuracy, failure))
}

fn summarise(answers: &[&Answer]) -> Summary {
    let mean = |part: fn(&Answer) -> Option<f64>| mean(answers.iter().map(|answer| part(answer)));
    let games = answers.chunk_by(|a, b| a.puzzle.source == b.puzzle.source);
    let clusters: Vec<_> = games
        .map(|game| [game.iter().filter(|answer| answer.is_right()).count(), game.len()])
        .collect();
    Summary {
        positions: answers.len(),
        accuracy: mean(|answer| Some(u8::from(answer.is_right()).into())),
        interval: clustered_interval(&clusters),
        mean_seeds_lost: mean(|answer| Some(answer.seeds_lost.into())),
        value_error: mean(|answer| answer.value_error),
        illegal_moves: answers.iter().filter(|answer| answer.reply.was_illegal).count(),
    }
}
