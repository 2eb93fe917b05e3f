//! Accuracy over the whole game, on the shipped `bantumi` positions whose moves are all solved.
//!
//! `cargo run --release -p oware-arena --example solve_positions` makes them.

use std::{cmp::Reverse, ops::RangeInclusive, sync::LazyLock};

use oware_core::{Action, Monitor, Move, Position, Rules, VERSION};
use oware_engine::{Contender, Identity};
use serde::Serialize;

use crate::{Error, report::FORMAT_VERSION, stats::clustered_interval};

/// The name of each phase, and its seeds in play.
pub const PHASES: [(&str, RangeInclusive<u8>); 3] =
    [("opening", 37..=48), ("middlegame", 26..=36), ("endgame", 1..=25)];

/// A position in which some move is worse than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SolvedPosition {
    /// The position.
    pub position: Position,
    /// The mover's exact final margin after each legal action.
    pub margins: [Option<i8>; 6],
}

impl SolvedPosition {
    fn parse(line: &str) -> Option<Self> {
        let mut fields = line.split('\t');
        let position = fields.next()?.parse().ok()?;
        Some(Self { position, margins: std::array::from_fn(|_| fields.next()?.parse().ok()) })
    }

    /// The margin of the best move.
    pub fn margin(&self) -> i8 {
        self.margins.into_iter().flatten().fold(i8::MIN, i8::max)
    }
}

/// All of them. Each game gives one for each phase in turn, so any first few are a fair sample.
pub fn positions() -> &'static [SolvedPosition] {
    static ALL: LazyLock<Vec<SolvedPosition>> = LazyLock::new(|| {
        let lines = include_str!("../../positions/bantumi.tsv").lines().skip(1);
        lines.map(SolvedPosition::parse).collect::<Option<_>>().expect("a test reads them")
    });
    &ALL
}

/// How a player did on some solved positions.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SolvedSummary {
    /// How many.
    pub positions: usize,
    /// The share in which it played a best move, from 0 to 1.
    pub accuracy: f64,
    /// The 95% interval of that share.
    pub interval: [f64; 2],
    /// The mean of the best move's margin less its own move's.
    pub mean_seeds_lost: f64,
    /// The share in which its move keeps the result: a win, a draw or a loss.
    pub result_kept: f64,
    /// The mean distance of its network's margin, without search, from the exact one.
    pub margin_error: Option<f64>,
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
    pub margin: i8,
    pub played: char,
    pub correct: String,
    pub seeds_lost: i8,
}

/// A player's accuracy by phase, with all that is needed to cite and rerun it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct SolvedReport {
    pub format_version: u32,
    pub version: &'static str,
    pub rules: Rules,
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
struct Choice {
    solved: SolvedPosition,
    game: usize,
    played: Action,
    margin_error: Option<f64>,
}

impl Choice {
    fn margin(&self) -> i8 {
        self.solved.margins[self.played.index()].expect("players make legal moves")
    }

    fn seeds_lost(&self) -> i8 {
        self.solved.margin() - self.margin()
    }

    fn to_miss(self) -> Miss {
        let SolvedPosition { position, margins } = self.solved;
        let (margin, letter) =
            (self.solved.margin(), |action| Move { side: position.to_move(), action }.letter());
        let correct =
            Action::ALL.into_iter().filter(|action| margins[action.index()] == Some(margin));
        Miss {
            position: position.to_string(),
            margin,
            played: letter(self.played),
            correct: correct.map(letter).collect(),
            seeds_lost: self.seeds_lost(),
        }
    }
}

/// Asks `player` for its move in the first `count` [`positions`], and in at least one. If `monitor`
/// stops it, the result means nothing.
pub fn measure(
    player: &Contender,
    count: usize,
    seed: u64,
    threads: usize,
    monitor: &dyn Monitor,
) -> Result<SolvedReport, Error> {
    let rules = Rules::Bantumi;
    if player.variant() != rules.into() {
        return Err(Error::NoSolvedPositions(player.variant()));
    }
    let asked = &positions()[..count.clamp(1, positions().len())];
    let actions =
        super::ask(player, rules, asked.iter().map(|one| one.position), seed, threads, monitor)?;
    let answer = |(index, (&solved, played)): (usize, (&SolvedPosition, Action))| {
        let board = solved.position.board();
        let guess = player
            .network()
            .map(|network| network.predict(board, board.legal_actions(rules)).margin.0);
        let margin_error = guess.map(|guess| f64::from(guess - f32::from(solved.margin())).abs());
        Choice { solved, game: index / PHASES.len(), played, margin_error }
    };
    let answers = Vec::from_iter(asked.iter().zip(actions).enumerate().map(answer));

    let phase = |(phase, seeds): (&'static str, RangeInclusive<u8>)| {
        let is_in =
            |answer: &Choice| seeds.contains(&answer.solved.position.board().seeds_in_play());
        let answers = Vec::from_iter(answers.iter().copied().filter(is_in));
        let seeds = [*seeds.start(), *seeds.end()];
        (!answers.is_empty()).then(|| PhaseSummary { phase, seeds, summary: summarise(&answers) })
    };
    let mut missed =
        Vec::from_iter(answers.iter().copied().filter(|answer| answer.seeds_lost() > 0));
    missed.sort_by_key(|answer| Reverse(answer.seeds_lost()));
    Ok(SolvedReport {
        format_version: FORMAT_VERSION,
        version: VERSION,
        rules,
        seed,
        player: player.identity(),
        overall: summarise(&answers),
        by_phase: PHASES.into_iter().filter_map(phase).collect(),
        mistakes: missed.into_iter().map(Choice::to_miss).collect(),
    })
}

fn summarise(answers: &[Choice]) -> SolvedSummary {
    let mean =
        |part: fn(&Choice) -> f64| answers.iter().map(part).sum::<f64>() / answers.len() as f64;
    let tally =
        |game: &[Choice]| [game.iter().filter(|one| one.seeds_lost() == 0).count(), game.len()];
    SolvedSummary {
        positions: answers.len(),
        accuracy: mean(|one| (one.seeds_lost() == 0).into()),
        interval: clustered_interval(&Vec::from_iter(
            answers.chunk_by(|a, b| a.game == b.game).map(tally),
        )),
        mean_seeds_lost: mean(|one| one.seeds_lost().into()),
        result_kept: mean(|one| (one.margin().signum() == one.solved.margin().signum()).into()),
        margin_error: answers[0]
            .margin_error
            .map(|_| mean(|one| one.margin_error.unwrap_or_default())),
    }
}
